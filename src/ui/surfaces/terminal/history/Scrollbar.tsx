import { useComputed } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { blockSummaries } from "../../../state/blocks.ts";
import type { Pane } from "../../../state/panes.ts";
import { BlockMarks } from "../blocks/BlockMarks.tsx";
import { blocksOf } from "../blocks/PaneBlocks.ts";
import { MatchMarks } from "../find/MatchMarks.tsx";
import { isScrollable, scrollerOf } from "./scrollPane.ts";
import { placeAtPosition, positionOfView, trackLength } from "./track.ts";

/** A press that moves less than this is a click. */
const DRAG_PIXELS = 3;

/** Finer than any screen's pixels, and coarse enough that most output moves nothing. */
const STEPS = 4000;

interface Press {
  readonly y: number;
  /** How far below the thumb's top it is held. */
  readonly grip: number;
  /** The block whose mark it is on, until it becomes a drag. */
  block: string | undefined;
}

function thumbStyle(pane: Pane): string {
  const scroller = scrollerOf(pane);
  const length = trackLength(scroller);
  const { rows } = pane.terminal;
  if (length <= rows) {
    return "display:none";
  }
  const size = Math.round((rows / length) * STEPS) / STEPS;
  const way = Math.round(Math.min(positionOfView(scroller) / (length - rows), 1) * STEPS) / STEPS;
  return `--size:${size};--way:${way}`;
}

/** One scrollbar for the terminal and all its history. The keys do all that it does. */
export function Scrollbar({ pane }: { readonly pane: Pane }) {
  const scroller = scrollerOf(pane);
  const thumb = useRef<HTMLDivElement>(null);
  const press = useRef<Press | null>(null);
  const style = useComputed(() => {
    void [scroller.drawn.value, scroller.isWaiting.value, blockSummaries.value];
    return isScrollable(pane) ? thumbStyle(pane) : null;
  }).value;

  function drag({ currentTarget, clientY }: TargetedPointerEvent<HTMLElement>, grip: number): void {
    const track = currentTarget.getBoundingClientRect();
    const way = (clientY - grip - track.top) / (track.height - (thumb.current?.offsetHeight ?? 0));
    const last = trackLength(scroller) - pane.terminal.rows;
    scroller.movedByHand.emit();
    void scroller.goTo(placeAtPosition(scroller, Math.round(Math.min(Math.max(way, 0), 1) * last)));
  }

  function onPointerDown(event: TargetedPointerEvent<HTMLElement>): void {
    const box = thumb.current?.getBoundingClientRect();
    if (event.button !== 0 || box === undefined) {
      return;
    }
    const isOnThumb = event.clientY >= box.top && event.clientY <= box.bottom;
    const grip = isOnThumb ? event.clientY - box.top : box.height / 2;
    const { block } = (event.target as HTMLElement).dataset;
    press.current = { y: event.clientY, grip, block };
    event.currentTarget.setPointerCapture(event.pointerId);
    if (!isOnThumb && block === undefined) {
      drag(event, grip);
    }
  }

  function onPointerMove(event: TargetedPointerEvent<HTMLElement>): void {
    const held = press.current;
    if (held !== null && (held.block === undefined || Math.abs(event.clientY - held.y) >= DRAG_PIXELS)) {
      held.block = undefined;
      drag(event, held.grip);
    }
  }

  function onRelease(): void {
    const id = press.current?.block;
    press.current = null;
    if (id !== undefined) {
      blocksOf(pane).goTo(Number(id));
    }
  }

  return (
    style !== null && (
      <div
        class="pane-scrollbar"
        aria-hidden="true"
        onMouseDown={(event) => event.preventDefault()}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onLostPointerCapture={onRelease}
      >
        <div ref={thumb} class="pane-thumb" style={style} />
        <MatchMarks pane={pane} />
        <BlockMarks pane={pane} />
      </div>
    )
  );
}
