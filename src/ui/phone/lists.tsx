import { Check } from "lucide-preact";
import type { Card } from "../../domain/session/session.ts";
import { compareUrgency, needsYou } from "../../domain/status/status.ts";
import { Button } from "../kit/Button.tsx";
import { EmptyState } from "../kit/EmptyState.tsx";
import { Said } from "../pages/overview/Said.tsx";
import { cards } from "../state/sessions.ts";
import { t } from "../state/translate.ts";
import { CardHead, shownState } from "./CardHead.tsx";
import { Questions, questionsOf } from "./Questions.tsx";
import { sessionRoute } from "./route.ts";
import { Scroller } from "./Scroller.tsx";

/** Questions come first, and among equals whoever has waited longest. */
function byUrgency({ status: left }: Card, { status: right }: Card): number {
  return compareUrgency(left.state, right.state) || left.since - right.since;
}

function CardLink({ card, isAsking = false }: { readonly card: Card; readonly isAsking?: boolean }) {
  return (
    <a href={`#${sessionRoute(card.id)}`}>
      <CardHead card={card} />
      {!isAsking && <Said card={card} isInFull={false} isAsking={false} />}
    </a>
  );
}

export function InboxView() {
  const waiting = cards.value
    .filter((card) => needsYou(card.status.state) || questionsOf(card).length > 0)
    .toSorted(byUrgency);
  if (waiting.length === 0) {
    const text = t("Questions, errors and finished turns arrive here.");
    return <EmptyState pose="idle" title={t("Nothing needs you")} text={text} />;
  }

  return (
    <Scroller>
      {waiting.map((card) => (
        <article key={card.id} class="phone-card" aria-label={card.name} data-state={shownState(card)}>
          <CardLink card={card} isAsking={questionsOf(card).length > 0} />
          <Questions card={card} />
          {card.status.state === "done" && (
            <Button
              label={t("Mark as read")}
              icon={Check}
              tone="plain"
              command="seen"
              input={{ session: card.id, since: Math.floor(card.status.since) }}
            >
              {t("Mark as read")}
            </Button>
          )}
        </article>
      ))}
    </Scroller>
  );
}

export function CardsView() {
  if (cards.value.length === 0) {
    return <EmptyState pose="idle" title={t("No sessions")} text={t("Start one on the computer.")} />;
  }
  return (
    <Scroller>
      {cards.value.map((card) => (
        <article
          key={card.id}
          class="phone-card"
          aria-label={card.name}
          data-state={shownState(card)}
          data-nested={card.parent !== undefined}
        >
          <CardLink card={card} />
        </article>
      ))}
    </Scroller>
  );
}
