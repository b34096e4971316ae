/** Each file's lines. They are fetched as the file nears the view, and kept by the two versions' ids. */
import { signal } from "@preact/signals";
import type { ChangedFile, Hunks } from "../../../../domain/review/diff.ts";
import type { DiffLayout } from "../../../../domain/review/view/commands.ts";
import { hasHunks, standIn } from "../../../../domain/review/view/diffRows.ts";
import { lineRows, linesToReveal, type Revealed } from "../../../../domain/review/view/lineRows.ts";
import { type DiffRow, type GapRow, rowKey } from "../../../../domain/review/view/rows.ts";
import { linesOf } from "../../../../domain/text/linesOf.ts";
import { callHost, describeFailure } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import { target } from "../target.ts";

interface Body {
  readonly loading: Promise<void>;
  found?: Hunks;
  failure?: string;
  built?: {
    readonly layout: DiffLayout;
    readonly revealed: Revealed | undefined;
    readonly rows: ReadonlyArray<DiffRow>;
  };
}

const bodies = new Map<string, Body>();
/** By path and old version, so that what was opened stays open while the file is edited. */
const revealedLines = new Map<string, Revealed>();
const arrivals = signal(0);

const keyOf = ({ path, oldBlob, newBlob }: ChangedFile, ignoreWhitespace: boolean) =>
  [path, oldBlob, newBlob, ignoreWhitespace].join("\0");
const oldKeyOf = ({ path, oldBlob }: ChangedFile) => `${path}\0${oldBlob}`;

export function loadBody(file: ChangedFile, ignoreWhitespace: boolean): Promise<void> {
  const key = keyOf(file, ignoreWhitespace);
  const known = bodies.get(key);
  if (!hasHunks(file) || known) {
    return known?.loading ?? Promise.resolve();
  }

  const { oldBlob, newBlob } = file;
  const input = {
    ...(oldBlob && { oldBlob }),
    ...(newBlob && { newBlob }),
    ignoreWhitespace,
    ...target.peek(),
  };
  const body: Body = {
    loading: callHost("review hunks", input)
      .then(
        (found) => Object.assign(body, { found }),
        (failure) => Object.assign(body, { failure: describeFailure(failure) }),
      )
      .then(() => void arrivals.value++),
  };
  bodies.set(key, body);
  return body.loading;
}

export function retryFailedBodies(): void {
  for (const [key, { failure }] of bodies) {
    if (failure !== undefined) {
      bodies.delete(key);
    }
  }
  arrivals.value++;
}

/** Forgets the bodies of every other file and version. */
export function keepBodies(files: ReadonlyArray<ChangedFile>, ignoreWhitespace: boolean): void {
  const kept = new Set(files.flatMap((file) => [keyOf(file, ignoreWhitespace), oldKeyOf(file)]));
  for (const held of [bodies, revealedLines]) {
    for (const key of [...held.keys()].filter((other) => !kept.has(other))) {
      held.delete(key);
    }
  }
}

export async function reveal(gap: GapRow): Promise<void> {
  const key = oldKeyOf(gap.file);
  let lines = revealedLines.get(key)?.lines;
  if (lines === undefined) {
    const content = await callHost("review blob", { blob: gap.file.oldBlob ?? "", ...target.peek() });
    if (content.kind !== "text") {
      throw new Error(t("This file is too large to show whole. Open it in your editor."));
    }
    lines = linesOf(content.text);
  }
  const numbers = new Set([...(revealedLines.get(key)?.numbers ?? []), ...linesToReveal(gap, lines.length)]);
  revealedLines.set(key, { lines, numbers });
  arrivals.value++;
}

function build(
  file: ChangedFile,
  { hunks, leftOut }: Hunks,
  layout: DiffLayout,
  revealed: Revealed | undefined,
) {
  const { path } = file;
  const rows: DiffRow[] = lineRows(file, hunks, layout, { revealed, isWhole: leftOut === null });
  if (leftOut !== null) {
    rows.push({ kind: "left-out", key: rowKey(path, "left-out"), path, file, message: leftOut });
  }
  return rows.length > 0 ? rows : [standIn(file, "no-lines")];
}

/** Whatever calls this is worked out again when a body arrives. */
export function bodyRows(
  file: ChangedFile,
  ignoreWhitespace: boolean,
  layout: DiffLayout,
): ReadonlyArray<DiffRow> {
  void arrivals.value;
  const { path } = file;
  const body = bodies.get(keyOf(file, ignoreWhitespace));
  if (body?.failure !== undefined) {
    return [{ kind: "failed", key: rowKey(path, "failed"), path, file, message: body.failure }];
  }
  if (body?.found === undefined) {
    return [standIn(file, "pending")];
  }

  const revealed = revealedLines.get(oldKeyOf(file));
  if (body.built?.layout !== layout || body.built.revealed !== revealed) {
    body.built = { layout, revealed, rows: build(file, body.found, layout, revealed) };
  }
  return body.built.rows;
}
