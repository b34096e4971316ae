import {
  autoUpdate,
  computePosition,
  flip,
  offset,
  type Placement,
  type ReferenceElement,
  shift,
} from "@floating-ui/dom";
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

const GAP = 6;
const WINDOW_MARGIN = 8;

export type Anchor = ReferenceElement;

export function pointAnchor(x: number, y: number): Anchor {
  return { getBoundingClientRect: () => new DOMRect(x, y, 0, 0) };
}

/** Shows a `popover` element in the top layer, and keeps it beside its anchor and inside the window. */
export function useAnchor(
  floating: RefObject<HTMLElement | null>,
  anchor: Anchor,
  placement: Placement,
): void {
  useLayoutEffect(() => {
    const element = floating.current;
    if (!element) {
      return;
    }

    element.showPopover();
    return autoUpdate(anchor, element, async () => {
      const middleware = [offset(GAP), flip(), shift({ padding: WINDOW_MARGIN, crossAxis: true })];
      const { x, y } = await computePosition(anchor, element, { placement, middleware, strategy: "fixed" });
      element.style.left = `${Math.round(x)}px`;
      element.style.top = `${Math.round(y)}px`;
    });
  }, [anchor, placement]);
}
