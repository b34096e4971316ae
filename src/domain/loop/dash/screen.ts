/** The whole dashboard, as a line for each row of the terminal. */
import { counted } from "../../text/counted.ts";
import { formatCost } from "../../usage/format.ts";
import { totalsOf } from "../present.ts";
import { isLive, type LoopActivity } from "../run/activity.ts";
import type { LoopSnapshot } from "../snapshot.ts";
import { type Box, drawBox, inside, type Size } from "./box.ts";
import { detailBox } from "./detail.ts";
import { layoutOf } from "./layout.ts";
import { cut, joined, type Line, span, spread, strong, widthOf } from "./line.ts";
import { diffBox, filesBox, historyBox, prdsBox } from "./lists.ts";
import { clock, since } from "./marks.ts";
import type { Dash, Pane } from "./model.ts";

const SMALLEST: Size = { width: 24, height: 6 };

const BOXES: Readonly<Record<Pane, (dash: Dash, size: Size, now: number) => Box>> = {
  prds: prdsBox,
  history: historyBox,
  detail: detailBox,
  files: filesBox,
  diff: diffBox,
};

function stateOf(snapshot: LoopSnapshot): Line {
  const { activity, faults, loop, next } = snapshot;
  switch (activity?.state) {
    case "running":
      return [strong("● Running", "accent")];
    case "pausing":
      return [strong("● Pausing after this slice", "accent")];
    case "paused":
      return [strong("‖ Paused")];
    case "stopping":
      return [strong("● Stopping", "accent")];
    case "waiting":
      return [
        strong(
          `‖ Rate limited${activity.waitsUntil === null ? "" : ` until ${clock(activity.waitsUntil).slice(0, 5)}`}`,
        ),
      ];
  }
  if (faults.length > 0) {
    return [strong(`✗ ${counted(faults.length, "fault")}`, "bad")];
  }
  if (loop !== "idle") {
    return [loop === "running" ? strong("● Starting", "accent") : strong("■ Interrupted", "attention")];
  }
  const { done, total } = totalsOf(snapshot);
  if (next !== null || total === 0) {
    return [span("○ Idle", "quiet")];
  }
  return [done === total ? strong("✓ All done", "good") : strong("■ Stuck", "attention")];
}

/** The most useful comes first. */
function capsOf(
  { caps, spentUsd, slicesTaken, startedAt, agent }: LoopActivity,
  now: number,
): ReadonlyArray<Line> {
  return [
    [span(`slice ${slicesTaken}`), span(` of ${caps.slices}`, "quiet")],
    spentUsd === null ? [] : [span(formatCost(spentUsd)), span(` of ${formatCost(caps.spendUsd)}`, "quiet")],
    [span(since(startedAt, now)), span(` of ${caps.hours}h`, "quiet")],
    [span(agent, "quiet")],
  ];
}

/** Drops parts from the end until the rest fits. */
function asManyAsFit(
  parts: ReadonlyArray<Line>,
  width: number,
  join: (parts: ReadonlyArray<Line>) => Line,
): Line {
  const line = join(parts);
  return parts.length > 1 && widthOf(line) > width ? asManyAsFit(parts.slice(0, -1), width, join) : line;
}

function header({ snapshot }: Dash, width: number, now: number): Line {
  const { activity, root } = snapshot;
  const name = [strong(" ember", "accent"), strong(`  ${root.split(/[\\/]/).at(-1)}`)];
  const facts = activity !== null && isLive(activity) ? capsOf(activity, now) : [];
  const state = asManyAsFit([stateOf(snapshot), ...facts], width - widthOf(name) - 3, joined);
  return spread(name, [...state, span(" ")], width);
}

function footer(
  { snapshot: { activity }, chosen, focus, isZoomed, isAskingToStop, trouble }: Dash,
  width: number,
): Line {
  if (isAskingToStop) {
    return [
      strong(" Stop the loop now? ", "attention"),
      strong("y"),
      span(" stops, and `ember resume` finishes the slice", "quiet"),
    ];
  }
  if (trouble !== null) {
    return [span(` ${trouble}`, "bad")];
  }

  const isHeld = activity?.state === "paused" || activity?.state === "pausing";
  const keys = [
    ["q", "quit"],
    ["tab", "pane"],
    ["↑↓", focus === "detail" || focus === "diff" ? "scroll" : "choose"],
    ...(chosen !== null || isZoomed ? [["esc", isZoomed ? "back" : "follow the loop"]] : []),
    ...(isLive(activity)
      ? [
          ["p", isHeld ? "continue" : "pause"],
          ["s", "stop"],
        ]
      : []),
    ...(focus === "prds" || focus === "diff" ? [["←→", focus === "prds" ? "fold" : "pan"]] : []),
    ["z", "zoom"],
    ["[ ]", "file"],
  ];
  const parts = keys.map(([key = "", does]) => [strong(key), span(` ${does}`, "quiet")]);
  return [span(" "), ...asManyAsFit(parts, width - 1, (kept) => joined(kept, span("   ")))];
}

export function drawDash(dash: Dash, size: Size, now: number): ReadonlyArray<Line> {
  const { width, height } = size;
  if (width < SMALLEST.width || height < SMALLEST.height) {
    return Array.from({ length: height }, (_, row) => (row === 0 ? cut(stateOf(dash.snapshot), width) : []));
  }

  const columns = layoutOf(dash, size).map((panes) =>
    panes.flatMap(({ pane, ...place }) =>
      drawBox(BOXES[pane](dash, inside(place), now), place, pane === dash.focus),
    ),
  );
  const body = Array.from({ length: height - 2 }, (_, row) => columns.flatMap((column) => column[row] ?? []));
  return [header(dash, width, now), ...body, cut(footer(dash, width), width)];
}
