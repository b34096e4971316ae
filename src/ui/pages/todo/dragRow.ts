import { signal } from "@preact/signals";
import { placeBeside } from "../../../domain/todo/edits.ts";
import { isEntry, isWithin } from "../../../domain/todo/outline.ts";
import type { Side } from "../../../domain/todo/placing.ts";
import { justBelow } from "../../../domain/todo/steps.ts";
import { onEscape } from "../../kit/onEscape.ts";
import { todoOutline } from "../../state/todo.ts";
import { END, type Outliner } from "./Outliner.ts";

/** Dragged this far to the right of a row's own grip, an item is nested under that row. */
const NESTING_PIXELS = 64;
const SCROLLING_EDGE_PIXELS = 48;

interface Drag {
  readonly key: number;
  readonly target?: { readonly key: number; readonly side: Side } | undefined;
}

export const drag = signal<Drag | null>(null);

function targetAt(
  outliner: Outliner,
  key: number,
  list: Element,
  { clientX, clientY }: PointerEvent,
): Drag["target"] {
  const rows = [...list.querySelectorAll<HTMLElement>('.todo-row:not([data-kind="code"])')];
  const element = rows.find((row) => row.getBoundingClientRect().bottom > clientY) ?? rows.at(-1);
  const [item, row] = [outliner.item(key), outliner.row(Number(element?.dataset.row))];
  if (!element || !item || !row || isWithin(row, item)) {
    return undefined;
  }

  const box = element.getBoundingClientRect();
  const lower = isEntry(row) && clientX > box.left + NESTING_PIXELS ? "inside" : "after";
  return { key: Number(element.dataset.row), side: clientY < box.top + box.height / 2 ? "before" : lower };
}

function drop(outliner: Outliner, { key, target }: Drag): void {
  const [item, row] = [outliner.item(key), target && outliner.row(target.key)];
  const outline = todoOutline.peek();
  if (item && row && target) {
    const hasChildren = outline.items.some(({ parent }) => parent === row.line);
    const isBelow = target.side === "after" || (target.side === "inside" && hasChildren);
    outliner.move(item, isBelow ? justBelow(outline, row) : placeBeside(outline, row, target.side), END);
  }
}

/** Follows the pointer until it is let go. Esc cancels. */
export function startDrag(outliner: Outliner, key: number, start: PointerEvent): void {
  const list = (start.target as Element).closest(".todo-body");
  if (start.button !== 0 || list === null) {
    return;
  }
  start.preventDefault();
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };

  function end(): void {
    listening.abort();
    drag.value = null;
  }

  function follow(event: PointerEvent, scroller: Element): void {
    const { top, bottom } = scroller.getBoundingClientRect();
    const above = Math.min(0, event.clientY - top - SCROLLING_EDGE_PIXELS);
    const below = Math.max(0, event.clientY - bottom + SCROLLING_EDGE_PIXELS);
    scroller.scrollBy(0, (above + below) / 2);
    drag.value = { key, target: targetAt(outliner, key, scroller, event) };
  }

  function release(): void {
    drop(outliner, drag.peek() ?? { key });
    end();
  }

  window.addEventListener("pointermove", (event) => follow(event, list), options);
  window.addEventListener("pointerup", release, options);
  window.addEventListener("pointercancel", end, options);
  onEscape(end, listening.signal);
}
