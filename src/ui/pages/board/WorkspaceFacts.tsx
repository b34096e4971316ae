import {
  Archive,
  ArrowDown,
  FolderX,
  GitBranch,
  Hammer,
  Hourglass,
  SendHorizontal,
  ShieldQuestionMark,
  SquareTerminal,
  TriangleAlert,
} from "lucide-preact";
import type { Card } from "../../../domain/session/session.ts";
import { needsYou } from "../../../domain/status/status.ts";
import { someOf } from "../../../domain/workspace/names.ts";
import { baseName, type Workspace, type WorkspaceId } from "../../../domain/workspace/workspace.ts";
import { stateWords } from "../../frame/sidebar/CardState.tsx";
import { Button, commandHint } from "../../kit/Button.tsx";
import { Cinder } from "../../kit/Cinder.tsx";
import { useTooltip } from "../../kit/Tooltip.tsx";
import { showSession } from "../../state/sessions.ts";
import { t, tReceived } from "../../state/translate.ts";
import { cardsIn, workspaces } from "../../state/workspaces.ts";
import { isUsable, showDetails } from "./actions.ts";
import { Fact } from "./Fact.tsx";
import { PullRequestFacts } from "./PullRequestFacts.tsx";

const SHOWN_SESSIONS = 3;

function Session({ card, canTab }: { readonly card: Card; readonly canTab: boolean }) {
  const { state, reason } = card.status;
  const tooltip = useTooltip(commandHint(tReceived(reason) || card.name, "focus", { session: card.id }));
  return (
    <button
      {...tooltip}
      type="button"
      class="board-session"
      data-state={state}
      tabIndex={canTab ? 0 : -1}
      onClick={() => showSession(card.id)}
    >
      {card.agent ? (
        <Cinder pose={state} size={16} />
      ) : (
        <SquareTerminal size={16} strokeWidth={1.25} aria-hidden="true" />
      )}
      <span class="truncate">{card.agent?.name ?? card.name}</span>
      <span class="board-session-state">{stateWords(state)}</span>
    </button>
  );
}

/** Only a few fit, so those that need the user come first, then agents. */
function Sessions({ workspace, isChosen }: WorkspaceFactsProps) {
  const rank = (card: Card) => (needsYou(card.status.state) ? 0 : card.agent ? 1 : 2);
  const cards = cardsIn(workspace).toSorted((first, second) => rank(first) - rank(second));
  const more = cards.length - SHOWN_SESSIONS;
  return (
    <div class="board-sessions">
      {cards.slice(0, SHOWN_SESSIONS).map((card) => (
        <Session key={card.id} card={card} canTab={isChosen} />
      ))}
      {more > 0 && <span class="board-session">{t("and {more} more", { more })}</span>}
    </div>
  );
}

function shortName(id: WorkspaceId): string | undefined {
  return workspaces.value.find((workspace) => workspace.id === id)?.issue?.key;
}

function Standing({ workspace }: { readonly workspace: Workspace }) {
  const { busy, archivedAt, isMissing, stopped, clashes, setup } = workspace;
  if (busy !== null) {
    return <Fact icon={Hourglass} text={`${t(busy)}…`} />;
  }
  if (archivedAt !== null) {
    return <Fact icon={Archive} text={t("archived")} />;
  }
  if (isMissing) {
    return <Fact icon={FolderX} text={t("its folder is missing")} tone="danger" />;
  }
  return (
    <>
      {setup === "running" && <Fact icon={Hammer} text={t("setting up…")} />}
      {setup === "failed" && <Fact icon={Hammer} text={t("setup failed")} tone="danger" />}
      {stopped && (
        <Fact
          icon={TriangleAlert}
          tone="danger"
          text={t("{method} stopped on {base}", {
            method: t(stopped.method),
            base: baseName(workspace.base),
          })}
        />
      )}
      {clashes.map(({ id, name, files }) => (
        <p key={id} class="board-fact board-clash" data-tone="danger">
          <TriangleAlert size={12} aria-hidden="true" />
          <span>
            {t("{files} would conflict with {name}", {
              name: shortName(id) ?? name,
              files: someOf(files, 2),
            })}
          </span>
        </p>
      ))}
    </>
  );
}

/** The details show what would be run or sent before anything is. */
function NextStep({ workspace }: { readonly workspace: Workspace }) {
  const { name, needsTrust, hasBrief } = workspace;
  if (!needsTrust && !hasBrief) {
    return null;
  }
  const label = needsTrust ? t("Read its scripts") : t("Brief an agent");
  return (
    <Button
      label={label}
      icon={needsTrust ? ShieldQuestionMark : SendHorizontal}
      tone="plain"
      class="board-next"
      command="workspace details"
      input={{ workspace: name }}
      onClick={() => showDetails(workspace)}
    >
      {label}
    </Button>
  );
}

interface WorkspaceFactsProps {
  readonly workspace: Workspace;
  readonly isChosen: boolean;
}

export function WorkspaceFacts({ workspace, isChosen }: WorkspaceFactsProps) {
  const { branch, behind, pullRequest, status } = workspace;
  const isOngoing = isUsable(workspace) && status !== "done" && status !== "canceled";
  return (
    <>
      <Fact icon={GitBranch} text={branch} />
      <div class="board-facts">
        {pullRequest && <PullRequestFacts pullRequest={pullRequest} showsChecks={isOngoing} />}
        {isOngoing && Boolean(behind) && (
          <Fact icon={ArrowDown} text={t("{behind} behind", { behind: behind ?? 0 })} />
        )}
      </div>
      <Standing workspace={workspace} />
      {isOngoing && <NextStep workspace={workspace} />}
      <Sessions workspace={workspace} isChosen={isChosen} />
    </>
  );
}
