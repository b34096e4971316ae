/** What a key does to the dashboard. */

import { clamp } from "../../number/clamp.ts";
import { type Control, isLive } from "../run/activity.ts";
import { chosenRow, currentIndex, historyRows, prdRows, type Row } from "../view/choice.ts";
import { inside, type Size } from "./box.ts";
import { detailBox } from "./detail.ts";
import { fileAt, LONGEST_LINE } from "./diffView.ts";
import { layoutOf } from "./layout.ts";
import { type Dash, PANES, type Pane, shownDiff } from "./model.ts";

export interface Pressed {
  readonly dash: Dash;
  readonly asks?: Control | "quit";
}

function focusedSize(dash: Dash, screen: Size): Size {
  return inside(
    layoutOf(dash, screen)
      .flat()
      .find(({ pane }) => pane === dash.focus) ?? screen,
  );
}

function choose(dash: Dash, row: Row | undefined): Dash {
  return row === undefined || row.key === dash.chosen
    ? dash
    : { ...dash, chosen: row.key, detailTop: null, diffTop: 0 };
}

/** The first step in a list only picks up where the loop is. */
function moveIn(dash: Dash, rows: ReadonlyArray<Row>, start: number, by: number): Dash {
  const index = rows.findIndex(({ key }) => key === dash.chosen);
  const target = index < 0 ? start + (Math.abs(by) > 1 ? by : 0) : index + by;
  return choose(dash, rows[clamp(target, 0, rows.length - 1)]);
}

function moveFile(dash: Dash, by: number): Dash {
  const diff = shownDiff(dash);
  const start = diff?.starts[clamp(fileAt(diff, dash.diffTop) + by, 0, diff.starts.length - 1)];
  return { ...dash, diffTop: start ?? 0 };
}

function move(dash: Dash, by: number, size: Size, now: number): Dash {
  switch (dash.focus) {
    case "prds": {
      const rows = prdRows(dash);
      return moveIn(dash, rows, currentIndex(dash, rows), by);
    }
    case "history":
      return moveIn(dash, historyRows(dash), 0, by);
    case "files":
      return moveFile(dash, by);
    case "detail": {
      const { first, last } = detailBox(dash, size, now);
      const top = clamp(first + by, 0, last);
      return { ...dash, detailTop: top === last && chosenRow(dash) === undefined ? null : top };
    }
    case "diff": {
      const last = (shownDiff(dash)?.rows.length ?? 0) - size.height;
      return { ...dash, diffTop: clamp(clamp(dash.diffTop, 0, last) + by, 0, last) };
    }
  }
}

function fold(dash: Dash, opens?: boolean): Dash {
  const rows = prdRows(dash);
  const row = rows.find(({ key }) => key === dash.chosen) ?? rows[currentIndex(dash, rows)];
  if (dash.focus !== "prds" || row === undefined || row.kind === "attempt") {
    return dash;
  }
  const head = rows.find((other) => other.kind === "prd" && other.prd === row.prd);
  const isOpen = opens ?? (row.kind === "prd" && !row.isOpen);
  return choose({ ...dash, opened: new Map(dash.opened).set(row.prd.id, isOpen) }, isOpen ? row : head);
}

function sideways(dash: Dash, direction: 1 | -1, { width }: Size): Dash {
  return dash.focus === "diff"
    ? { ...dash, diffLeft: clamp(dash.diffLeft + direction * Math.ceil(width / 3), 0, LONGEST_LINE) }
    : fold(dash, direction > 0);
}

function focusOn(dash: Dash, index: number): Dash {
  return { ...dash, focus: PANES.at(index % PANES.length) as Pane };
}

function distanceOf(key: string, page: number): number | undefined {
  const far = Number.MAX_SAFE_INTEGER;
  const half = Math.ceil(page / 2);
  // biome-ignore format: each row is one distance, down and up
  const distances = new Map([
    ["down", 1], ["j", 1], ["up", -1], ["k", -1],
    ["ctrl+d", half], ["ctrl+u", -half],
    ["pagedown", page], ["space", page], ["pageup", -page], ["b", -page],
    ["end", far], ["G", far], ["home", -far], ["g", -far],
  ]);
  return distances.get(key);
}

function navigate(dash: Dash, key: string, screen: Size, now: number): Dash {
  const size = focusedSize(dash, screen);
  const distance = distanceOf(key, Math.max(size.height - 1, 1));
  if (distance !== undefined) {
    return move(dash, distance, size, now);
  }
  if (/^[1-5]$/.test(key)) {
    return focusOn(dash, Number(key) - 1);
  }

  switch (key) {
    case "tab":
    case "shift+tab":
      return focusOn(dash, PANES.indexOf(dash.focus) + (key === "tab" ? 1 : -1));
    case "left":
    case "h":
      return sideways(dash, -1, size);
    case "right":
    case "l":
      return sideways(dash, 1, size);
    case "return":
      return dash.focus === "prds" && chosenRow(dash)?.kind === "prd"
        ? fold(dash)
        : { ...dash, focus: "diff" };
    case "[":
    case "]":
      return moveFile(dash, key === "]" ? 1 : -1);
    case "z":
      return { ...dash, isZoomed: !dash.isZoomed };
    case "escape":
      return dash.isZoomed
        ? { ...dash, isZoomed: false }
        : { ...dash, chosen: null, detailTop: null, diffTop: 0 };
    default:
      return dash;
  }
}

export function press(before: Dash, key: string, screen: Size, now: number): Pressed {
  const dash = { ...before, isAskingToStop: false, trouble: null };
  const { activity } = dash.snapshot;
  if (key === "ctrl+c" || key === "q") {
    return { dash, asks: "quit" };
  }
  if (before.isAskingToStop) {
    return key.toLowerCase() === "y" ? { dash, asks: "stop" } : { dash };
  }
  if (key === "s" && isLive(activity)) {
    return { dash: { ...dash, isAskingToStop: true } };
  }
  if (key === "p" && isLive(activity) && activity?.state !== "stopping") {
    return {
      dash,
      asks: activity?.state === "paused" || activity?.state === "pausing" ? "continue" : "pause",
    };
  }
  return { dash: navigate(dash, key, screen, now) };
}
