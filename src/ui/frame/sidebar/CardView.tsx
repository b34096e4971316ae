import "./CardView.css";
import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "../../../domain/session/session.ts";
import { covers } from "../../state/covers.ts";
import { isUnreachable } from "../../state/machines.ts";
import { focusTerminal } from "../../state/panes.ts";
import { activeSessionId, cards, renamingId, shownSessionId, showSession } from "../../state/sessions.ts";
import { t, tReceived } from "../../state/translate.ts";
import { faceOf } from "../../surfaces/cover/face.ts";
import { CardClashes } from "../workspace/Warnings.tsx";
import { CardBriefs } from "./CardBriefs.tsx";
import { CardState, TimeInState } from "./CardState.tsx";
import { cardFacts } from "./cardFacts.tsx";
import { drag, followPress } from "./dragCard.ts";
import { Explain } from "./Explain.tsx";
import { HoldToClose } from "./HoldToClose.tsx";
import { NameField } from "./NameField.tsx";
import { Sprite } from "./Sprite.tsx";
import { useCardMotion } from "./useCardMotion.ts";

/** Any deeper, and a name would have no room. */
const DEEPEST_INDENT = 2;

/** A press on one of these is its own, and neither shows nor drags the card. */
function isOnControl({ target }: Event): boolean {
  return target instanceof Element && target.closest("a, input, [popover], button:not(.card-name)") !== null;
}

/** Whether any of a card's way between two places lies in the part of its list that shows. */
function passesView(card: HTMLElement | null, from: number, to: number): boolean {
  const list = card?.parentElement;
  if (!card || !list) {
    return false;
  }
  const isAbove = Math.max(from, to) + card.offsetHeight < list.scrollTop;
  return !isAbove && Math.min(from, to) < list.scrollTop + list.clientHeight;
}

interface CardViewProps {
  readonly card: Card;
  readonly index: number;
  /** How many cards it is nested under, and one more in a workspace. */
  readonly depth: number;
}

export function CardView({ card, index, depth }: CardViewProps) {
  const { id, status } = card;
  const isActive = useComputed(() => activeSessionId.value === id).value;
  const isShown = useComputed(() => shownSessionId.value === id).value;
  const isRenaming = useComputed(() => renamingId.value === id).value;
  const isDragged = useComputed(() => drag.value?.id === id).value;
  const cover = useComputed(() => covers.value.get(id)).value;
  const face = cover && faceOf(cover);

  const parentName = cards.peek().find((other) => other.id === card.parent)?.name;

  const element = useRef<HTMLLIElement>(null);
  const lastTop = useRef<number | null>(null);
  const offset = useCardMotion(element);

  // Given a new place in the list, it is drawn where it was and springs across.
  useLayoutEffect(() => {
    const top = element.current?.offsetTop ?? 0;
    const from = lastTop.current ?? top;
    if (from !== top && (isDragged || passesView(element.current, from, top))) {
      offset.jump(offset.value + from - top);
      if (!isDragged) {
        offset.to(0);
      }
    }
    lastTop.current = top;
  }, [index]);

  function show(): void {
    showSession(id);
    focusTerminal();
  }

  return (
    <li
      ref={element}
      class="card"
      data-session={id}
      data-state={status.state}
      data-depth={depth > 0 ? Math.min(depth, DEEPEST_INDENT) : undefined}
      data-shown={isShown}
      data-unreachable={isUnreachable(card) || undefined}
      data-covered={cover?.page}
      data-dragged={isDragged}
      onPointerDown={(event) => {
        if (event.button === 0 && !isOnControl(event)) {
          followPress(event, { id, element: event.currentTarget, offset, onClick: show });
        }
      }}
      onMouseDown={(event) => {
        if (!isOnControl(event)) {
          event.preventDefault();
        }
      }}
      onDblClick={(event) => {
        if (!isOnControl(event)) {
          renamingId.value = id;
        }
      }}
    >
      <Sprite card={card} icon={face?.Icon} />
      <div class="card-row">
        {isRenaming ? (
          <NameField card={card} />
        ) : (
          <>
            <button
              type="button"
              class="card-name truncate"
              aria-current={isShown}
              aria-description={parentName && t("Started by {name}", { name: parentName })}
              tabIndex={isActive ? 0 : -1}
              onClick={show}
            >
              {face?.title ?? card.name}
            </button>
            {card.unread && !isShown && <span class="card-unread" role="img" aria-label={t("New output")} />}
            <CardState card={card} hasTime={false} />
          </>
        )}
      </div>
      <div class="card-row">
        <p class="card-reason truncate" title={tReceived(status.reason)}>
          {tReceived(status.reason)}
        </p>
        <TimeInState card={card} />
      </div>
      <CardBriefs card={card} />
      <div class="card-facts">
        {cardFacts.map((Fact, position) => (
          <Fact key={position} card={card} />
        ))}
      </div>
      <CardClashes card={card} />
      <Explain card={card} isTabStop={isActive} />
      <HoldToClose card={card} isTabStop={isActive} />
    </li>
  );
}
