/** Squares a journal with what has happened since its loop stopped. A person may have worked there meanwhile. */
import { readdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import { LoopFiles } from "../../services/LoopFiles.ts";
import { loopPaths } from "../../src/domain/loop/paths.ts";
import type { Ending } from "../../src/domain/loop/run/journal.ts";
import { stateWhileRunning } from "../../src/domain/loop/run/settle.ts";
import { withDoubts } from "../../src/domain/loop/sync/doubts.ts";
import { addBystanders, setAside, sparedPaths, tidy } from "./bystanders.ts";
import { changedAt, onDisk, refusal } from "./disk.ts";
import { guard, inspect } from "./guard.ts";
import type { SliceInHand } from "./SliceInHand.ts";
import { leftBranch } from "./steps/commit.ts";
import { isChangedSince } from "./stoppedAt.ts";

const FILE_TIME_GRAIN_MILLISECONDS = 2000;

const DISCARDED: Ending = { result: "abandoned", summary: "It was discarded.", findings: [] };

/** Commits made after the stop are a person's. Gives the slice's own, if a person's lie on top of them. */
const rebase = Effect.fnUntraced(function* (slice: SliceInHand, head: string, stoppedAt: number) {
  const { checkout } = slice;
  const { base } = slice.journal;
  if (!(yield* checkout.holds(head, base))) {
    yield* slice.run.warn(`History was rewritten after ${slice.id} began, so it goes on from HEAD.`);
    yield* slice.save({ base: head });
    return undefined;
  }

  const lines = yield* checkout.list([
    "rev-list",
    "--reverse",
    "--topo-order",
    "--timestamp",
    `${base}..${head}`,
    "--",
  ]);
  const firstLate = lines.findIndex((line) => Number.parseInt(line, 10) * 1000 > stoppedAt);
  if (firstLate === 0) {
    yield* slice.save({ base: head });
  }
  return firstLate > 0 ? lines.slice(0, firstLate).map((line) => line.split(" ")[1] ?? "") : undefined;
});

const spareLateEdits = Effect.fnUntraced(function* (
  slice: SliceInHand,
  stoppedAt: number,
  isDiscarded: boolean,
) {
  const isSpared = yield* sparedPaths(slice);
  const changes = (yield* slice.checkout.changes()).filter(({ path }) => !isSpared(path));
  const late = yield* Effect.filter(changes, ({ path }) =>
    isChangedSince(slice.checkout.root, path, stoppedAt),
  );
  const staying = late.filter(({ isUntracked }) => isUntracked || isDiscarded);
  yield* addBystanders(
    slice,
    staying.map(({ path }) => path),
    "unknown",
  );
  // The checks would otherwise run on something other than what is committed.
  yield* setAside(
    slice,
    late.filter((change) => !staying.includes(change)),
    "changed after the loop had stopped",
  );
});

const guardLateEdits = Effect.fnUntraced(function* (slice: SliceInHand, stoppedAt: number) {
  const { journal, checkout, run } = slice;
  const files = yield* LoopFiles;
  yield* files.restoreState(checkout.root, stateWhileRunning(journal, run.facts.root));
  const late = yield* Effect.filter(Object.keys(journal.guarded), (path) =>
    path === loopPaths.state ? Effect.succeed(true) : isChangedSince(checkout.root, path, stoppedAt),
  );
  // A PRD that a person has edited since is not put back, and may hold the agent's ticks too.
  const before = withDoubts(journal.before, (yield* files.preview(checkout.root)).state);
  yield* files.restoreState(checkout.root, stateWhileRunning({ ...journal, before }, run.facts.root));
  yield* slice.save({ before, guarded: yield* guard(slice, late) });
});

/** A file is written beside its place, as `<name>.<number>`, and then renamed. A kill can fall between the two. */
const removeHalfWritten = Effect.fnUntraced(function* (
  { journal, checkout, run }: SliceInHand,
  stoppedAt: number,
) {
  const since = Date.parse(journal.completedAt ?? "") - FILE_TIME_GRAIN_MILLISECONDS;
  const written = [loopPaths.memory, loopPaths.progress, loopPaths.state, ...journal.tampered];
  for (const file of new Set(
    [checkout.root, run.facts.root].flatMap((root) => written.map((path) => join(root, path))),
  )) {
    const prefix = `${basename(file)}.`;
    const names = yield* Effect.promise(() => readdir(dirname(file)).catch((): string[] => []));
    for (const name of names.filter(
      (each) => each.startsWith(prefix) && /^\d{4,}$/.test(each.slice(prefix.length)),
    )) {
      const time = (yield* changedAt(join(dirname(file), name))) ?? 0;
      if (time >= since && time <= stoppedAt) {
        yield* onDisk(() => rm(join(dirname(file), name), { force: true }));
      }
    }
  }
});

/** `stoppedAt` is the last moment at which the loop, or anything that it started, may have written. */
export const recover = Effect.fnUntraced(function* (
  slice: SliceInHand,
  stoppedAt: number,
  isDiscarded: boolean,
) {
  const { checkout, id } = slice;
  const { step, branch, commit } = slice.journal;
  const head = yield* checkout.head();
  if (head.branch !== branch) {
    return yield* leftBranch(slice);
  }
  // Its ending is settled, and may be half written.
  if (step === "revert" || step === "record") {
    return yield* removeHalfWritten(slice, stoppedAt);
  }

  const isCommitted = commit !== null;
  const buried =
    step === "preflight" || isCommitted ? undefined : yield* rebase(slice, head.commit, stoppedAt);
  if (!isDiscarded && buried !== undefined) {
    return yield* refusal(
      `There are new commits on top of the unfinished work of ${id}, so it cannot be judged alone. \`ember resume --discard\` reverts only its own.`,
    );
  }
  if (!isDiscarded && isCommitted && !(yield* checkout.holds(head.commit, commit))) {
    return yield* refusal(`The commit of ${id} is no longer on this branch. Run \`ember resume --discard\`.`);
  }

  yield* guardLateEdits(slice, stoppedAt);
  yield* spareLateEdits(slice, stoppedAt, isDiscarded);
  if (step === "preflight" || step === "checks") {
    yield* tidy(slice, "checks");
  }
  if (!isDiscarded) {
    return;
  }

  yield* slice.save({ ending: DISCARDED });
  yield* inspect(slice);
  if (buried !== undefined) {
    const isSpared = yield* sparedPaths(slice);
    yield* setAside(
      slice,
      (yield* checkout.changes()).filter(({ path }) => !isSpared(path)),
      `was unfinished work of ${id}`,
    );
    return yield* slice.save({ step: "revert", commits: buried, commit: buried.at(-1) ?? null });
  }
  yield* slice.save({ step: step === "work" || step === "commit" ? "commit" : "revert" });
});
