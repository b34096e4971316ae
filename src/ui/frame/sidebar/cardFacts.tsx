import type { ComponentType } from "preact";
import type { Card } from "../../../domain/session/session.ts";
import { abbreviateHome } from "../../../domain/window/cardText.ts";
import { welcome } from "../../state/host.ts";
import { t } from "../../state/translate.ts";

export interface FactProps {
  readonly card: Card;
}

function AgentFact({ card }: FactProps) {
  return card.agent && <span class="card-agent">{card.agent.name}</span>;
}

function PanesFact({ card }: FactProps) {
  const count = card.panes.length;
  return count > 1 ? <span class="card-agent">{t("{count} panes", { count })}</span> : null;
}

/** A long path loses its start, since its end is what tells two folders apart. */
function FolderFact({ card }: FactProps) {
  return (
    <span class="truncate" dir="rtl" title={card.cwd}>
      <bdi dir="ltr">{abbreviateHome(card.cwd, welcome.value?.userHome ?? "")}</bdi>
    </span>
  );
}

/** The quiet last line of a card, in order. A fact that does not apply returns null. */
export const cardFacts: ReadonlyArray<ComponentType<FactProps>> = [AgentFact, PanesFact, FolderFact];
