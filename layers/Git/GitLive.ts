import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Semaphore from "effect/Semaphore";
import {
  type DiffRequest,
  Git,
  GitFailed,
  type GitMode,
  type GitOptions,
  type Repository,
} from "../../services/Git.ts";
import { Home } from "../../services/Home.ts";
import type { Processes } from "../../services/Processes.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { Turns } from "../../src/domain/events/Turns.ts";
import { changedFilesArguments, logArguments, parseLog } from "../../src/domain/project/gitLog.ts";
import { parseStatus } from "../../src/domain/project/gitStatus.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { findRepository } from "./findRepository.ts";
import { outwaitIndexLock } from "./indexLock.ts";
import { readDiff } from "./readDiff.ts";
import { type Call, takeSnapshot, temporaryIndex } from "./snapshot.ts";
import { makeStarter, outputOf, wholeText } from "./startGit.ts";

/** A window that gains focus asks about every repository at once. */
const CALLS_AT_ONCE = 2;

/** These read no file of the working tree, so the config need not be searched for filters first. */
// biome-ignore format: a word list
const NEVER_FILTERS = new Set([
  "commit-tree", "config", "for-each-ref", "ls-tree", "merge-base", "rev-list", "rev-parse", "symbolic-ref",
  "update-ref",
]);

const REWRITES = new Set(["checkout-index", "commit", "merge", "rebase", "reset", "revert"]);

const WANTED_CONFIG = String.raw`^(filter\.|status\.showuntrackedfiles$)`;

/** `Processes.run` cuts output off at a megabyte, and a filter past the cut would stay on. */
const LONGEST_CONFIG = 20_000;

/**
 * `git status` pipes a touched file through its filter, and no switch turns filters off, so each is
 * blanked by name. The user's own go too: Git LFS, for one, runs what the repository's config names.
 */
function blankFilters(config: string): Effect.Effect<string[], GitFailed> {
  const keys = config.split("\0").map((entry) => entry.split("\n")[0] ?? "");
  const filters = new Set(
    keys.filter((key) => key.startsWith("filter.")).map((key) => key.replace(/\.[^.]*$/, "")),
  );
  if (config.length > LONGEST_CONFIG || [...filters].some((filter) => /[^ -~]|=/.test(filter))) {
    const message = "This repository's config has a filter that Ember cannot turn off. Rename or remove it.";
    return Effect.fail(new GitFailed({ message }));
  }
  return Effect.succeed(
    [...filters].flatMap((filter) => [`${filter}.clean=`, `${filter}.process=`, `${filter}.required=false`]),
  );
}

