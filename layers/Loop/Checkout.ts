/** The questions that the loop asks of git, and the small moves that its steps are made of. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import type { Git, GitFailed, GitOptions, Repository } from "../../services/Git.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { isOwnPath, OWN_GLOBS } from "../../src/domain/loop/paths.ts";
import {
  among,
  type Change,
  type OutOfReach,
  parseChanges,
  parseOutOfReach,
} from "../../src/domain/loop/run/changes.ts";
import { SNAPSHOT_AUTHOR } from "../../src/domain/project/snapshotAuthor.ts";

export interface Head {
  readonly commit: string;
  /** As in `refs/heads/main`. Null while it is detached. */
  readonly branch: string | null;
}

type Asked<Value> = Effect.Effect<Value, GitFailed>;

/** `git stash` fails half way if even an exclusion names an ignored path, which `[.]ember` does not. */
export const ALL_BUT_OWN = [
  "--",
  ".",
  ...OWN_GLOBS.map((glob) => `:(exclude,glob)[${glob[0]}]${glob.slice(1)}`),
];

/** Room for the names of some millions of files. */
const LISTING_CHARACTERS = 400_000_000;

const PATHS_FROM_INPUT = ["--pathspec-from-file=-", "--pathspec-file-nul"];
const DIFF = ["-c", "core.quotePath=false", "diff-tree", "-r", "--no-ext-diff", "--no-textconv"];

function asInput(paths: ReadonlyArray<string>): GitOptions {
  return { stdin: paths.map((path) => `${path}\0`).join(""), variables: { GIT_LITERAL_PATHSPECS: "1" } };
}

export class Checkout {
  readonly root: string;
  /** The top of the main working tree. */
  readonly project: string;
  /** For all that the loop starts there. */
  readonly environment: Environment;
  readonly #git: Git["Service"];
  readonly #repository: Repository;

  constructor(git: Git["Service"], repository: Repository, environment: Environment) {
    this.root = repository.root;
    this.project = repository.main;
    this.environment = environment;
    this.#git = git;
    this.#repository = repository;
  }

