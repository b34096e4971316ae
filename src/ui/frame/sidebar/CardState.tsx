import type { Card } from "../../../domain/session/session.ts";
import type { State } from "../../../domain/status/status.ts";
import { ageOf } from "../../../domain/window/cardText.ts";
import { Rolling } from "../../kit/Rolling.tsx";
import { timeSince } from "../../state/clock.ts";
import { isUnreachable, linkWords } from "../../state/machines.ts";
import { t } from "../../state/translate.ts";

const SPANS = { minutes: "{count}m", hours: "{count}h", days: "{count}d" } as const;

export function stateWords(state: State): string {
  return t(state === "question" ? "needs you" : state);
}

export function ageWords(moment: number): string {
  const { count, unit } = ageOf(timeSince(moment));
  return count === 0 ? t("now") : t(SPANS[unit], { count });
}

/** The state in words, and the time in it. */
export function CardState({ card }: { readonly card: Card }) {
  if (card.remote && isUnreachable(card)) {
    return <span class="card-state">{linkWords(card.remote.link)}</span>;
  }

  const { state, since } = card.status;
  // Minutes pass in an idle window too, which must not draw a motion for them.
  const isLeftAlone = !navigator.userActivation.isActive;
  return (
    <span class="card-state">
      {stateWords(state)}{" "}
      <time dateTime={new Date(since).toISOString()}>
        <Rolling text={ageWords(since)} isStill={isLeftAlone} />
      </time>
    </span>
  );
}
