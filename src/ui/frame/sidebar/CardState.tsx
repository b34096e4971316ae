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

export function TimeInState({ card }: { readonly card: Card }) {
  const { since } = card.status;
  // Minutes pass in an idle window too, which must not draw a motion for them.
  const isLeftAlone = !navigator.userActivation.isActive;
  return isUnreachable(card) ? null : (
    <time class="card-age" dateTime={new Date(since).toISOString()}>
      <Rolling text={ageWords(since)} isStill={isLeftAlone} />
    </time>
  );
}

/** The state in words, and the time in it unless that is shown elsewhere. */
export function CardState({ card, hasTime = true }: { readonly card: Card; readonly hasTime?: boolean }) {
  if (card.remote && isUnreachable(card)) {
    return <span class="card-state">{linkWords(card.remote.link)}</span>;
  }
  return (
    <span class="card-state">
      {stateWords(card.status.state)} {hasTime && <TimeInState card={card} />}
    </span>
  );
}
