/** What the pointer and the keys do in a diff. */
import type { ChangedFile, Side } from "../../../../domain/review/diff.ts";
import type { RowAction, Stop } from "../../../../domain/review/view/commands.ts";
import { nextStop } from "../../../../domain/review/view/diffRows.ts";
import { draftOn } from "../../../../domain/review/view/draftOn.ts";
import type { DiffRow, FileRow, GapRow } from "../../../../domain/review/view/rows.ts";
import { describeFailure, runCommand } from "../../../state/commands.ts";
import { showToast } from "../../../state/toasts.ts";
import { openDraft } from "../drafts.ts";
import { uncommitted } from "../queries.ts";
import { root, tab } from "../state.ts";
import { reveal } from "./bodies.ts";
import { changes, isSplit, reading, rows } from "./diff.ts";
import { beginReply, toggleResolved } from "./threads.ts";

const STOP_MARGIN = 120;

export function focusDiff(): void {
  reading.peek().viewport.element?.focus({ preventScroll: true });
}

export function goToStop(stop: Stop, step: 1 | -1): void {
  const { viewport } = reading.peek();
  const from = viewport.isInView(viewport.cursor) ? viewport.cursor : viewport.first.peek();
  const index = nextStop(viewport.rows, from, stop, step);
  tab.value = "changes";
  if (index !== null) {
    viewport.goTo(index, stop === "file" ? 0 : STOP_MARGIN);
  }
}

export function goToFile(path: string): void {
  const { viewport } = reading.peek();
  viewport.goTo(
    viewport.rows.findIndex((row) => row.path === path),
    0,
  );
}

export function toggleFolded({ path, isFolded }: FileRow): void {
  const { viewport, folded } = reading.peek();
  if (viewport.rows[viewport.first.peek()]?.path === path) {
    goToFile(path);
  }
  folded.value = new Map(folded.peek()).set(path, !isFolded);
}

export function openGap(gap: GapRow): void {
  reveal(gap).catch((failure) => showToast({ tone: "error", message: describeFailure(failure) }));
}

/** Opens a draft on the line at `index`, and on those back to the mark if there is one. */
export function beginComment(index: number, side: Side): void {
  const { viewport, mark } = reading.peek();
  const start = viewport.rows.findIndex(({ key }) => key === mark.peek());
  const draft = draftOn(viewport.rows, start < 0 ? index : start, index, side);
  mark.value = null;
  if (draft !== null) {
    openDraft(draft);
    viewport.take(rows.peek());
    viewport.point(index);
    viewport.reveal(viewport.rows.findIndex((row, at) => at > index && row.kind === "draft"));
  }
}

/** A past commit's file, or one whose changes are all committed, has nothing to discard. */
export function canDiscard({ path }: ChangedFile): boolean {
  const shown = changes.answer.value?.source;
  const isLive = shown === "branch" || shown === "uncommitted";
  return isLive && Boolean(uncommitted.answer.value?.files.some((file) => file.path === path));
}

export function edit(path: string, line = 1): void {
  void runCommand("edit", { file: `${root.peek()}/${path}`, line });
}

function activate(row: DiffRow, index: number): void {
  if (row.kind === "line") {
    beginComment(index, isSplit.peek() ? reading.peek().side.peek() : "new");
  } else if (row.kind === "file") {
    toggleFolded(row);
  } else if (row.kind === "gap") {
    openGap(row);
  } else if (row.kind === "thread") {
    beginReply(row.thread);
  } else if (row.kind === "draft") {
    openDraft(row.draft);
  }
}

export function actInDiff(action: RowAction): void {
  const { rows: all, cursor } = reading.peek().viewport;
  const row = all[cursor];
  const header = all.find((other): other is FileRow => other.kind === "file" && other.path === row?.path);
  if (row === undefined) {
    return;
  }

  if (action === "comment" && row.kind !== "file" && row.kind !== "gap") {
    activate(row, cursor);
  } else if (action === "resolve" && row.kind === "thread") {
    void toggleResolved(row.thread);
  } else if (action === "fold" && header) {
    toggleFolded(header);
  } else if (action === "edit" && "file" in row) {
    edit(row.path, row.kind === "line" ? (row.new ?? row.old)?.number : 1);
  } else if (action === "discard" && row.kind === "file" && canDiscard(row.file)) {
    void runCommand("review discard", { path: row.path });
  }
}

/** The keys that any list has. The others are rows of the command table. */
export function onDiffKey(event: KeyboardEvent): void {
  const { viewport, mark, side } = reading.peek();
  const { key, shiftKey, repeat } = event;
  const row = viewport.rows[viewport.cursor];

  if (row && shiftKey && (key === "ArrowDown" || key === "ArrowUp")) {
    mark.value ??= row.key;
    viewport.goTo(viewport.cursor + (key === "ArrowDown" ? 1 : -1));
  } else if (row && key === "Enter" && !repeat) {
    activate(row, viewport.cursor);
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    side.value = key === "ArrowLeft" ? "old" : "new";
  } else {
    mark.value = key === "Shift" ? mark.peek() : null;
    return;
  }
  event.preventDefault();
}
