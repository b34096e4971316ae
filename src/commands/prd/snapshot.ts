/** Where a checkout's loop stands. Nothing here writes, so it is safe beside a running loop. */
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { Git } from "../../../services/Git.ts";
import { LoopFiles } from "../../../services/LoopFiles.ts";
import { LoopRuns } from "../../../services/LoopRuns.ts";
import { isOwnPath } from "../../domain/loop/paths.ts";
import {
  attemptsOf,
  filesIn,
  type LoopSnapshot,
  type Work,
  type WorkDiff,
} from "../../domain/loop/snapshot.ts";
import { statusOf } from "../../domain/loop/status.ts";

/** More would not fit on a command line everywhere. */
const MOST_NAMED_PATHS = 100;
const COMMIT = /^[0-9a-f]{7,64}\^?$/;

export const readStatus = Effect.fnUntraced(function* (root: string) {
  const files = yield* LoopFiles;
  const isRunning = yield* (yield* LoopRuns).isRunning(root);
  const { state, ...found } = yield* files.preview(root);
  const config = yield* files.readConfig(root).pipe(
    Effect.map(({ warnings }) => ({ faults: [], warnings })),
    Effect.catch(({ message }) => Effect.succeed({ faults: [message], warnings: [] })),
  );
  const faults = [...config.faults, ...found.faults];
  const warnings = [...config.warnings, ...found.warnings];
  return { state, status: statusOf(root, { state, faults, warnings }, isRunning) };
});

export const readSnapshot = Effect.fnUntraced(function* (root: string) {
  const { state, status } = yield* readStatus(root);
  const activity = yield* (yield* LoopRuns).activity(root);
  return { ...status, history: attemptsOf(state), activity } satisfies LoopSnapshot;
});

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
