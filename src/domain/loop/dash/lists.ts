/** The panes that list things: PRDs, attempts and changed files. */

import { clamp } from "../../number/clamp.ts";
import { formatCost } from "../../usage/format.ts";
import { totalsOf } from "../present.ts";
import type { WorkFile } from "../snapshot.ts";
import { currentIndex, historyRows, prdRows, type Row, stageOf, workOf } from "../view/choice.ts";
import { type Box, firstAround, type Size } from "./box.ts";
import { countsOf, fileAt } from "./diffView.ts";
import { type Color, fit, type Line, span, spread, strong, wrap } from "./line.ts";
import { bar, markOf, when } from "./marks.ts";
import { type Dash, shownDiff } from "./model.ts";

function hint(text: string, { width }: Size): ReadonlyArray<Line> {
  return wrap([], span(text, "quiet"), width);
}

function rowLine(row: Row, dash: Dash, width: number, now: number): Line {
  switch (row.kind) {
    case "prd": {
      const { id, title, done, total, blockedBy } = row.prd;
      const digits = String(Math.max(...dash.snapshot.prds.map((prd) => prd.total))).length;
      const count = `${done}/${total}`.padStart(digits * 2 + 2);
      const progress = [
        ...bar(done, total, clamp(Math.floor(width / 4), 4, 24)),
        span(count, done === total ? "quiet" : undefined),
      ];
      const name = [span(row.isOpen ? "▾ " : "▸ ", "quiet"), span(`${id} `, "quiet"), strong(title)];
      const blocked = blockedBy === null ? [] : [markOf("blocked"), span(" ")];
      return spread(
        name,
        total === 0 ? [span("no criteria", "attention")] : [...blocked, ...progress],
        width,
      );
    }
    case "criterion": {
      const { id, text, stage } = row.criterion;
      const words = stage === "running" ? strong(text) : span(text, stage === "done" ? "quiet" : undefined);
      return [span("  "), markOf(stage), span(` ${id} `, "quiet"), words];
    }
    case "attempt": {
      const { sliceId, verdict, title, completedAt, costUsd } = row.attempt;
      const stage = stageOf(verdict);
      const outcome = stage === "done" ? [] : [span(`${verdict} `, markOf(stage).color)];
      const facts = `${costUsd === null || width < 44 ? "" : `${formatCost(costUsd)}  `}${when(completedAt, now)}`;
      return spread(
        [markOf(stage), span(` ${sliceId} `), ...outcome, span(title, "quiet")],
        [span(facts, "quiet")],
        width,
      );
    }
  }
}

function listOf(dash: Dash, rows: ReadonlyArray<Row>, around: number, size: Size, now: number) {
  const chosen = rows.findIndex(({ key }) => key === dash.chosen);
  const first = firstAround(chosen < 0 ? around : chosen, rows.length, size.height);
  const lines = rows
    .slice(first, first + size.height)
    .map((row) =>
      fit(rowLine(row, dash, size.width, now), size.width, row.key === dash.chosen ? "selected" : undefined),
    );
  return { lines, scroll: { first, total: rows.length } };
}

export function prdsBox(dash: Dash, size: Size, now: number): Box {
  const rows = prdRows(dash);
  const { done, total } = totalsOf(dash.snapshot);
  const box = { key: "1", title: "PRDs" };
  return rows.length === 0
    ? { ...box, lines: hint("None yet. They appear here as they are saved in docs/prd.", size) }
    : {
        ...box,
        note: [span(`${done} of ${total} done`, "quiet")],
        ...listOf(dash, rows, currentIndex(dash, rows), size, now),
      };
}

export function historyBox(dash: Dash, size: Size, now: number): Box {
  const rows = historyRows(dash);
  const { costUsd } = dash.snapshot;
  const box = {
    key: "2",
    title: "History",
    note: costUsd === null ? [] : [span(`${formatCost(costUsd)} in all`, "quiet")],
  };
  return rows.length === 0
    ? { ...box, lines: hint("No slice has been tried yet.", size) }
    : { ...box, ...listOf(dash, rows, 0, size, now) };
}

const LETTERS: Readonly<Record<WorkFile["change"], readonly [string, Color]>> = {
  added: ["A ", "good"],
  modified: ["M ", "link"],
  deleted: ["D ", "bad"],
  renamed: ["R ", "keyword"],
};

/** The name comes first, since it is the folder that a narrow pane should lose. */
function fileLine(file: WorkFile, width: number): Line {
  const slash = file.path.lastIndexOf("/");
  const name = [
    span(...LETTERS[file.change]),
    span(file.path.slice(slash + 1)),
    span(slash < 0 ? "" : ` ${file.path.slice(0, slash)}`, "quiet"),
  ];
  return spread(name, countsOf(file), width);
}

export function filesBox(dash: Dash, size: Size): Box {
  const diff = shownDiff(dash);
  const box = { key: "3", title: "Files" };
  if (diff === undefined || diff.files.length === 0) {
    const isReading = diff === undefined && workOf(dash) !== null;
    return { ...box, lines: hint(isReading ? "Reading…" : "None changed.", size) };
  }

  const { files } = diff;
  const chosen = fileAt(diff, dash.diffTop);
  const first = firstAround(chosen, files.length, size.height);
  const isMarked = (index: number): boolean =>
    first + index === chosen && (dash.focus === "files" || dash.focus === "diff");
  const sum = (field: "additions" | "deletions"): number =>
    files.reduce((total, file) => total + file[field], 0);
  return {
    ...box,
    note: countsOf({ additions: sum("additions"), deletions: sum("deletions") }),
    lines: files
      .slice(first, first + size.height)
      .map((file, index) =>
        fit(fileLine(file, size.width), size.width, isMarked(index) ? "selected" : undefined),
      ),
    scroll: { first, total: files.length },
  };
}

export function diffBox(dash: Dash, size: Size): Box {
  const work = workOf(dash);
  const diff = shownDiff(dash);
  const box = { key: "5", title: "Diff" };
  if (work === null) {
    return {
      ...box,
      lines: hint(
        dash.chosen === null
          ? "A slice's changes appear here as the agent makes them."
          : "It has no changes of its own.",
        size,
      ),
    };
  }

  const note = [span(work.commit === null ? `${work.slice}, so far` : work.slice, "quiet")];
  if (diff === undefined || diff.files.length === 0) {
    const nothing = work.commit === null ? "Nothing has changed yet." : "It changed nothing.";
    return { ...box, note, lines: hint(diff === undefined ? "Reading…" : (diff.note ?? nothing), size) };
  }
  const total = diff.rows.length;
  const first = clamp(dash.diffTop, 0, total - size.height);
  return {
    ...box,
    note,
    lines: diff.rows.slice(first, first + size.height).map((row) => row(size.width, dash.diffLeft)),
    scroll: { first, total },
  };
}
