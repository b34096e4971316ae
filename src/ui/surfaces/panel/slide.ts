import { effect } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { createSpring } from "../../kit/spring.ts";
import { focusTerminal } from "../../state/panes.ts";
import { activeSessionId } from "../../state/sessions.ts";
import { isPanelMoving, isPanelOpen } from "./state.ts";
import { panelWidth } from "./width.ts";

/**
 * Slides the panel over the terminal, and gives whether any of it shows. The terminal gives up its room
 * once the panel has arrived, and takes it back as the panel sets off, so it is resized once each way.
 * On a switch of session both happen at once, before the new terminal measures itself.
 */
export function useSlide(element: RefObject<HTMLElement | null>): boolean {
  const [isShown, setShown] = useState(isPanelOpen.peek());

  useLayoutEffect(() => {
    const panel = element.current as HTMLElement;
    const view = panel.parentElement as HTMLElement;
    const setRoom = (isTaken: boolean) => view.toggleAttribute("data-panel-room", isTaken);
    let session = activeSessionId.peek();

    const spring = createSpring((share) => {
      const isResting = share === Number(isPanelOpen.peek());
      panel.style.transform = share === 1 ? "" : `translateX(${(1 - share) * 100}%)`;
      isPanelMoving.value = !isResting;
      if (isResting) {
        setRoom(share === 1);
        setShown(share === 1);
      }
    });
    spring.jump(Number(isPanelOpen.peek()));

    function follow(): void {
      const isOpen = isPanelOpen.value;
      const hasSwitched = session !== activeSessionId.value;
      session = activeSessionId.value;

      if (isOpen) {
        setShown(true);
      } else {
        setRoom(false);
        if (panel.contains(document.activeElement)) {
          focusTerminal();
        }
      }
      (hasSwitched ? spring.jump : spring.to)(Number(isOpen));
    }

    const stops = [
      effect(() => view.style.setProperty("--panel-width", panelWidth.value)),
      effect(follow),
      spring.stop,
    ];
    return () => {
      for (const stop of stops) {
        stop();
      }
    };
  }, []);

  return isShown;
}
