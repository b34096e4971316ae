import { computed, signal } from "@preact/signals";
import type { Tile } from "../../../domain/board/columns.ts";
import type { WorkspaceStatus } from "../../../domain/workspace/workspace.ts";
import { onEscape } from "../../kit/onEscape.ts";
import { moveTile } from "./actions.ts";

/** A press that strays less than this is a click. */
const SLACK_PIXELS = 6;
const SCROLLING_EDGE_PIXELS = 32;

interface Drag {
  readonly tile: Tile;
  readonly over: WorkspaceStatus | undefined;
  readonly left: number;
  readonly top: number;
  readonly width: number;
}

export const drag = signal<Drag | null>(null);
export const draggedId = computed(() => drag.value?.tile.id);
export const dropColumn = computed(() => drag.value?.over);

function columnAt({ clientX, clientY }: PointerEvent): WorkspaceStatus | undefined {
  const column = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-column]");
  return column?.dataset.column as WorkspaceStatus | undefined;
}

function scrollNearEdges(scroller: Element | null, { clientX }: PointerEvent): void {
  const { left = 0, right = 0 } = scroller?.getBoundingClientRect() ?? {};
  const before = Math.min(0, clientX - left - SCROLLING_EDGE_PIXELS);
  const after = Math.max(0, clientX - right + SCROLLING_EDGE_PIXELS);
  scroller?.scrollBy(before + after, 0);
}

/** Follows the pointer until it is let go. Esc cancels. */
export function startDrag(tile: Tile, element: HTMLElement, start: PointerEvent): void {
  if (start.button !== 0 || start.pointerType === "touch") {
    return;
  }
  const box = element.getBoundingClientRect();
  const scroller = element.closest(".board-columns");
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let phase: "pressed" | "dragging" | "canceled" = "pressed";

  function follow(event: PointerEvent): void {
    const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (phase === "canceled" || (phase === "pressed" && Math.hypot(right, down) < SLACK_PIXELS)) {
      return;
    }
    phase = "dragging";
    scrollNearEdges(scroller, event);
    drag.value = {
      tile,
      over: columnAt(event),
      left: box.left + right,
      top: box.top + down,
      width: box.width,
    };
  }

  function release(event: PointerEvent): void {
    const over = event.type === "pointerup" ? dropColumn.peek() : undefined;
    drag.value = null;
    if (over !== undefined) {
      void moveTile(tile, over);
    }
    listening.abort();
    if (phase !== "pressed") {
      swallowClick();
    }
  }

  function cancel(): void {
    phase = "canceled";
    drag.value = null;
  }

  window.addEventListener("pointermove", follow, options);
  window.addEventListener("pointerup", release, options);
  window.addEventListener("pointercancel", release, options);
  onEscape(cancel, listening.signal);
}

/** A drag that ends where it began is followed by a click, which must not open the tile. */
function swallowClick(): void {
  const swallow = (event: Event) => event.stopPropagation();
  window.addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => window.removeEventListener("click", swallow, { capture: true }));
}
