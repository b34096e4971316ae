import { copyFile, lstat, mkdtemp, rm, stat, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import {
  GitFailed,
  type GitOptions,
  type GitOutput,
  type Repository,
  type Snapshot,
  type SnapshotRequest,
} from "../../services/Git.ts";
import { limits } from "../../src/domain/limits.ts";
import { SNAPSHOT_AUTHOR } from "../../src/domain/project/snapshotAuthor.ts";
import { indexInfo, parseStaged } from "../../src/domain/project/stagedEntries.ts";
import { diskAdvice } from "../../src/domain/text/diskAdvice.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { gitFolderOf } from "./findRepository.ts";
import { wholeText } from "./startGit.ts";

/** Runs git in a repository whose turn has been taken. */
export type Call = (
  words: ReadonlyArray<string>,
  options?: GitOptions,
) => Effect.Effect<GitOutput, GitFailed>;

function onDisk<Value>(work: () => Promise<Value>): Effect.Effect<Value, GitFailed> {
  return Effect.tryPromise({
    try: work,
    catch: (cause) =>
      new GitFailed({ message: `Cannot copy git's index (${reasonOf(cause)}). ${diskAdvice(cause)}` }),
  });
}

async function copyIndex(root: string, copy: string): Promise<void> {
  const index = join(await gitFolderOf(root), "index");
  const info = await stat(index).catch(() => undefined);
  if (info?.isFile()) {
    await copyFile(index, copy);
    // Git distrusts the stat data of a file that is as new as the index, so the copy must be no newer.
    await utimes(copy, info.atime, Math.floor(info.mtimeMs / 1000));
  }
}

export const temporaryIndex = Effect.fnUntraced(function* (
  { root }: Repository,
  start: "copy" | "empty" = "copy",
) {
  const folder = yield* Effect.acquireRelease(
    onDisk(() => mkdtemp(join(tmpdir(), "ember-index-"))),
    (made) => Effect.ignore(onDisk(() => rm(made, { recursive: true, force: true }))),
  );
  const index = join(folder, "index");
  if (start === "copy") {
    yield* onDisk(() => copyIndex(root, index));
  }
  return index;
});

/** Names come and go as bytes, since one need not be UTF-8. */
function nameOf(bytes: string): string {
  return Buffer.from(bytes, "latin1").toString();
}

async function sortUntracked(root: string, listing: string, request: SnapshotRequest) {
  const { leavesOut, largestFileBytes } = request;
  const taken: string[] = [];
  const leftOut: string[] = [];
  for (const bytes of listing.split("\0").filter(Boolean)) {
    const path = nameOf(bytes);
    const isTooLarge =
      largestFileBytes !== undefined &&
      ((await lstat(join(root, path)).catch(() => undefined))?.size ?? 0) > largestFileBytes;
    if (path.endsWith("/") || isTooLarge || leavesOut?.(path)) {
      leftOut.push(path);
    } else {
      taken.push(bytes);
    }
  }
  return { taken, leftOut };
}

export const takeSnapshot = Effect.fnUntraced(function* (
  call: Call,
  repository: Repository,
  request: SnapshotRequest,
) {
  const { seconds = limits.gitSeconds } = request;
  const deadline = performance.now() + seconds * 1000;
  const secondsLeft = () => Math.max(deadline - performance.now(), 1) / 1000;
  const tooSlow = new GitFailed({
    message: `The snapshot took more than ${seconds} s. Add large or generated files to .gitignore.`,
  });
  const index = yield* temporaryIndex(repository);
  const run: Call = (words, options) =>
    Effect.mapError(call(words, { ...options, index, seconds: secondsLeft() }), (failure) =>
      performance.now() >= deadline - 5 ? tooSlow : failure,
    );
  const text = (words: ReadonlyArray<string>, options?: GitOptions) =>
    Effect.flatMap(run(words, options), wholeText);

  const head = (yield* run(["rev-parse", "--quiet", "--verify", "HEAD"])).stdout.trim() || null;
  const isWithheld = (bytes: string) => request.withholds?.(nameOf(bytes)) ?? false;
  if (request.withholds !== undefined) {
    const committed = head ?? (yield* text(["hash-object", "-t", "tree", "--stdin"]));
    const raw = yield* text(["diff-index", "--cached", "-z", "--raw", committed, "--"], {
      encoding: "latin1",
    });
    const withheld = parseStaged(raw).filter(({ path, isDeleted }) => !isDeleted && isWithheld(path));
    if (withheld.length > 0) {
      const stdin = indexInfo(withheld.map((entry) => entry.committed));
      yield* text(["update-index", "-z", "--index-info"], { stdin, encoding: "latin1" });
    }
  }

  // `git add` would look inside each submodule, and so run git under that submodule's own config.
  const changed = yield* text(["diff-files", "-z", "--raw", "--ignore-submodules=dirty"], {
    encoding: "latin1",
  });
  const update = (names: ReadonlyArray<string>) =>
    names.length === 0
      ? Effect.void
      : text(
          ["-c", "core.safecrlf=false", "update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
          {
            stdin: `${names.join("\0")}\0`,
            encoding: "latin1",
          },
        );
  const edited = parseStaged(changed).filter(({ path, isDeleted }) => isDeleted || !isWithheld(path));
  yield* update([...new Set(edited.map(({ path }) => path))]);

  const listing = yield* run(["ls-files", "-z", "--others", "--exclude-standard"], { encoding: "latin1" });
  const { mostUntracked } = request;
  if (
    mostUntracked !== undefined &&
    (listing.isCut || listing.stdout.split("\0").length - 1 > mostUntracked)
  ) {
    const message = `This repository has over ${mostUntracked} untracked files. Add them to .gitignore, or commit them.`;
    return yield* new GitFailed({ message });
  }
  const others = yield* wholeText(listing);
  const { taken, leftOut } = yield* Effect.promise(() => sortUntracked(repository.root, others, request));
  yield* update(taken);

  const tree = yield* text(["write-tree"]);
  const parents = (request.parents ?? (head === null ? [] : [head])).flatMap((parent) => ["-p", parent]);
  const commit = yield* text(["commit-tree", "--no-gpg-sign", ...parents, tree], {
    stdin: request.message,
    variables: SNAPSHOT_AUTHOR,
  });
  return { commit, tree, head, leftOut } satisfies Snapshot;
}, Effect.scoped);
