/** Finds the files that no checkpoint has, and that putting one back must therefore leave alone. */
import { lstat, readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import { Git, type Repository } from "../../services/Git.ts";
import { indexInfo, parseStaged } from "../../src/domain/project/stagedEntries.ts";
import type { ChangedFile } from "../../src/domain/review/diff.ts";
import { foldersOf } from "../../src/domain/workspace/names.ts";

/** A file that writing `path` would destroy, and that is not among `saved`: an ignored one, for example. */
export async function unsavedAt(
  root: string,
  path: string,
  saved: ReadonlySet<string>,
): Promise<string | undefined> {
  for (const place of [...foldersOf(path), path]) {
    const info = await lstat(join(root, place)).catch(() => undefined);
    if (info === undefined) {
      return undefined;
    }
    if (!info.isDirectory()) {
      return saved.has(place) ? undefined : place;
    }
  }
  for (const name of await readdir(join(root, path))) {
    const found = await unsavedAt(root, `${path}/${name}`, saved);
    if (found !== undefined) {
      return found;
    }
  }
  return undefined;
}

/** Those of these files that are not on the disk as that side of the diff has them. */
export const differencesFrom = Effect.fnUntraced(function* (
  repository: Repository,
  files: ReadonlyArray<ChangedFile>,
  side: "old" | "new",
) {
  if (files.length === 0) {
    return [];
  }
  const git = yield* Git;
  const index = yield* git.temporaryIndex(repository, "empty");
  const entries = files.map((file) => `${file[`${side}Mode`]} ${file[`${side}Blob`]}\t${file.path}`);
  const plain = ["-c", "core.ignoreStat=false"];
  yield* git.text(repository, [...plain, "update-index", "-z", "--index-info"], {
    index,
    stdin: indexInfo(entries),
  });
  yield* git.run(repository, [...plain, "update-index", "-q", "--refresh"], { index });
  return parseStaged(yield* git.text(repository, ["diff-files", "-z", "--raw"], { index }));
}, Effect.scoped);

/** Git does not look at a file that is marked `skip-worktree` or `assume-unchanged`, so no snapshot has its edits. */
export const findHiddenEdit = Effect.fnUntraced(function* (
  repository: Repository,
  files: ReadonlyArray<ChangedFile>,
) {
  const listing = yield* (yield* Git).text(repository, ["ls-files", "-z", "-v"]);
  const marked = new Set(
    listing.split("\0").flatMap((line) => (/^[a-zS] /.test(line) ? [line.slice(2)] : [])),
  );
  const atRisk = files.filter(({ path, status }) => status !== "added" && marked.has(path));
  return (yield* differencesFrom(repository, atRisk, "old")).find(({ isDeleted }) => !isDeleted)?.path;
});

/** Those of `paths` that the `.gitignore` files of `commit` ignore. It lacks them, though they may have been there. */
export const ignoredBy = Effect.fnUntraced(function* (
  repository: Repository,
  commit: string,
  paths: ReadonlyArray<string>,
) {
  const git = yield* Git;
  const index = yield* git.temporaryIndex(repository, "empty");
  // The index's own folder is deleted with it.
  const scratch = join(dirname(index), "rules");
  yield* git.text(repository, ["read-tree", commit], { index });
  const rules = yield* git.text(repository, ["ls-files", "-z", "--", ":(glob)**/.gitignore"], { index });
  if (rules === "" || paths.length === 0) {
    return new Set<string>();
  }

  yield* git.text(repository, ["checkout-index", `--prefix=${scratch}/`, "-z", "--stdin"], {
    index,
    stdin: rules,
  });
  const words = [`--work-tree=${scratch}`, "check-ignore", "--no-index", "-z", "--stdin"];
  // Without the dot, a name that starts with a colon would be read as a pathspec.
  const { stdout } = yield* git.run(repository, words, {
    stdin: paths.map((path) => `./${path}\0`).join(""),
  });
  return new Set(
    stdout
      .split("\0")
      .filter(Boolean)
      .map((path) => path.slice(2)),
  );
}, Effect.scoped);
