import { useComputed } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Card } from "../../../domain/session/session.ts";
import { Rolling } from "../../kit/Rolling.tsx";
import { surroundings } from "../../state/surroundings.ts";
import { t } from "../../state/translate.ts";
import { shortFolder, workspaceOf } from "../../state/workspaces.ts";
import { PanelFact } from "../../surfaces/panel/Marks.tsx";
import { Branch } from "../project/Branch.tsx";
import { ServerLink } from "../project/ServerLink.tsx";
import { MachineLabel } from "../remote/MachineLabel.tsx";
import { UsageFact } from "../usage/UsageFact.tsx";
import { Behind } from "../workspace/Warnings.tsx";

/** What fits beside a branch. The title bar has them all. */
const MOST_SERVERS = 2;

export interface FactProps {
  readonly card: Card;
}

/** A line of its own, above the others. */
function ProjectFact({ card }: FactProps) {
  const { checkout, servers = [] } = useComputed(() => surroundings.value.get(card.id)).value ?? {};
  if (!checkout && servers.length === 0) {
    return null;
  }
  return (
    <span class="card-project">
      {checkout && <Branch checkout={checkout} />}
      <Behind workspace={workspaceOf(card)} />
      {servers.slice(0, MOST_SERVERS).map((server) => (
        <ServerLink key={server.port} server={server} session={card.id} />
      ))}
    </span>
  );
}

/** In the place of a branch, which is not known of a folder on another machine. */
function MachineFact({ card }: FactProps) {
  return card.remote ? (
    <span class="card-project">
      <MachineLabel card={card} />
    </span>
  ) : null;
}

function AgentFact({ card }: FactProps) {
  return card.agent && <span class="card-agent">{card.agent.name}</span>;
}

function ChatFact({ card: { chat } }: FactProps) {
  return chat ? <span class="card-agent">{chat.planning ? t("plan") : t("chat")}</span> : null;
}

function PanesFact({ card }: FactProps) {
  const count = card.panes.length;
  return count > 1 ? (
    <span class="card-agent">
      <Rolling text={t("{count} panes", { count })} />
    </span>
  ) : null;
}

/** A long path loses its start, since its end is what tells two folders apart. */
function FolderFact({ card }: FactProps) {
  return (
    <span class="card-folder truncate" dir="rtl" title={card.cwd}>
      <bdi dir="ltr">{shortFolder(card)}</bdi>
    </span>
  );
}

/** The quiet last line of a card, in order. A fact that does not apply returns null. */
export const cardFacts: ReadonlyArray<ComponentType<FactProps>> = [
  ProjectFact,
  MachineFact,
  UsageFact,
  PanelFact,
  AgentFact,
  ChatFact,
  PanesFact,
  FolderFact,
];
