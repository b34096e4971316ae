/** No slice may change the terms that it is judged by: the config, the state, or a PRD's criteria. */
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import writeFileAtomic from "write-file-atomic";
import { LoopFiles } from "../../services/LoopFiles.ts";
import { loopPaths } from "../../src/domain/loop/paths.ts";
import { failure } from "../../src/domain/loop/run/settle.ts";
import { someOf } from "../../src/domain/workspace/names.ts";
import { onDisk } from "./disk.ts";
import type { SliceInHand } from "./SliceInHand.ts";

function bytesOf({ checkout }: SliceInHand, path: string): Effect.Effect<Buffer | undefined> {
  return Effect.promise(() => readFile(join(checkout.root, path)).catch(() => undefined));
}

/** Takes these files, by default all, as they now are for what they must stay. */
export const guard = Effect.fnUntraced(function* (slice: SliceInHand, only?: ReadonlyArray<string>) {
  const fingerprints = yield* (yield* LoopFiles).fingerprints(slice.checkout.root);
  const guarded = { ...slice.journal.guarded };
  for (const path of only ?? Object.keys(fingerprints)) {
    const fingerprint = fingerprints[path];
    // The journal has the state already.
    const bytes = path === loopPaths.state ? undefined : yield* bytesOf(slice, path);
    if (fingerprint === undefined) {
      delete guarded[path];
    } else {
      guarded[path] = { fingerprint, base64: bytes?.toString("base64") ?? "" };
    }
  }
  return guarded;
});

/** A PRD that is new is nobody's terms yet, and `plan` may add one at any time. */
export const tamperedPaths = Effect.fnUntraced(function* ({ journal, checkout }: SliceInHand) {
  const fingerprints = yield* (yield* LoopFiles).fingerprints(checkout.root);
  return Object.entries(journal.guarded).flatMap(([path, { fingerprint }]) =>
    fingerprints[path] === fingerprint ? [] : [path],
  );
});

/** Fails the slice if it has tampered, unless it has ended already. */
export const inspect = Effect.fnUntraced(function* (slice: SliceInHand) {
  const tampered = yield* tamperedPaths(slice);
  if (tampered.length > 0) {
    const summary = `It changed ${someOf(tampered)}, which no slice may change.`;
    const findings = [`${summary} Leave ${loopPaths.folder}/ and ${loopPaths.prds}/ as they are.`];
    yield* slice.save({
      tampered,
      ending: slice.journal.ending ?? failure(slice.journal, summary, findings),
    });
  }
});

/** The edit may have been a person's, so it is kept. The state is rewritten with the slice's result. */
export const putBack = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { journal, run, checkout } = slice;
  for (const path of journal.tampered.filter((tampered) => tampered !== loopPaths.state)) {
    const original = Buffer.from(journal.guarded[path]?.base64 ?? "", "base64");
    const found = yield* bytesOf(slice, path);
    if (journal.guarded[path] === undefined || found?.equals(original)) {
      continue;
    }

    const copy = found && (yield* run.facts.store.keepCopy(`${journal.runId}-${slice.id}`, path, found));
    yield* onDisk(async () => {
      await mkdir(dirname(join(checkout.root, path)), { recursive: true });
      await writeFileAtomic(join(checkout.root, path), original);
    });
    yield* run.warn(
      `${path} changed during ${slice.id}, and was put back.${copy ? ` The changed one is ${copy}` : ""}`,
    );
  }
});
