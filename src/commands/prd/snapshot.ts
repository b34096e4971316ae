/** Where a checkout's loop stands. Nothing here writes, so it is safe beside a running loop. */
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { Git } from "../../../services/Git.ts";
import { LoopFiles } from "../../../services/LoopFiles.ts";
import { LoopRuns } from "../../../services/LoopRuns.ts";
import { checksOf, defaultConfig } from "../../domain/loop/config.ts";
import { isOwnPath } from "../../domain/loop/paths.ts";
import { isLive, type LoopActivity } from "../../domain/loop/run/activity.ts";
import { withRunning } from "../../domain/loop/run/settle.ts";
import { attemptsOf, type LoopSnapshot, type Work, type WorkDiff } from "../../domain/loop/snapshot.ts";
import { statusOf } from "../../domain/loop/status.ts";
import { filesIn } from "../../domain/loop/workFiles.ts";
import { readSightings } from "./whereabouts.ts";

/** The activity is one small file. The PRDs, the state and the working tree cost more to read. */
const ACTIVITY_MILLISECONDS = 250;
export const REREAD_MILLISECONDS = 2000;

/** More would not fit on a command line everywhere. */
const MOST_NAMED_PATHS = 100;
const COMMIT = /^[0-9a-f]{7,64}\^?$/;

export const readStatus = Effect.fnUntraced(function* (root: string) {
  const files = yield* LoopFiles;
  const isRunning = yield* (yield* LoopRuns).isRunning(root);
  const activity = yield* (yield* LoopRuns).activity(root);
  const { state: stored, ...found } = yield* files.preview(root);
  // A slice in a workspace is marked as running only in the state there.
  const inHand = isRunning && isLive(activity) ? (activity?.slices ?? []) : [];
  const state = withRunning(
    stored,
    inHand.filter(({ workspace }) => workspace !== null).map(({ id }) => id),
  );
  const { config, ...said } = yield* files.readConfig(root).pipe(
    Effect.map((read) => ({ ...read, faults: [] })),
    Effect.catch(({ message }) => Effect.succeed({ config: defaultConfig, faults: [message], warnings: [] })),
  );
  const faults = [...said.faults, ...found.faults];
  const warnings = [...said.warnings, ...found.warnings];
  const status = statusOf(root, { state, faults, warnings }, isRunning, yield* readSightings(root, state));
  return { state, config, status, activity };
});

export const readSnapshot = Effect.fnUntraced(function* (root: string) {
  const { state, config, status, activity } = yield* readStatus(root);
  const { maxAfkSlices, maxHours, maxSpendUsd } = config.loop;
  const caps = { slices: maxAfkSlices, hours: maxHours, spendUsd: maxSpendUsd };
  return {
    ...status,
    checks: checksOf(config),
    caps,
    history: attemptsOf(state),
    activity,
  } satisfies LoopSnapshot;
});

/** When this changes, the state has most likely changed too. */
function stageOf(activity: LoopActivity | null): string {
  return [activity?.runId, activity?.state, activity?.slices.map(({ id, step }) => `${id} ${step}`)].join();
}

/** Each snapshot after `first` that differs from the one before. */
export function followLoop(
  first: LoopSnapshot,
): Stream.Stream<LoopSnapshot, never, Git | LoopFiles | LoopRuns> {
  const next = Effect.fnUntraced(function* ({ known, waited }: { known: LoopSnapshot; waited: number }) {
    const pause = isLive(known.activity) ? ACTIVITY_MILLISECONDS : REREAD_MILLISECONDS / 4;
    yield* Effect.sleep(pause);
    const activity = yield* (yield* LoopRuns).activity(known.root);
    const isDue = stageOf(activity) !== stageOf(known.activity) || waited + pause >= REREAD_MILLISECONDS;
    // A file that is half saved must not end the watch, or hide what was known.
    const snapshot: LoopSnapshot = isDue
      ? yield* Effect.catch(readSnapshot(known.root), ({ message }) =>
          Effect.succeed({ ...known, activity, faults: [message] }),
        )
      : { ...known, activity };
    const isNew = isDue
      ? JSON.stringify(snapshot) !== JSON.stringify(known)
      : activity?.updatedAt !== known.activity?.updatedAt;
    return [isNew ? [snapshot] : [], { known: snapshot, waited: isDue ? 0 : waited + pause }] as const;
  });
  return Stream.flattenIterable(Stream.unfold({ known: first, waited: 0 }, next));
}

const diffOf = Effect.fnUntraced(function* ({ root, base, commit }: Work) {
  const git = yield* Git;
  const repository = yield* git.find(root);
  if (repository === undefined || !COMMIT.test(base) || !COMMIT.test(commit ?? base)) {
    return { text: "", leftOut: "Its commits cannot be found." };
  }
  if (commit !== null) {
    return yield* git.diff(repository, { against: `${base}..${commit}`, paths: [] });
  }

  // Each untracked file costs a process, and uncommitted PRDs are no part of the work.
  const tracked = yield* git.text(repository, ["diff", "--name-only", "--no-renames", "-z", base, "--"]);
  const untracked = yield* git.text(repository, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const changed = `${tracked}\0${untracked}`.split("\0").filter((path) => path !== "" && !isOwnPath(path));
  const paths = changed.length > MOST_NAMED_PATHS ? [] : changed.map((path) => join(repository.root, path));
  return changed.length === 0
    ? { text: "", leftOut: null }
    : yield* git.diff(repository, { against: base, paths });
});

export function readWork(work: Work): Effect.Effect<WorkDiff, never, Git> {
  return diffOf(work).pipe(
    Effect.map(({ text, leftOut }) => ({
      files: filesIn(text).filter(({ path }) => !isOwnPath(path)),
      note: leftOut,
    })),
    Effect.catch(({ message }) => Effect.succeed({ files: [], note: message })),
  );
}
