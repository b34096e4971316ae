/**
 * What changes while no agent is at work is a check's doing or a person's, and no part of the slice. A new
 * file stays where it is and out of the commit. An edit of a tracked file is kept under a ref, and undone.
 */
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { isOwnPath } from "../../src/domain/loop/paths.ts";
import { among, type Change } from "../../src/domain/loop/run/changes.ts";
import { someOf } from "../../src/domain/workspace/names.ts";
import { changedAt } from "./disk.ts";
import type { SliceInHand } from "./SliceInHand.ts";

/** Whether a path must be left alone: never committed by the loop, and never reverted on disk. */
export const sparedPaths = Effect.fnUntraced(function* ({ journal, checkout }: SliceInHand) {
  const untouched = yield* Effect.filter(journal.bystanders, (bystander) =>
    bystander.changedAt === null
      ? Effect.succeed(true)
      : Effect.map(changedAt(join(checkout.root, bystander.path)), (time) => time === bystander.changedAt),
  );
  const isSpared = among([...journal.surroundings.ignored, ...untouched.map(({ path }) => path)]);
  // With a final slash, it is another repository inside this one.
  return (path: string): boolean => isOwnPath(path) || path.endsWith("/") || isSpared(path);
});

export const addBystanders = Effect.fnUntraced(function* (
  slice: SliceInHand,
  paths: ReadonlyArray<string>,
  author: "checks" | "unknown",
) {
  if (paths.length === 0) {
    return;
  }
  const added = yield* Effect.forEach(paths, (path) =>
    Effect.map(changedAt(join(slice.checkout.root, path)), (time) => ({
      path,
      changedAt: author === "checks" ? null : (time ?? null),
    })),
  );
  const isAdded = among(paths);
  yield* slice.save({
    bystanders: [...slice.journal.bystanders.filter(({ path }) => !isAdded(path)), ...added],
  });
});

export const setAside = Effect.fnUntraced(function* (
  slice: SliceInHand,
  changes: ReadonlyArray<Change>,
  why: string,
) {
  const paths = [...new Set(changes.map(({ path }) => path))];
  if (paths.length === 0) {
    return;
  }

  const { checkout } = slice;
  const ref = yield* checkout.keep(
    yield* checkout.snapshot(paths, `Edits beside ${slice.id}`),
    `${slice.id}-aside`,
  );
  // Git restores only a path that it knows.
  yield* checkout.stage(paths);
  const known = new Set((yield* checkout.changes()).map(({ path }) => path));
  yield* checkout.restore(
    "HEAD",
    paths.filter((path) => known.has(path)),
  );
  yield* slice.run.warn(
    `${someOf(paths)} ${why}, and that was set aside. To get it back: git cherry-pick --no-commit ${ref}`,
  );
});

/** Leaves the tracked files as they are committed. */
export const tidy = Effect.fnUntraced(function* (slice: SliceInHand, author: "checks" | "unknown") {
  const isSpared = yield* sparedPaths(slice);
  const changes = (yield* slice.checkout.changes()).filter(({ path }) => !isSpared(path));
  const made = changes.filter(({ isUntracked }) => isUntracked).map(({ path }) => path);

  yield* addBystanders(slice, made, author);
  if (made.length > 0 && author === "checks") {
    yield* slice.run.warn(
      `The checks left ${someOf(made)}, which the loop will not commit. Add such files to .gitignore.`,
    );
  }
  const why = author === "checks" ? "changed while the checks ran" : "changed outside the slice";
  yield* setAside(
    slice,
    changes.filter(({ isUntracked }) => !isUntracked),
    why,
  );
});
