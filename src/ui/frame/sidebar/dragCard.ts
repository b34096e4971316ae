import { batch, computed, signal } from "@preact/signals";
import { clamp } from "../../../domain/number/clamp.ts";
import { moved } from "../../../domain/session/nesting.ts";
import type { SessionId } from "../../../domain/session/session.ts";
import { onEscape } from "../../kit/onEscape.ts";
import type { Spring } from "../../kit/spring.ts";
import { animate } from "../../kit/ticker.ts";
import { runCommand } from "../../state/commands.ts";
import { cards, placeCard } from "../../state/sessions.ts";

/** A press that travels less than this is a click. */
const DRAG_THRESHOLD = 5;
/** Pixels a second, for each pixel that the card is held past an end of the list. */
const EDGE_SCROLL_RATE = 12;

/** The card in hand, and where it would land. */
export const drag = signal<{ readonly id: SessionId; readonly index: number } | null>(null);

export const arrangedCards = computed(() =>
  drag.value ? moved(cards.value, drag.value.id, drag.value.index) : cards.value,
);

export interface PressedCard {
  readonly id: SessionId;
  readonly element: HTMLElement;
  /** How far the card is drawn from its place in the list. */
  readonly offset: Spring;
  onClick(): void;
}

async function drop(id: SessionId, index: number): Promise<void> {
  const origin = cards.value.findIndex((card) => card.id === id);
  batch(() => {
    placeCard(id, index);
    drag.value = null;
  });
  if (index !== origin && !(await runCommand("move", { session: id, position: index + 1 }))) {
    placeCard(id, origin);
  }
}

/** Follows a press on a card until it ends: as a click, as a drop, or cancelled with Esc. */
export function followPress(press: PointerEvent, { id, element, offset, onClick }: PressedCard): void {
  const list = element.parentElement as HTMLElement;
  const grip = press.clientY - element.getBoundingClientRect().top;
  const listening = new AbortController();
  let pointerY = press.clientY;
  let stopFollowing: (() => void) | undefined;

  function follow(seconds: number): boolean {
    const wanted = pointerY - grip - list.getBoundingClientRect().top;
    const inView = clamp(wanted, 0, list.clientHeight - element.offsetHeight);
    const rows = [...list.querySelectorAll<HTMLElement>(".card")];
    const lastTop = rows.at(-1)?.offsetTop ?? 0;
    list.scrollTop += (wanted - inView) * EDGE_SCROLL_RATE * seconds;

    const top = clamp(inView + list.scrollTop, rows[0]?.offsetTop ?? 0, lastTop);
    const distances = rows.map((row) => Math.abs(row.offsetTop - top));
    const index = distances.indexOf(Math.min(...distances));
    if (drag.value?.index !== index) {
      drag.value = { id, index };
    }
    offset.jump(top - element.offsetTop);
    return true;
  }

  function onMove(event: PointerEvent): void {
    pointerY = event.clientY;
    if (stopFollowing || Math.abs(pointerY - press.clientY) >= DRAG_THRESHOLD) {
      stopFollowing ??= animate(follow);
      follow(0);
    }
  }

  function finish(): void {
    listening.abort();
    stopFollowing?.();
    offset.to(0);
  }

  function onRelease(): void {
    finish();
    if (drag.value) {
      void drop(id, drag.value.index);
    } else {
      onClick();
    }
  }

  function cancel(): void {
    finish();
    drag.value = null;
  }

  const options = { capture: true, signal: listening.signal };
  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", onRelease, options);
  window.addEventListener("pointercancel", cancel, options);
  onEscape(cancel, listening.signal);
}
