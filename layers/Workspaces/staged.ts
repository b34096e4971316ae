/** The index's part in archiving and updating. Paths are bytes here, since one need not be UTF-8. */
import { copyFile, mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { Git } from "../../services/Git.ts";
import { limits } from "../../src/domain/limits.ts";
import { SNAPSHOT_AUTHOR } from "../../src/domain/project/snapshotAuthor.ts";
import { blobOf, indexInfo, parseStaged } from "../../src/domain/project/stagedEntries.ts";
import { onDisk, refusal } from "./disk.ts";
import type { GitIn } from "./repository.ts";

export function stagedIn(git: GitIn, head: string, index?: string) {
  const words = ["diff-index", "--cached", "-z", "--raw", "--ita-invisible-in-index", head, "--"];
  return Effect.map(git.text(words, { index, encoding: "latin1" }), parseStaged);
}

/** What was staged when git made this stash. */
export function stagedInStash(git: GitIn, stash: string) {
  const words = ["diff-tree", "-r", "-z", "--raw", `${stash}^1`, `${stash}^2`];
  return Effect.map(git.text(words, { encoding: "latin1" }), parseStaged);
}

export const stage = Effect.fnUntraced(function* (
  git: GitIn,
  entries: ReadonlyArray<string>,
  index?: string,
) {
  if (entries.length > 0) {
    const options = { index, stdin: indexInfo(entries), encoding: "latin1" } as const;
    yield* git.text(["update-index", "-z", "--index-info"], options);
  }
});

/** Commits a copy of an index, with each secret as `head` has it. `withheld` is how those were staged. */
export const commitIndex = Effect.fnUntraced(function* (
  git: GitIn,
  head: string,
  original: string,
  isSecret: (path: string) => boolean,
) {
  const index = yield* (yield* Git).temporaryIndex(git.repository, "empty");
  yield* onDisk(() => copyFile(original, index));
  const secrets = (yield* stagedIn(git, head, index)).filter(
    ({ path, isDeleted }) => !isDeleted && isSecret(Buffer.from(path, "latin1").toString()),
  );
  const committed = secrets.map((secret) => secret.committed);
  yield* stage(git, committed, index);

  const tree = yield* git.text(["write-tree"], { index });
  const staged = yield* git.text(["commit-tree", "--no-gpg-sign", "-m", "Staged", "-p", head, tree], {
    variables: SNAPSHOT_AUTHOR,
  });
  return { staged, withheld: secrets.map((secret) => secret.staged) };
}, Effect.scoped);

/** No ref holds these blobs, so git may collect them while the workspace is archived. */
export const copyOut = Effect.fnUntraced(function* (
  git: GitIn,
  withheld: ReadonlyArray<string>,
  folder: string,
) {
  for (const blob of withheld.filter((entry) => !entry.startsWith("160000")).map(blobOf)) {
    const options = { encoding: "latin1", kept: limits.archivedFileBytes } as const;
    const { code, stdout, isCut } = yield* git.run(["cat-file", "blob", blob], options);
    if (code !== 0 || isCut) {
      return yield* refusal("A staged .env or copied file could not be saved. Unstage it, then archive.");
    }
    yield* onDisk(async () => {
      await mkdir(folder, { recursive: true });
      await writeFile(join(folder, blob), stdout, { encoding: "latin1", mode: 0o600 });
    });
  }
});

/** Gives those of `withheld` that git has again. */
export const copyIn = Effect.fnUntraced(function* (
  git: GitIn,
  withheld: ReadonlyArray<string>,
  folder: string,
) {
  const blobs = yield* onDisk(() => readdir(folder).catch((): string[] => []));
  for (const blob of blobs) {
    yield* git.text(["hash-object", "-w", "--no-filters", "--", join(folder, blob)]);
  }
  return withheld.filter((entry) => blobs.includes(blobOf(entry)));
});
