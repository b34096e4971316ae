/** Changes the working tree's files from one tree to another, and leaves the index alone. */

import { rm, rmdir } from "node:fs/promises";
import { join, posix } from "node:path";
import * as Effect from "effect/Effect";
import { CheckpointFailed } from "../../services/Checkpoints.ts";
import { Git, type Repository } from "../../services/Git.ts";
import { holdsSecrets } from "../../src/domain/checkpoint/secrets.ts";
import type { ChangedFile } from "../../src/domain/review/diff.ts";
import { isUnder, parseChangedFiles } from "../../src/domain/review/gitOutput.ts";
import { diskAdvice } from "../../src/domain/text/diskAdvice.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { foldersOf } from "../../src/domain/workspace/names.ts";
import { differencesFrom, findHiddenEdit, ignoredBy, unsavedAt } from "./unsaved.ts";

async function remove(root: string, path: string): Promise<void> {
  await rm(join(root, path), { force: true });
  for (const folder of foldersOf(path).reverse()) {
    // Only an empty one goes.
    await rmdir(join(root, folder)).catch(() => undefined);
  }
}

function onDisk<Value>(work: () => Promise<Value>): Effect.Effect<Value, CheckpointFailed> {
  return Effect.tryPromise({
    try: work,
    catch: (cause) =>
      new CheckpointFailed({
        message: `Cannot change the files (${reasonOf(cause)}). ${diskAdvice(cause)}`,
      }),
  });
}

function wouldOverwrite(path: string): CheckpointFailed {
  const message = `That would overwrite ${oneLine(path, 200)}, which no checkpoint has as it is now. Move it away, then try again.`;
  return new CheckpointFailed({ message });
}

/** Spares a file that `wanted` ignores, or that is ignored now and already right. It fails if one would be lost. */
const safeChanges = Effect.fnUntraced(function* (
  repository: Repository,
  wanted: string,
  changes: ReadonlyArray<ChangedFile>,
) {
  const deleted = changes.filter(({ status }) => status === "deleted").map(({ path }) => path);
  const changesRules = changes.some(({ path }) => posix.basename(path) === ".gitignore");
  const spared = changesRules ? yield* ignoredBy(repository, wanted, deleted) : new Set<string>();
  const removed = new Set(deleted.filter((path) => !spared.has(path)));

  const occupied: ChangedFile[] = [];
  for (const file of changes.filter(({ status }) => status === "added")) {
    const unsaved = yield* onDisk(() => unsavedAt(repository.root, file.path, removed));
    if (unsaved === file.path) {
      occupied.push(file);
      spared.add(file.path);
    } else if (unsaved !== undefined) {
      return yield* wouldOverwrite(unsaved);
    }
  }

  const safe = changes.filter(({ path }) => !spared.has(path));
  const [different] = yield* differencesFrom(repository, occupied, "new");
  const unsaved = different?.path ?? (yield* findHiddenEdit(repository, safe));
  return unsaved === undefined ? safe : yield* wouldOverwrite(unsaved);
});

/** `present` must be a checkpoint that was just taken. Gives the paths that were written or removed. */
export const putBack = Effect.fnUntraced(function* (
  repository: Repository,
  present: string,
  wanted: string,
  only: ReadonlyArray<string>,
) {
  const git = yield* Git;
  const raw = yield* git.text(repository, ["diff-tree", "-r", "-z", "--raw", present, wanted]);
  const changes = parseChangedFiles(raw)
    .filter(({ path, kind }) => kind !== "submodule" && !holdsSecrets(path))
    .filter(({ path }) => only.length === 0 || only.some((chosen) => isUnder(path, chosen)));
  const files = yield* safeChanges(repository, wanted, changes);
  const removed = new Set(files.filter(({ status }) => status === "deleted").map(({ path }) => path));

  const index = yield* git.temporaryIndex(repository, "empty");
  yield* git.text(repository, ["read-tree", wanted], { index });
  yield* Effect.forEach(removed, (path) => onDisk(() => remove(repository.root, path)));
  const written = files.filter(({ path }) => !removed.has(path)).map(({ path }) => `${path}\0`);
  // With the user's filters, so that Git LFS gives back a file and not its pointer.
  yield* git.text(repository, ["checkout-index", "--force", "-z", "--stdin"], {
    index,
    stdin: written.join(""),
    mode: "userWithoutHooks",
  });
  return files.map(({ path }) => path);
}, Effect.scoped);
