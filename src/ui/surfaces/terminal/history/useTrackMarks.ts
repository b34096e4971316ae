import { effect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Pane } from "../../../state/panes.ts";
import { scrollerOf } from "./scrollPane.ts";
import { positionOfLine, trackLength } from "./track.ts";

/** Marks that fall in the same one of this many parts of the track become one. */
const SLOTS = 140;

/** While output streams, the marks move this often. */
const LAYOUT_INTERVAL_MS = 120;

export interface TrackMark<Item> {
  readonly item: Item;
  /** A CSS length. */
  readonly top: string;
}

/** Places items along the scrollbar. Of several in one slot, the first stays unless a later one `wins`. */
export function useTrackMarks<Item extends { readonly line: number }>(
  pane: Pane,
  items: ReadonlyArray<Item>,
  wins: (item: Item) => boolean = () => false,
): ReadonlyArray<TrackMark<Item>> {
  const [marks, setMarks] = useState<ReadonlyArray<TrackMark<Item>>>([]);

  useEffect(() => {
    const scroller = scrollerOf(pane);
    let timer: ReturnType<typeof setTimeout> | undefined;
    let laidOut = "";

    function layOut(): void {
      timer = undefined;
      const length = trackLength(scroller);
      const scale = [length, scroller.live.firstLine, scroller.oldestLine, pane.terminal.cols].join();
      if (scale === laidOut) {
        return;
      }
      laidOut = scale;

      const slots = new Map<number, TrackMark<Item>>();
      for (const item of items) {
        const way = Math.min((positionOfLine(scroller, item.line) + 0.5) / length, 1);
        const slot = Math.floor(way * SLOTS);
        if (!slots.has(slot) || wins(item)) {
          slots.set(slot, { item, top: `${(100 * way).toFixed(2)}%` });
        }
      }
      setMarks([...slots.values()]);
    }

    layOut();
    const stop = effect(() => {
      if (items.length > 0 && scroller.drawn.value > 0) {
        timer ??= setTimeout(layOut, LAYOUT_INTERVAL_MS);
      }
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [pane, items]);

  return marks;
}
