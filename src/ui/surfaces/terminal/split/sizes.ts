import { SMALLEST_SHARE } from "../../../../domain/pane/arrange.ts";
import type { Card, Layout } from "../../../../domain/session/session.ts";
import { callHost } from "../../../state/commands.ts";
import { foreseeLayout } from "../../../state/layouts.ts";

/** About 18 columns, or three rows under the header, at the default font size. */
const SMALLEST_PIXELS: Readonly<Record<Layout["direction"], number>> = { row: 168, column: 104 };

/** In a crowded session the minimum gives way, down to this much of an even share. */
const CROWDED = 0.75;

/** The pixels that the panes share. */
export function lengthOf(area: Element | null, { direction }: Layout): number {
  return (direction === "row" ? area?.clientWidth : area?.clientHeight) || 1;
}

export function smallestShare(area: Element | null, layout: Layout): number {
  const wanted = SMALLEST_PIXELS[layout.direction] / lengthOf(area, layout);
  return Math.max(Math.min(wanted, CROWDED / layout.shares.length), SMALLEST_SHARE);
}

export function setShares(card: Card, layout: Layout, shares: ReadonlyArray<number>): Promise<void> {
  return foreseeLayout(card, { ...layout, shares }, () =>
    callHost("pane sizes", { sizes: shares, session: card.id }),
  );
}
