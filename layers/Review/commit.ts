/** Git as in the user's terminal, hooks and all, except that it can ask for nothing. */
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { Git, GitFailed } from "../../services/Git.ts";
import type { CommitRequest, PreparedCommit } from "../../services/Review.ts";
import { holdsSecrets } from "../../src/domain/checkpoint/secrets.ts";
import { limits } from "../../src/domain/limits.ts";
import { explainGitFailure } from "../../src/domain/project/gitFailure.ts";
import type { ChangedFile } from "../../src/domain/review/diff.ts";
import { explainCommitFailure } from "../../src/domain/review/gitFailures.ts";
import { isUnder, pathsOf } from "../../src/domain/review/gitOutput.ts";
import { presentHeldBack } from "../../src/domain/review/present.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { type Checkout, refusal } from "./Checkout.ts";
import { pathInside } from "./files.ts";
import { incomingCommit } from "./heldBack.ts";
import { look } from "./look.ts";
import type { Sight } from "./Memory.ts";
import { runAsUser } from "./runAsUser.ts";

/** Names go to git and back as bytes, since one need not be UTF-8. */
function decoded(bytes: string): string {
  return Buffer.from(bytes, "latin1").toString();
}

/**
 * Stages these files, and unstages what review does not show or holds back. Tells whether others stay
 * staged: unstaging those could undo a `git rm --cached .env`, and the next commit would have the secret.
 */
const stage = Effect.fnUntraced(function* (
  checkout: Checkout,
  { committed, tree, uncommitted, heldBack }: Sight,
  files: ReadonlyArray<ChangedFile>,
) {
  const options = { mode: "user", environment: checkout.environment, encoding: "latin1" } as const;
  const names = (words: ReadonlyArray<string>) =>
    Effect.map(checkout.text(words, { encoding: "latin1" }), (listing) =>
      listing.split("\0").filter(Boolean),
    );
  const withPaths = Effect.fnUntraced(function* (words: ReadonlyArray<string>, paths: ReadonlyArray<string>) {
    if (paths.length === 0) {
      return;
    }
    const { code, stdout, stderr } = yield* (yield* Git).run(checkout.repository, words, {
      ...options,
      stdin: `${paths.join("\0")}\0`,
      waitsForIndex: true,
    });
    if (code !== 0) {
      return yield* new GitFailed({ message: explainGitFailure(stderr || stdout) });
    }
  });

  const chosen = new Set(files.flatMap(pathsOf));
  const present = new Set(files.filter(({ status }) => status !== "deleted").map(({ path }) => path));
  const changed = yield* names(["diff-tree", "-r", "-z", "--name-only", committed, tree]);
  const staged = yield* names(["diff-index", "--cached", "--name-only", "-z", committed, "--"]);
  const shown = new Set(uncommitted.filter(({ path }) => !heldBack.includes(path)).flatMap(pathsOf));
  const others = staged.filter((name) => !chosen.has(decoded(name)));
  const taken = changed.filter((name) => chosen.has(decoded(name)));

  yield* withPaths(
    ["--literal-pathspecs", "reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul", committed],
    others.filter((name) => !shown.has(decoded(name))),
  );
  yield* withPaths(
    ["update-index", "--force-remove", "-z", "--stdin"],
    taken.filter((name) => !present.has(decoded(name))),
  );
  yield* withPaths(
    ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
    taken.filter((name) => present.has(decoded(name))),
  );
  return others.some((name) => shown.has(decoded(name)));
});

/** `--only` reads each file from the disk, and so would bring back one that `git rm --cached` has removed. */
const onlyWords = Effect.fnUntraced(function* ({ repository }: Checkout, files: ReadonlyArray<ChangedFile>) {
  for (const path of files.flatMap(({ path, oldPath, status }) =>
    status === "deleted" ? path : (oldPath ?? []),
  )) {
    const info = yield* Effect.promise(() => lstat(join(repository.root, path)).catch(() => undefined));
    if (info?.isDirectory() === false) {
      return yield* refusal(
        `Git cannot commit the removal of ${oneLine(path, 200)}, which is still on disk, while other files are staged. Commit those too, or unstage them.`,
      );
    }
  }
  // A global `--literal-pathspecs` would reach the hooks, and break their own patterns.
  return ["--only", "--", ...files.flatMap(pathsOf).map((path) => `:(literal)${path}`)];
});

