import type { Layout, PaneId } from "./session.ts";

export function singleLayout(pane: PaneId): Layout {
  return { direction: "row", shares: [1], active: pane, zoomed: false, broadcast: false };
}

export function normalised(shares: ReadonlyArray<number>): number[] {
  const total = shares.reduce((sum, share) => sum + share, 0);
  return shares.map((share) => share / total);
}

/** The new pane gets an even share, and the others keep their proportions. */
export function withPane(
  layout: Layout,
  index: number,
  pane: PaneId,
  direction: Layout["direction"],
): Layout {
  const shares = normalised(layout.shares.toSpliced(index, 0, 1 / layout.shares.length));
  return { ...layout, direction, shares, active: pane, zoomed: false };
}

/** `panes` still holds the one that goes, and at least one other. */
export function withoutPane(layout: Layout, panes: ReadonlyArray<PaneId>, gone: PaneId): Layout {
  const index = panes.indexOf(gone);
  const neighbour = panes[index - 1] ?? panes[index + 1] ?? gone;
  const shares = normalised(layout.shares.toSpliced(index, 1));
  return {
    direction: layout.direction,
    shares,
    active: layout.active === gone ? neighbour : layout.active,
    zoomed: layout.zoomed && layout.active !== gone && shares.length > 1,
    broadcast: layout.broadcast && shares.length > 1,
  };
}
