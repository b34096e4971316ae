/** The diff that is on show, and the reader's place in it. */
import { computed, signal } from "@preact/signals";
import type { ChangedFile, DiffSource, Side } from "../../../../domain/review/diff.ts";
import { diffRows, isGenerated } from "../../../../domain/review/view/diffRows.ts";
import type { DiffRow } from "../../../../domain/review/view/rows.ts";
import { inTreeOrder } from "../../../../domain/review/view/tree.ts";
import { guessHeight, LINE_HEIGHT } from "../../../kit/code/CodeText.tsx";
import { callHost } from "../../../state/commands.ts";
import { Viewport } from "../code/Viewport.ts";
import { lineDrafts } from "../drafts.ts";
import { Query } from "../Query.ts";
import { perCheckout, rememberedSwitch, review, root } from "../state.ts";
import { target } from "../target.ts";
import { bodyRows, keepBodies, loadBody } from "./bodies.ts";

export const HEADER_HEIGHT = 36;
const GUTTER_WIDTH = { unified: 124, split: 76 };
const HEIGHTS = {
  file: HEADER_HEIGHT,
  elsewhere: HEADER_HEIGHT,
  gap: 28,
  thread: 120,
  draft: 140,
  binary: 80,
};

export interface Source {
  readonly source: DiffSource;
  readonly at?: string;
}

export const source = perCheckout(() => signal<Source>({ source: "branch" }));
export const isSplit = rememberedSwitch("split");
export const hidesWhitespace = rememberedSwitch("hideWhitespace");

/** A file that has not been fetched takes about the room that it will need, so that the scrollbar is true. */
export function pendingHeight({ additions, deletions }: ChangedFile): number {
  return LINE_HEIGHT * (additions + deletions + 6);
}

function guess(row: DiffRow, width: number): number {
  if (row.kind === "line") {
    return guessHeight(
      row.text ?? "",
      isSplit.peek() ? width / 2 - GUTTER_WIDTH.split : width - GUTTER_WIDTH.unified,
    );
  }
  return row.kind === "pending" ? pendingHeight(row.file) : (HEIGHTS[row.kind as keyof typeof HEIGHTS] ?? 44);
}

function newReading() {
  return {
    viewport: new Viewport<DiffRow>(guess),
    folded: signal<ReadonlyMap<string, boolean>>(new Map()),
    /** The key of the row at which a choice of several lines began. */
    mark: signal<string | null>(null),
    /** Side by side, the half that the keyboard is in. */
    side: signal<Side>("new"),
  };
}

const readings = new Map<string, ReturnType<typeof newReading>>();
const subject = computed(() => [root.value, source().value.source, source().value.at].join("\n"));

export const reading = computed(() => {
  const found = readings.get(subject.value) ?? newReading();
  readings.set(subject.value, found);
  return found;
});

async function ask() {
  const { viewport } = reading.peek();
  const ignoreWhitespace = hidesWhitespace.peek();
  const found = await callHost("review changes", { ...source().peek(), ...target.peek() });
  const files = inTreeOrder(found.files);

  // The files in view come with the list, so that an edit never blanks what is being read.
  const inView = new Set(viewport.rows.slice(...viewport.drawn).map(({ path }) => path));
  await Promise.all(
    files.filter(({ path }) => inView.has(path)).map((file) => loadBody(file, ignoreWhitespace)),
  );
  return { ...found, files, ignoreWhitespace };
}

export const changes = new Query(() => {
  const state = review.value;
  if (state === null) {
    return null;
  }
  const turn = state.checkpoints.find(({ kind }) => kind === "turn");
  const places = state.threads.map(({ id, line, isOutdated }) => [id, line, isOutdated]);
  const version = JSON.stringify([state.revision, turn?.id, turn?.endCommit, places, hidesWhitespace.value]);
  return { subject: subject.value, version, ask };
});

changes.answer.subscribe((found) => found && keepBodies(found.files, found.ignoreWhitespace));

/** As text, so that news of anything else leaves the rows alone. */
const threadsText = computed(() => JSON.stringify(review.value?.threads));
const threads = computed(() => (threadsText.value && review.peek()?.threads) || []);

export const rows = computed<ReadonlyArray<DiffRow>>(() => {
  const { files = [], placements = [], ignoreWhitespace = false } = changes.answer.value ?? {};
  return diffRows({
    files,
    comments: {
      threads: threads.value,
      placements: new Map(placements.map((placement) => [placement.thread, placement])),
      drafts: lineDrafts.value,
    },
    isFolded: (file, hasOpenComments) =>
      reading.value.folded.value.get(file.path) ?? (isGenerated(file) && !hasOpenComments),
    bodyOf: (file) => bodyRows(file, ignoreWhitespace, isSplit.value ? "split" : "unified"),
  });
});