/** A mistyped name is refused, since the file that it was meant to leave out would be committed. */
const filesNamed = Effect.fnUntraced(function* (
  { repository }: Checkout,
  uncommitted: ReadonlyArray<ChangedFile>,
  typed: ReadonlyArray<string>,
) {
  const paths = yield* Effect.forEach(typed, (path) => pathInside(repository, path));
  const byPath = new Map(uncommitted.flatMap((file) => pathsOf(file).map((path) => [path, file] as const)));
  const files = new Set<ChangedFile>();
  for (const path of paths) {
    const exact = byPath.get(path);
    const found = exact
      ? [exact]
      : uncommitted.filter((file) => pathsOf(file).some((own) => isUnder(own, path)));
    if (found.length === 0) {
      const next = holdsSecrets(path)
        ? "An untracked .env file is left out anyway, and one that is meant to be committed needs `git add` first."
        : "See `ember review changes --source uncommitted`.";
      return yield* refusal(
        `Nothing was committed: review has no change to ${oneLine(path, 200) || "any file"}. ${next}`,
      );
    }
    for (const file of found) {
      files.add(file);
    }
  }
  return { paths: new Set(paths), files };
});

/** Only files that review shows, so that an untracked `.env` is never swept in. */
export const prepareCommit = Effect.fnUntraced(function* (checkout: Checkout, request: CommitRequest) {
  const message = request.message.replaceAll("\r\n", "\n").trim();
  if (message === "" || message.length > limits.commentCharacters || message.includes("\0")) {
    return yield* refusal(
      `A commit needs a message of up to ${limits.commentCharacters} characters. Write one.`,
    );
  }
  const sight = yield* look(checkout);
  const { uncommitted } = sight;
  if (sight.hasConflicts) {
    return yield* refusal("Some files are still in conflict. Resolve them and `git add` them first.");
  }

  const only = yield* filesNamed(checkout, uncommitted, request.path ?? []);
  const except = yield* filesNamed(checkout, uncommitted, request.except ?? []);
  const isWanted = (file: ChangedFile) =>
    (only.paths.size === 0 || only.files.has(file)) && !except.files.has(file);
  const isHeldBack = ({ path }: ChangedFile) => sight.heldBack.includes(path) && !only.paths.has(path);
  const heldBack = uncommitted.filter((file) => isWanted(file) && isHeldBack(file)).map(({ path }) => path);
  const files = uncommitted.filter((file) => isWanted(file) && !isHeldBack(file));

  const isMerging = (yield* incomingCommit(checkout)) !== undefined;
  if (isMerging && uncommitted.some((file) => !isWanted(file) && !isHeldBack(file))) {
    return yield* refusal(
      "A merge or a cherry-pick is under way, and its commit takes every file. Leave none out.",
    );
  }
  if (files.length === 0 && !isMerging) {
    const next =
      heldBack.length > 0 ? presentHeldBack(heldBack) : "See `ember review changes --source uncommitted`.";
    return yield* refusal(`There is nothing to commit. ${next}`);
  }

  const limited = (yield* stage(checkout, sight, files)) ? yield* onlyWords(checkout, files) : [];
  return {
    words: ["commit", `--message=${message}`, ...limited],
    files: files.length,
    heldBack,
  } satisfies PreparedCommit;
});

export const runCommit = Effect.fnUntraced(function* (checkout: Checkout, { words }: PreparedCommit) {
  yield* runAsUser(checkout, words, explainCommitFailure);
  return yield* checkout.text(["rev-parse", "HEAD"]);
});
