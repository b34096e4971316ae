/** No slice may change the terms that it is judged by: the config, the state, or a PRD's criteria. */
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import writeFileAtomic from "write-file-atomic";
import { LoopFiles } from "../../services/LoopFiles.ts";
import { loopPaths } from "../../src/domain/loop/paths.ts";
import type { Journal } from "../../src/domain/loop/run/journal.ts";
import { failure } from "../../src/domain/loop/run/settle.ts";
import { someOf } from "../../src/domain/workspace/names.ts";
import { onDisk } from "./disk.ts";
import type { JournalStore } from "./JournalStore.ts";
import type { SliceInHand } from "./SliceInHand.ts";

function bytesOf(root: string, path: string): Effect.Effect<Buffer | undefined> {
  return Effect.promise(() => readFile(join(root, path)).catch(() => undefined));
}

/** Takes these files, by default all, as they now are for what they must stay. */
export const guard = Effect.fnUntraced(function* (slice: SliceInHand, only?: ReadonlyArray<string>) {
  const fingerprints = yield* (yield* LoopFiles).fingerprints(slice.checkout.root);
  const guarded = { ...slice.journal.guarded };
  for (const path of only ?? Object.keys(fingerprints)) {
    const fingerprint = fingerprints[path];
    // The journal has the state already.
    const bytes = path === loopPaths.state ? undefined : yield* bytesOf(slice.checkout.root, path);
    if (fingerprint === undefined) {
      delete guarded[path];
    } else {
      guarded[path] = { fingerprint, base64: bytes?.toString("base64") ?? "" };
    }
  }
  return guarded;
});

/** A PRD that is new is nobody's terms yet, and `plan` may add one at any time. */
export const tamperedPaths = Effect.fnUntraced(function* (root: string, { guarded }: Journal) {
  const fingerprints = yield* (yield* LoopFiles).fingerprints(root);
  return Object.entries(guarded).flatMap(([path, { fingerprint }]) =>
    fingerprints[path] === fingerprint ? [] : [path],
  );
});

function originalOf({ guarded }: Journal, path: string): Buffer {
  return Buffer.from(guarded[path]?.base64 ?? "", "base64");
}

/** Those, and the PRDs whose prose has changed, which later slices would be given and judged by. */
export const editedPaths = Effect.fnUntraced(function* (root: string, journal: Journal) {
  const prds = Object.keys(journal.guarded).filter((path) => path.startsWith(`${loopPaths.prds}/`));
  const rewritten = yield* Effect.filter(prds, (path) =>
    Effect.map(bytesOf(root, path), (found) => !found?.equals(originalOf(journal, path))),
  );
  return [...new Set([...(yield* tamperedPaths(root, journal)), ...rewritten])];
});

/**
 * Fails the slice if it has tampered, unless it has ended already. An edit to prose is only put back:
 * this slice is judged by the PRD as it was.
 */
export const inspect = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { checkout, journal } = slice;
  const edited = yield* editedPaths(checkout.root, journal);
  if (edited.length === 0) {
    return;
  }

  const tampered = yield* tamperedPaths(checkout.root, journal);
  const summary = `It changed ${someOf(tampered)}, which no slice may change.`;
  const findings = [`${summary} Leave ${loopPaths.folder}/ and ${loopPaths.prds}/ as they are.`];
  const ending = tampered.length > 0 ? failure(journal, summary, findings) : null;
  yield* slice.save({ tampered: edited, ending: journal.ending ?? ending });
});

/**
 * Puts one file back, and gives what to warn of. The edit may have been a person's, so it is kept. The
 * state is left to whoever writes the slice's result.
 */
export const restore = Effect.fnUntraced(function* (
  root: string,
  journal: Journal,
  store: JournalStore,
  path: string,
) {
  const { runId, sliceId, guarded } = journal;
  const original = originalOf(journal, path);
  const found = yield* bytesOf(root, path);
  if (path === loopPaths.state || guarded[path] === undefined || found?.equals(original)) {
    return [];
  }

  const copy = found && (yield* store.keepCopy(`${runId}-${sliceId}`, path, found));
  yield* onDisk(async () => {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFileAtomic(join(root, path), original);
  });
  return [`${path} changed during ${sliceId}, and was put back.${copy ? ` The changed one is ${copy}` : ""}`];
});

export const putBack = Effect.fnUntraced(function* ({ journal, run, checkout }: SliceInHand) {
  for (const path of journal.tampered) {
    const warnings = yield* restore(checkout.root, journal, run.facts.store, path);
    yield* Effect.forEach(warnings, (warning) => run.warn(warning));
  }
});
