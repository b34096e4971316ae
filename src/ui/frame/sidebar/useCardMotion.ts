import type { RefObject } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { createSpring, type Spring } from "../../kit/spring.ts";
import { canAffordOrnament } from "../../state/motion.ts";

/** Degrees, with the pointer at an edge. A card is wide, so the same angle shows more from side to side. */
const PITCH = 5;
const YAW = 2.5;
/** Pixels a second. The card gives by about 3 px. */
const NUDGE_SPEED = 150;

const NUDGE_EVENT = "nudge";

/** `direction` is 1 for down and -1 for up. */
export function nudgeCard(card: HTMLElement, direction: number): void {
  card.dispatchEvent(new CustomEvent(NUDGE_EVENT, { detail: direction }));
}

function createCardMotion(element: RefObject<HTMLElement | null>) {
  const offset = createSpring(draw, { precision: 0.3 });
  const nudge = createSpring(draw, { stiffness: 600, damping: 0.55, precision: 0.2 });
  const pitch = createSpring(draw, { stiffness: 400, precision: 0.05 });
  const yaw = createSpring(draw, { stiffness: 400, precision: 0.05 });

  function draw(): void {
    const pixels = offset.value + nudge.value;
    const shift = pixels === 0 ? "" : `translateY(${pixels}px)`;
    const isUpright = pitch.value === 0 && yaw.value === 0;
    const lean = isUpright ? "" : `perspective(700px) rotateX(${pitch.value}deg) rotateY(${yaw.value}deg)`;
    element.current?.style.setProperty("transform", `${shift} ${lean}`.trim());
  }

  function straighten(): void {
    pitch.to(0);
    yaw.to(0);
  }

  function lean(event: PointerEvent): void {
    const card = event.currentTarget as HTMLElement;
    const isOverPopover = (event.target as Element).closest("[popover]") !== null;
    if (event.buttons !== 0 || isOverPopover || !canAffordOrnament.peek()) {
      straighten();
      return;
    }
    const box = card.getBoundingClientRect();
    pitch.to(PITCH * (1 - (2 * (event.clientY - box.top)) / box.height));
    yaw.to(YAW * ((2 * (event.clientX - box.left)) / box.width - 1));
  }

  function listen(): () => void {
    const card = element.current as HTMLElement;
    const listening = new AbortController();
    const options = { signal: listening.signal };
    card.addEventListener("pointermove", lean, options);
    card.addEventListener("pointerleave", straighten, options);
    // Leaning text is a little soft, and the pointer is often left on the card that it chose.
    card.addEventListener("pointerdown", straighten, options);
    card.addEventListener(
      NUDGE_EVENT,
      (event) => nudge.kick((event as CustomEvent<number>).detail * NUDGE_SPEED),
      options,
    );

    return () => {
      listening.abort();
      for (const spring of [offset, nudge, pitch, yaw]) {
        spring.stop();
      }
    };
  }

  return { offset, listen };
}

/** Makes a card lean and take a nudge. It gives the spring for how far the card is drawn from its place. */
export function useCardMotion(element: RefObject<HTMLElement | null>): Spring {
  const { offset, listen } = useMemo(() => createCardMotion(element), []);
  useLayoutEffect(listen, []);
  return offset;
}
