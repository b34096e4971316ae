import { useComputed } from "@preact/signals";
import { ChevronRight, TriangleAlert } from "lucide-preact";
import type { Reply } from "../../../domain/overview/glimpse.ts";
import type { Card, SessionId } from "../../../domain/session/session.ts";
import { oneLine } from "../../../domain/text/oneLine.ts";
import { Markdown } from "../../kit/Markdown.tsx";
import { t, tReceived } from "../../state/translate.ts";
import { usageBySession } from "../../state/usage.ts";
import { glimpses } from "./live.ts";
import { ScrollBox } from "./ScrollBox.tsx";

/** More than two lines of the widest tile hold. */
const GIST_CHARACTERS = 500;

/** A finished turn's reply as the agent told it, or else its latest words, or else what its screen shows. */
export function lastSaid(session: SessionId): Reply | null {
  const said = usageBySession.value.get(session)?.lastSaid;
  const reply = glimpses.value.get(session)?.reply ?? null;
  if (!said || (reply !== null && reply.source !== "screen")) {
    return reply;
  }
  return { text: said.text, source: said.isCut ? "agentCut" : "agent" };
}

function gistOf(markdown: string): string {
  return oneLine(markdown.slice(0, GIST_CHARACTERS).replace(/^[ \t]*#+ |^[ \t]*```.*$|\*\*|`/gm, ""));
}

function InFull({ text, source, name }: Reply & { readonly name: string }) {
  return (
    <ScrollBox class="tile-reply" label={t("The reply of {name}", { name })}>
      {source === "screen" ? <p class="markdown markdown-plain">{text}</p> : <Markdown text={text} />}
      {source === "agentCut" && (
        <p class="tile-note">{t("The reply is cut here. Its session has all of it.")}</p>
      )}
    </ScrollBox>
  );
}

export interface SaidProps {
  readonly card: Card;
  readonly isInFull: boolean;
  /** The question is shown below, so the reason would only repeat it. */
  readonly isAsking: boolean;
}

/** What a session last said, and what it is doing. */
export function Said({ card: { id, name, status }, isInFull, isAsking }: SaidProps) {
  const text = useComputed(() => lastSaid(id)?.text).value;
  const source = useComputed(() => lastSaid(id)?.source).value ?? "screen";
  const running = useComputed(() => usageBySession.value.get(id)?.running?.summary).value;

  const { state, reason } = status;
  const isRepeated =
    isAsking || (text !== undefined && (state === "done" || state === "idle") && status.source !== "process");
  const doing = tReceived(state === "working" ? (running ?? reason) : reason);
  const Icon = { working: ChevronRight, error: TriangleAlert }[state as string];

  return (
    <div class="tile-said" data-short={!isInFull && !isAsking}>
      {text !== undefined &&
        (isInFull ? (
          <InFull text={text} source={source} name={name} />
        ) : (
          <p class="tile-gist">{gistOf(text)}</p>
        ))}
      {!isRepeated && (
        <p class="tile-doing" title={doing}>
          {Icon && <Icon size={12} aria-hidden="true" />}
          <span class="truncate">{doing}</span>
        </p>
      )}
    </div>
  );
}
