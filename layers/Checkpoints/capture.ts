/** Turns a working tree into a commit, within the limits and without secrets. */
import { randomUUID } from "node:crypto";
import { realpath } from "node:fs/promises";
import * as Effect from "effect/Effect";
import { CheckpointFailed } from "../../services/Checkpoints.ts";
import { Git, type Repository, type SnapshotRequest } from "../../services/Git.ts";
import { Home } from "../../services/Home.ts";
import { holdsSecrets } from "../../src/domain/checkpoint/secrets.ts";
import { limits } from "../../src/domain/limits.ts";
import { isInside } from "../../src/domain/workspace/workspace.ts";

const IN_HOME = "This repository holds your whole home folder. Run `git init` in the project's own folder.";

/** Two checkpoints of the same files in one second must differ. */
function uniqueMessage(): string {
  return `Ember checkpoint ${randomUUID()}`;
}

const snapshot = Effect.fnUntraced(function* (repository: Repository, more: Partial<SnapshotRequest>) {
  const { userHome } = yield* Home;
  const realHome = yield* Effect.promise(() => realpath(userHome).catch(() => userHome));
  if (isInside(realHome, repository.root)) {
    return yield* new CheckpointFailed({ message: IN_HOME });
  }

  return yield* (yield* Git).snapshot(repository, {
    message: uniqueMessage(),
    seconds: limits.checkpointSeconds,
    leavesOut: holdsSecrets,
    mostUntracked: limits.checkpointNewFiles,
    largestFileBytes: limits.checkpointFileBytes,
    ...more,
  });
});

/** HEAD's tree, which before the first commit is the empty one. */
export const committedTree = Effect.fnUntraced(function* (repository: Repository, head: string | null) {
  return head ?? (yield* (yield* Git).text(repository, ["hash-object", "-t", "tree", "--stdin"]));
});

/** For a diff, which must show an edit to a tracked `.env*`, since a commit would take it. */
export function look(repository: Repository) {
  return snapshot(repository, {});
}

/** As `look`, with each tracked or staged `.env*` as HEAD has it. */
export function capture(repository: Repository, parent?: string) {
  return snapshot(repository, {
    parents: parent === undefined ? undefined : [parent],
    withholds: holdsSecrets,
  });
}