  /** No hook runs: one might push. Filters do, such as Git LFS. */
  #options(options: GitOptions): GitOptions {
    return { mode: "userWithoutHooks", environment: this.environment, ...options };
  }

  /** Ctrl+C waits for it, so that no file is left half restored. */
  text(words: ReadonlyArray<string>, options: GitOptions = {}): Asked<string> {
    return Effect.uninterruptible(this.#git.text(this.#repository, words, this.#options(options)));
  }

  /** Undefined if git says no. */
  ask(words: ReadonlyArray<string>, options: GitOptions = {}): Asked<string | undefined> {
    return Effect.map(this.#git.run(this.#repository, words, this.#options(options)), ({ code, stdout }) =>
      code === 0 ? stdout.trim() : undefined,
    );
  }

  list(words: ReadonlyArray<string>, separator = "\n"): Asked<ReadonlyArray<string>> {
    return Effect.map(this.text(words), (text) => text.split(separator).filter((item) => item !== ""));
  }

  temporaryIndex(start: "copy" | "empty") {
    return this.#git.temporaryIndex(this.#repository, start);
  }

  head(): Asked<Head> {
    return Effect.map(
      this.list(["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"]),
      ([commit = "", name = ""]) => ({
        commit,
        branch: name.startsWith("refs/") ? name : null,
      }),
    );
  }

  holds(head: string, commit: string): Asked<boolean> {
    return head === commit
      ? Effect.succeed(true)
      : Effect.map(this.ask(["merge-base", "--is-ancestor", commit, head]), (answer) => answer !== undefined);
  }

  /** Less Ember's own files. */
  changes(): Asked<ReadonlyArray<Change>> {
    const words = [
      "status",
      "--porcelain",
      "-z",
      "--no-renames",
      "--untracked-files=all",
      "--ignore-submodules=dirty",
    ];
    return Effect.map(this.text(words), (text) => parseChanges(text).filter(({ path }) => !isOwnPath(path)));
  }

  outOfReach(): Asked<OutOfReach> {
    const words = [
      "status",
      "--porcelain=v2",
      "-z",
      "--no-renames",
      "--untracked-files=all",
      "--ignored=matching",
      "--ignore-submodules=none",
    ];
    return Effect.map(this.text(words), parseOutOfReach);
  }

  /** Less those that the user has told git to overlook. */
  editedSubmodules(): Asked<ReadonlyArray<string>> {
    const status = this.text(["status", "--porcelain=v2", "-z", "--no-renames", "--untracked-files=normal"]);
    return Effect.map(status, (text) => parseOutOfReach(text).editedSubmodules);
  }

  /** Files marked `assume-unchanged` or `skip-worktree`, less those that a sparse checkout leaves out. */
  unwatched(): Asked<ReadonlyArray<string>> {
    const listing = this.text(["ls-files", "-v", "-z"], { kept: LISTING_CHARACTERS });
    return Effect.map(listing, (text) =>
      text
        .split("\0")
        .filter((entry) => /^[a-zS] /.test(entry))
        .map((entry) => entry.slice("S ".length))
        .filter((path) => existsSync(join(this.root, path))),
    );
  }

  watch(paths: ReadonlyArray<string>): Asked<unknown> {
    // Git takes one of the two at a time.
    const flags = paths.length === 0 ? [] : ["--no-assume-unchanged", "--no-skip-worktree"];
    return Effect.forEach(flags, (flag) =>
      this.text(["update-index", flag, "-z", "--stdin"], asInput(paths)),
    );
  }

  /** The last commits of the branches, local or remote, that HEAD does not hold. */
  otherTips(): Asked<ReadonlyArray<string>> {
    return this.list([
      "for-each-ref",
      "--no-merged=HEAD",
      "--format=%(objectname)",
      "refs/heads",
      "refs/remotes",
    ]);
  }

  /** Without Ember's own files. */
  diff(from: string, to: string): Asked<string> {
    const words = [...DIFF, "--patch", "--find-renames", from, to, ...ALL_BUT_OWN];
    return from === to
      ? Effect.succeed("")
      : Effect.flatMap(this.#git.run(this.#repository, words, this.#options({})), ({ code, stdout }) =>
          // A diff past the limit is cut. A failure must not pass for an empty one.
          code === 0 ? Effect.succeed(stdout) : this.text(words),
        );
  }

  pathsBetween(from: string, to: string): Asked<ReadonlyArray<string>> {
    return from === to
      ? Effect.succeed([])
      : this.list([...DIFF, "-z", "--name-only", "--no-renames", from, to], "\0");
  }

  /** Puts the files in an index as they now are, or takes them out if they are gone. */
  stage(paths: ReadonlyArray<string>, index?: string): Asked<unknown> {
    const words = [
      "-c",
      "core.safecrlf=false",
      "update-index",
      "--add",
      "--remove",
      "--replace",
      "-z",
      "--stdin",
    ];
    return paths.length === 0 ? Effect.void : this.text(words, { ...asInput(paths), index });
  }

  /** Sets an index's entries to a tree's, and touches no file. */
  resetIndex(tree: string, paths: ReadonlyArray<string>, index?: string): Asked<unknown> {
    return paths.length === 0
      ? Effect.void
      : this.text(["reset", "--quiet", tree, ...PATHS_FROM_INPUT], { ...asInput(paths), index });
  }

  /** Sets the files, and their entries in the index, to a tree's. Each must be in one or the other. */
  restore(tree: string, paths: ReadonlyArray<string>): Asked<unknown> {
    const words = [
      "restore",
      "--quiet",
      `--source=${tree}`,
      "--staged",
      "--worktree",
      "--no-recurse-submodules",
      ...PATHS_FROM_INPUT,
    ];
    // Where a file and a folder have changed places, git takes only the outer name.
    const isInsideAnother = among(paths.map((path) => `${path}/`));
    const outermost = paths.filter((path) => !isInsideAnother(path));
    return paths.length === 0 ? Effect.void : this.text(words, asInput(outermost));
  }

  commit(
    message: string,
    options: { readonly index?: string | undefined; readonly isSigned: boolean },
  ): Asked<unknown> {
    const words = ["commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "--file=-"];
    return this.text([...words, ...(options.isSigned ? [] : ["--no-gpg-sign"])], {
      stdin: message,
      index: options.index,
    });
  }

  /** A commit on HEAD with these files as they now are. It changes no index, file or branch. */
  snapshot(paths: ReadonlyArray<string>, message: string): Asked<string> {
    return Effect.gen({ self: this }, function* () {
      const index = yield* this.temporaryIndex("empty");
      yield* this.text(["read-tree", "HEAD"], { index });
      yield* this.stage(paths, index);
      const tree = yield* this.text(["write-tree"], { index });
      return yield* this.text(["commit-tree", "--no-gpg-sign", "-p", "HEAD", tree], {
        stdin: message,
        variables: SNAPSHOT_AUTHOR,
      });
    }).pipe(Effect.scoped);
  }

  /** Gives the ref. It is named by the commit too, so keeping one never replaces another. */
  keep(commit: string, name: string, submodule = "."): Asked<string> {
    const ref = `refs/ember/loop/${name.replace(/[^\w-]+/g, "-")}-${commit.slice(0, 7)}`;
    return Effect.as(this.text(["-C", submodule, "update-ref", ref, commit]), ref);
  }
}
