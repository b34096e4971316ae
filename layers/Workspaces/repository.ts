/** The questions and chores that workspaces have for git. */
import { readdir, readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import * as Effect from "effect/Effect";
import { Git, type GitMode, type GitOptions } from "../../services/Git.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import { personsEnvironment } from "../../src/domain/commands/caller.ts";
import type { WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import { exists, onDisk, removeTree } from "./disk.ts";

export type GitIn = ReturnType<typeof gitAt>;

function gitAt(git: Git["Service"], root: string, main: string, shared: GitOptions) {
  const repository = { root, main };
  const run = (words: ReadonlyArray<string>, options?: GitOptions) =>
    git.run(repository, words, { ...shared, ...options });
  const text = (words: ReadonlyArray<string>, options?: GitOptions) =>
    git.text(repository, words, { ...shared, ...options });
  /** Undefined where git says no. */
  const ask = (words: ReadonlyArray<string>) =>
    Effect.map(run(words), ({ code, stdout }) => (code === 0 ? stdout.trim() : undefined));

  return {
    repository,
    run,
    text,
    ask,
    lines: (words: ReadonlyArray<string>) =>
      Effect.map(text(words), (all) => all.split("\n").filter(Boolean)),
    /** For a call with `-z`. */
    names: (words: ReadonlyArray<string>) =>
      Effect.map(text(words), (all) => [...new Set(all.split("\0").filter(Boolean))]),
    commitOf: (ref: string) =>
      ask(["rev-parse", "--quiet", "--verify", "--end-of-options", `${ref}^{commit}`]),
    branch: Effect.map(ask(["symbolic-ref", "--quiet", "HEAD"]), (ref) => ref?.replace("refs/heads/", "")),
  };
}

/** By default no hook runs: a relative `core.hooksPath` would find it among the files of a stranger's branch. */
export function gitIn(root: string, project: string, caller?: Caller, mode: GitMode = "userWithoutHooks") {
  return Git.useSync((git) => gitAt(git, root, project, { mode, environment: personsEnvironment(caller) }));
}

/** Commits that only the one has, and that only the other has. */
export const distance = Effect.fnUntraced(function* (git: GitIn, one: string, other: string) {
  const counts = yield* git.text(["rev-list", "--count", "--left-right", `${one}...${other}`, "--"]);
  const [ahead = 0, behind = 0] = counts.split(/\s/).map(Number);
  return { ahead, behind };
});

/** Local ones, and those of any remote, by their names alone. */
export function branchNames(git: GitIn) {
  return Effect.map(
    git.lines(["for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"]),
    (refs) => refs.map((ref) => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "")),
  );
}

/** The folder where a branch is checked out. One that was removed by hand is pruned, unless it is locked. */
export const checkoutOf = Effect.fnUntraced(function* (git: GitIn, branch: string) {
  const entries = (yield* git.text(["worktree", "list", "--porcelain", "-z"])).split("\0\0");
  const fields = entries
    .map((entry) => entry.split("\0"))
    .find((found) => found.includes(`branch refs/heads/${branch}`));
  const folder = fields?.[0]?.slice("worktree ".length);
  if (folder !== undefined && !(yield* exists(folder))) {
    return (yield* git.ask(["worktree", "remove", "--", folder])) === undefined ? resolve(folder) : undefined;
  }
  return folder && resolve(folder);
});

/** Git's own folder for a worktree, found from the repository's side, since the worktree may be gone. */
export const gitFolderOf = Effect.fnUntraced(function* (git: GitIn, path: string) {
  const parent = join(
    yield* git.text(["rev-parse", "--path-format=absolute", "--git-common-dir"]),
    "worktrees",
  );
  return yield* onDisk(async () => {
    for (const name of await readdir(parent).catch(() => [])) {
      const pointer = await readFile(join(parent, name, "gitdir"), "utf8").catch(() => "");
      if (dirname(resolve(parent, name, pointer.trim())) === path) {
        return join(parent, name);
      }
    }
    return undefined;
  });
});

/** `git worktree prune` would also take the user's own worktrees on a disk that is unplugged. */
export const unregister = Effect.fnUntraced(function* (git: GitIn, { path }: Pick<WorkspaceRecord, "path">) {
  const folder = yield* gitFolderOf(git, path);
  if (folder !== undefined) {
    yield* onDisk(() => removeTree(folder));
  }
});

/** Only while it is still at that commit, so that no later work goes with it. */
export const deleteBranch = Effect.fnUntraced(function* (git: GitIn, branch: string, commit: string) {
  const isUntouched = (yield* git.commitOf(`refs/heads/${branch}`)) === commit;
  return isUntouched && (yield* git.ask(["branch", "--delete", "--force", "--", branch])) !== undefined;
});

/** The merge or rebase that a worktree is in the middle of. */
export const stoppedIn = Effect.fnUntraced(function* (git: GitIn) {
  const { root } = git.repository;
  const pointer = yield* onDisk(() => readFile(join(root, ".git"), "utf8"));
  const has = (name: string) => exists(resolve(root, pointer.replace(/^gitdir:/, "").trim(), name));
  const isRebasing = (yield* has("rebase-merge")) || (yield* has("rebase-apply"));
  if (!isRebasing && !(yield* has("MERGE_HEAD"))) {
    return null;
  }
  const entries = yield* git.names(["ls-files", "-z", "--unmerged"]);
  const files = [...new Set(entries.map((entry) => entry.slice(entry.indexOf("\t") + 1)))];
  return { method: isRebasing ? "rebase" : "merge", files } as const;
});

/** A folder that is ignored whole is one entry, which ends in a slash. */
export function listIgnored(git: GitIn) {
  return git.names(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
}
