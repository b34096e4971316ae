/** Keeps secrets out of commits and pushes, even once an agent's `git add --all` has staged them. */
import * as Effect from "effect/Effect";
import { Workspaces } from "../../services/Workspaces.ts";
import { holdsSecrets } from "../../src/domain/checkpoint/secrets.ts";
import type { ChangedFile } from "../../src/domain/review/diff.ts";
import type { Checkout } from "./Checkout.ts";

/** While one of these exists, git is taking that commit in. */
const INCOMING = ["MERGE_HEAD", "CHERRY_PICK_HEAD"];

const copiedInto = Effect.fnUntraced(function* ({ workspace }: Checkout) {
  return new Set(workspace ? yield* (yield* Workspaces).copied(workspace.id) : []);
});

export const incomingCommit = Effect.fnUntraced(function* (checkout: Checkout) {
  const found = yield* checkout.text(["cat-file", "--batch-check"], { stdin: `${INCOMING.join("\n")}\n` });
  return /^([0-9a-f]+) commit /m.exec(found)?.[1];
});

/** The `.env*` files, and those copied from the main checkout, that would be new to git. */
export const findHeldBack = Effect.fnUntraced(function* (
  checkout: Checkout,
  uncommitted: ReadonlyArray<ChangedFile>,
) {
  const copied = yield* copiedInto(checkout);
  const paths = uncommitted
    .filter(({ status }) => status === "added" || status === "renamed")
    .map(({ path }) => path)
    .filter((path) => holdsSecrets(path) || copied.has(path));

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

/** The copied `.env*` files that a commit which no remote has yet added, even if a later one removed them. */
export const unpushedSecrets = Effect.fnUntraced(function* (checkout: Checkout) {
  const paths = [...(yield* copiedInto(checkout))].filter(holdsSecrets);
  if (paths.length === 0) {
    return [];
  }
  const added = yield* checkout.text([
    ...[
      "--literal-pathspecs",
      "log",
      "--no-show-signature",
      "--format=",
      "-z",
      "--name-only",
      "--no-renames",
    ],
    ...["--diff-filter=A", "--full-history", "HEAD", "--not", "--remotes", "--", ...paths],
  ]);
  return paths.filter((path) => added.split("\0").includes(path));
});
