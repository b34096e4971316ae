/** Moving and resizing within a layout. The host and the window share these, so the window need not wait. */

import { clamp } from "../number/clamp.ts";
import { normalised } from "../session/layout.ts";
import type { Layout, PaneId } from "../session/session.ts";

export const SIDES = ["left", "right", "up", "down"] as const;
export type Side = (typeof SIDES)[number];

/** No pane gets less than this of its session. A window may ask for more, to fit a few words. */
export const SMALLEST_SHARE = 0.05;

/** How far one press of a key moves a divider. */
export const RESIZE_STEP = 0.05;

const STEPS: Readonly<Record<Layout["direction"], ReadonlyMap<string, number>>> = {
  row: new Map(Object.entries({ left: -1, right: 1 })),
  column: new Map(Object.entries({ up: -1, down: 1 })),
};

/** -1 towards the first pane, 1 towards the last, and 0 for a side that the panes do not run along. */
export function stepTowards(layout: Layout, side: string): number {
  return STEPS[layout.direction].get(side) ?? 0;
}

/** By id, or by position counted from 1. */
export function findPane(panes: ReadonlyArray<PaneId>, reference: string): PaneId | undefined {
  const byId = panes.find((pane) => pane === reference);
  return byId ?? (/^[1-9]\d*$/.test(reference) ? panes[Number(reference) - 1] : undefined);
}

/** `where` is a side, `next`, `previous` or a pane. A side stops at the edge, and the others go round. */
export function paneAt(layout: Layout, panes: ReadonlyArray<PaneId>, where: string): PaneId | undefined {
  const word = where.trim().toLowerCase();
  const index = panes.indexOf(layout.active);
  if (word === "next" || word === "previous") {
    return panes.at((index + (word === "next" ? 1 : -1)) % panes.length);
  }
  if (SIDES.some((side) => side === word)) {
    return panes[index + stepTowards(layout, word)] ?? layout.active;
  }
  return findPane(panes, where.trim());
}

/** Going to another pane ends a zoom, so that you see where you are. */
export function withActive(layout: Layout, pane: PaneId): Layout {
  return pane === layout.active ? layout : { ...layout, active: pane, zoomed: false };
}

/** Where each pane starts, from 0, and then where the last one ends. */
export function edgesOf(shares: ReadonlyArray<number>): number[] {
  const edges = [0];
  for (const share of shares) {
    edges.push((edges.at(-1) ?? 0) + share);
  }
  return edges;
}

/** Moves the divider after the pane at `index`. A pane that is already under `smallest` can only grow. */
export function moveDivider(
  shares: ReadonlyArray<number>,
  index: number,
  distance: number,
  smallest: number,
): ReadonlyArray<number> {
  const [before, after] = [shares[index], shares[index + 1]];
  if (before === undefined || after === undefined) {
    return shares;
  }

  const moved = clamp(distance, -Math.max(before - smallest, 0), Math.max(after - smallest, 0));
  return shares.toSpliced(index, 2, before + moved, after - moved);
}

/** Moves the divider after the pane at `index` one step, or for the last pane, the divider before it. */
export function resized(
  layout: Layout,
  index: number,
  how: Side | "even",
  smallest = SMALLEST_SHARE,
): ReadonlyArray<number> {
  if (how === "even") {
    return normalised(layout.shares.map(() => 1));
  }
  const divider = Math.min(index, layout.shares.length - 2);
  return moveDivider(layout.shares, divider, stepTowards(layout, how) * RESIZE_STEP, smallest);
}

/** Shares in the proportions of `sizes`, except that none is under the smallest. */
export function sharesFrom(sizes: ReadonlyArray<number>): number[] {
  const shares = normalised(sizes);
  if (shares.every((share) => share >= SMALLEST_SHARE)) {
    return shares;
  }

  const surpluses = normalised(shares.map((share) => Math.max(share - SMALLEST_SHARE, 0)));
  return surpluses.map((surplus) => SMALLEST_SHARE + surplus * (1 - SMALLEST_SHARE * shares.length));
}

/** What `on`, `off` or neither means for a switch that is now `present`. */
export function switched(present: boolean, state: "on" | "off" | undefined): boolean {
  return state === undefined ? !present : state === "on";
}