export const GitLive: Layer.Layer<Git, never, Home | Processes> = Layer.effect(
  Git,
  Effect.gen(function* () {
    const { userHome } = yield* Home;
    const allTurns = yield* Semaphore.make(CALLS_AT_ONCE);
    const turns = new Turns();
    const userTurns = new Turns();
    const start = yield* makeStarter;
    const rewrites = new Emitter<Repository>();

    const run = (root: string, settings: ReadonlyArray<string>, words: ReadonlyArray<string>) =>
      start(root, settings, words, {});

    const failure = (stderr: string) =>
      new GitFailed({ message: `${oneLine(stderr, 200)} Run \`git status\` there to see more.` });

    const readConfig = Effect.fnUntraced(function* (root: string) {
      const config = yield* run(root, [], ["config", "--null", "--get-regexp", WANTED_CONFIG]);
      // It exits with 1 when nothing matches.
      return config.exit.code > 1 || config.exit.signal !== null
        ? yield* failure(config.stderr)
        : config.stdout;
    });

    const diff = Effect.fnUntraced(function* ({ root }: Repository, request: DiffRequest) {
      const settings = yield* blankFilters(yield* readConfig(root));
      return yield* readDiff(
        (words) => run(root, [...settings, "diff.autoRefreshIndex=false"], words),
        request,
      );
    });

    const readStatus = Effect.fnUntraced(function* ({ root }: Repository) {
      const config = yield* readConfig(root);
      const hidesUntracked = /showuntrackedfiles\n(?:no|false|off|0)\0/i.test(config);
      const untracked = hidesUntracked ? "no" : root === userHome ? "normal" : "all";
      const status = yield* run(root, yield* blankFilters(config), [
        "status",
        "--porcelain=v2",
        "--branch",
        "--no-ahead-behind",
        `--untracked-files=${untracked}`,
        // Looking inside a submodule would run git under that submodule's own config.
        "--ignore-submodules=dirty",
      ]);
      return status.exit.code === 0 ? parseStatus(status.stdout) : yield* failure(status.stderr);
    });

    function inTurn<Value>({ main }: Repository, call: Effect.Effect<Value, GitFailed>) {
      return turns.take(main, allTurns.withPermit(call));
    }

    /** Gives `use` the repository's turn for as many calls as it makes. */
    function withTurn<Value>(
      repository: Repository,
      mode: GitMode | undefined,
      use: (call: Call) => Effect.Effect<Value, GitFailed>,
    ) {
      const { root, main } = repository;
      const callWith =
        (settings: ReadonlyArray<string>): Call =>
        (words, options = {}) =>
          Effect.map(start(root, settings, words, { ...options, mode }), (finished) =>
            outputOf(finished, options),
          );

      if (mode === undefined || mode === "guarded") {
        const settings = Effect.flatMap(readConfig(root), blankFilters);
        return inTurn(
          repository,
          Effect.flatMap(settings, (blanked) => use(callWith(blanked))),
        );
      }
      return userTurns.take(main, use(callWith([])));
    }

    function runAny(repository: Repository, words: ReadonlyArray<string>, options: GitOptions = {}) {
      if ((options.mode ?? "guarded") === "guarded" && NEVER_FILTERS.has(words[0] ?? "")) {
        const call = start(repository.root, [], words, options);
        return Effect.map(inTurn(repository, call), (finished) => outputOf(finished, options));
      }
      const once = withTurn(repository, options.mode, (call) => call(words, options));
      const running = options.waitsForIndex ? outwaitIndexLock(once) : once;
      const tell = Effect.sync(() => rewrites.emit(repository));
      return REWRITES.has(words[0] ?? "") ? Effect.ensuring(running, tell) : running;
    }

    /** For a call that reads only commits, and so meets no filter. */
    function readCommits(repository: Repository, words: ReadonlyArray<string>) {
      const call = run(repository.root, ["log.follow=false", "core.quotePath=false"], words);
      return Effect.flatMap(inTurn(repository, call), ({ exit, stdout, stderr }) =>
        exit.code === 0 ? Effect.succeed(stdout) : Effect.fail(failure(stderr)),
      );
    }

    return Git.of({
      find: (folder) => Effect.promise(() => findRepository(folder)),
      run: runAny,
      text: (repository, words, options) => Effect.flatMap(runAny(repository, words, options), wholeText),
      onRewrite: (listener) =>
        Effect.suspend(() => {
          const stop = rewrites.listen(listener);
          return Effect.addFinalizer(() => Effect.sync(stop));
        }),
      temporaryIndex,
      snapshot: (repository, request) =>
        withTurn(repository, request.mode, (call) => takeSnapshot(call, repository, request)),
      status: (repository) => inTurn(repository, readStatus(repository)),
      diff: (repository, request) => inTurn(repository, diff(repository, request)),
      log: (repository, request) => Effect.map(readCommits(repository, logArguments(request)), parseLog),
      changedFiles: (repository, folder, from, to) =>
        Effect.map(readCommits(repository, changedFilesArguments(folder, from, to)), (lines) =>
          lines.split("\n").filter(Boolean),
        ),
      origin: (repository) =>
        Effect.map(
          readCommits(repository, ["config", "--default=", "--get", "remote.origin.url"]),
          (url) => url.trim() || undefined,
        ),
    });
  }),
);
