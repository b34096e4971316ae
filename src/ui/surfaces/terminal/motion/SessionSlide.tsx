import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SessionId } from "../../../../domain/session/session.ts";
import { onDevicePixel } from "../../../kit/onDevicePixel.ts";
import { createSpring, type SpringOptions } from "../../../kit/spring.ts";
import { canAffordOrnament, isMotionOn, leavingSession } from "../../../state/motion.ts";
import { isFitHeld } from "../../../state/panes.ts";
import { cards, shownSessionId } from "../../../state/sessions.ts";
import { settings } from "../../../state/settings.ts";
import { wantsWebgl } from "../features/renderer.ts";

const TRAVEL_PIXELS = 40;
const BLUR_PIXELS = 6;
/** From here on, the session that leaves is too faint to be worth drawing. */
const OUT_OF_SIGHT = 0.95;

const TUNING: SpringOptions = {
  get stiffness() {
    return settings.peek().motion.slideStiffness;
  },
  get damping() {
    return settings.peek().motion.slideDamping;
  },
  precision: 0.012,
};

/** Which way the last switch went along the cards: 1 down, -1 up, and 0 from or to no session at all. */
let direction = 0;

/** It lags `shownSessionId` until the views have drawn, so that there and back in one turn is no switch. */
let drawnId: SessionId | null = null;

/** Runs before the views draw a switch, so that the pane that appears does not refit on its way in. */
export function followSwitches(): () => void {
  const indexOf = (id: SessionId) => cards.peek().findIndex((card) => card.id === id);
  const stopFollowing = shownSessionId.subscribe((id) => {
    direction = id && drawnId ? Math.sign(indexOf(id) - indexOf(drawnId)) : 0;
    leavingSession.value = direction !== 0 && isMotionOn.peek() ? drawnId : null;
  });

  const isSliding = computed(() => leavingSession.value !== null);
  const stopHolding = isSliding.subscribe((isHeld) => {
    isFitHeld.value = isHeld;
  });

  return () => {
    stopFollowing();
    stopHolding();
  };
}

/** Without a GPU, a blur more than doubles the time that each frame takes to compose. */
function canBlur(): boolean {
  return settings.peek().effects.blur && canAffordOrnament.peek() && wantsWebgl.peek();
}

/** `place` is 0 on the stage, and 1 or -1 once it has gone below or above. */
function draw(element: HTMLElement, place: number, isShown: boolean): void {
  const away = Math.min(1, Math.abs(place));
  const isMoving = isShown ? place !== 0 : away < 1;
  const isBlurred = isMoving && !isShown && canBlur();
  const pixels = onDevicePixel(place * TRAVEL_PIXELS);

  element.toggleAttribute("data-moving", isMoving);
  element.style.transform = isMoving ? `translateY(${pixels}px)` : "";
  element.style.opacity = isMoving ? String(1 - away) : "";
  element.style.filter = isBlurred ? `blur(${away * BLUR_PIXELS}px)` : "";
}

/** Slides one element out and in again, as two sessions would go on a switch. */
export function createSlidePreview(element: HTMLElement): { play(): void; stop(): void } {
  const arriving = createSpring((value) => draw(element, value, true), TUNING);
  const leaving = createSpring((value) => {
    draw(element, value, false);
    if (-value >= OUT_OF_SIGHT) {
      leaving.stop();
      arriving.jump(1);
      arriving.to(0);
    }
  }, TUNING);

  return {
    play() {
      arriving.stop();
      leaving.jump(0);
      leaving.to(-1);
    },
    stop() {
      leaving.stop();
      arriving.stop();
    },
  };
}

export interface SessionSlideProps {
  readonly isShown: boolean;
  readonly children: ComponentChildren;
}

/** Each session has a spring of its own, so a switch in the middle of another carries on from there. */
export function SessionSlide({ isShown, children }: SessionSlideProps) {
  const element = useRef<HTMLDivElement>(null);
  const lastPlace = useRef(1);

  useLayoutEffect(() => {
    const place = createSpring((value) => {
      const isGone = !isShown && Math.abs(value) >= OUT_OF_SIGHT && place.isMoving;
      if (isGone) {
        place.jump(Math.sign(value));
        return;
      }
      lastPlace.current = value;
      draw(element.current as HTMLElement, value, isShown);
      if (isShown && value === 0 && !place.isMoving) {
        leavingSession.value = null;
      }
    }, TUNING);

    drawnId = shownSessionId.peek();
    const wasAway = Math.abs(lastPlace.current) >= 1;
    if (direction === 0 || (wasAway && !isShown)) {
      place.jump(isShown ? 0 : 1);
    } else {
      place.jump(wasAway ? direction : lastPlace.current);
      place.to(isShown ? 0 : -direction);
    }
    return place.stop;
  }, [isShown]);

  return (
    <div ref={element} class="session-slide">
      {children}
    </div>
  );
}
