/** Keeps secrets out of commits and pushes, even once an agent's `git add --all` has staged them. */
import * as Effect from "effect/Effect";
import { Workspaces } from "../../services/Workspaces.ts";
import { holdsSecrets } from "../../src/domain/checkpoint/secrets.ts";
import type { ChangedFile } from "../../src/domain/review/diff.ts";
import type { Checkout } from "./Checkout.ts";
import { pushedToFork } from "./Checkout.ts";

/** While one of these exists, git is taking that commit in. */
const INCOMING = ["MERGE_HEAD", "CHERRY_PICK_HEAD"];

const copiedInto = Effect.fnUntraced(function* ({ workspace }: Checkout) {
  return workspace ? yield* (yield* Workspaces).copied(workspace.id) : [];
});

/** Tells the `.env*` files, and those that were copied from the main checkout. */
export const secretsIn = Effect.fnUntraced(function* (checkout: Checkout) {
  const copied = new Set(yield* copiedInto(checkout));
  return (path: string) => holdsSecrets(path) || copied.has(path);
});

export const incomingCommit = Effect.fnUntraced(function* (checkout: Checkout) {
  const found = yield* checkout.text(["cat-file", "--batch-check"], { stdin: `${INCOMING.join("\n")}\n` });
  return /^([0-9a-f]+) commit /m.exec(found)?.[1];
});

/** A tracked one too: it was committed with placeholders, and has since been filled in. */
export const findHeldBack = Effect.fnUntraced(function* (
  checkout: Checkout,
  uncommitted: ReadonlyArray<ChangedFile>,
) {
  const paths = uncommitted
    .filter(({ status }) => status !== "deleted")
    .map(({ path }) => path)
    .filter(yield* secretsIn(checkout));

  const incoming = paths.length === 0 ? undefined : yield* incomingCommit(checkout);
  if (incoming === undefined) {
    return paths;
  }
  // Leaving out a file that a merge brings would delete it from the other branch's work.
  const theirs = yield* checkout.text([
    "--literal-pathspecs",
    "ls-tree",
    "-z",
    "--name-only",
    incoming,
    "--",
    ...paths,
  ]);
  return paths.filter((path) => !theirs.split("\0").includes(path));
});

/** The secrets that a commit which no remote has yet added or changed, even if a later one removed them. */
export const unpushedSecrets = Effect.fnUntraced(function* (checkout: Checkout) {
  const forksHead = pushedToFork(checkout);
  const copied = (yield* copiedInto(checkout)).map((path) => `:(literal)${path}`);
  const written = yield* checkout.text([
    ...["log", "--no-show-signature", "--format=", "-z", "--name-only", "--no-renames", "--diff-filter=AM"],
    // A merge adds one itself when its conflicts are staged with `git add --all`.
    ...["--root", "--full-history", "--diff-merges=combined"],
    ...["--ignore-missing", "HEAD", "--not", "--remotes", ...forksHead],
    ...["--", ":(icase)*.env*", ...copied],
  ]);
  return [...new Set(written.split("\0"))].filter(yield* secretsIn(checkout));
});
