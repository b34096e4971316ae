/** Undoes all of a slice's commits, and nothing else. Ember's own files and bystanders stay as they are on disk. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { limits } from "../../../src/domain/limits.ts";
import { among } from "../../../src/domain/loop/run/changes.ts";
import { clipDiff } from "../../../src/domain/loop/run/patch.ts";
import { someOf } from "../../../src/domain/workspace/names.ts";
import { addBystanders, setAside, sparedPaths } from "../bystanders.ts";
import { refusal } from "../disk.ts";
import type { SliceInHand } from "../SliceInHand.ts";
import { subjectLine } from "./commit.ts";

/** HEAD's tree without the slice. Later commits stay, and once the slice is undone it is HEAD's own tree. */
const treeWithout = Effect.fnUntraced(function* (slice: SliceInHand, commit: string, head: string) {
  const { checkout } = slice;
  const { base, commits } = slice.journal;
  const index = yield* checkout.temporaryIndex("empty");
  const trees = head === commit ? [base] : ["-i", "-m", "--aggressive", commit, head, base];
  yield* checkout.text(["read-tree", ...trees], { index });
  const tree = yield* checkout.ask(["write-tree"], { index });
  if (tree === undefined) {
    const range = commits.length === 1 ? commit.slice(0, 10) : `${base.slice(0, 10)}..${commit.slice(0, 10)}`;
    return yield* refusal(
      `${slice.id} must be reverted, but later commits change the same files. Run \`git revert ${range}\`, then \`ember reset\`.`,
    );
  }
  return { tree, index };
});

function isSubmodule({ checkout }: SliceInHand, path: string): boolean {
  return existsSync(join(checkout.root, path, ".git"));
}

/** A submodule is not restored with the index, and would be left showing as changed. */
const returnSubmodules = Effect.fnUntraced(function* (
  slice: SliceInHand,
  tree: string,
  paths: ReadonlyArray<string>,
) {
  const { checkout, id, run } = slice;
  for (const path of paths.filter((each) => isSubmodule(slice, each))) {
    const wanted = yield* checkout.ask(["rev-parse", "--verify", "--quiet", `${tree}:${path}`]);
    const found = yield* checkout.ask(["-C", path, "rev-parse", "HEAD"]);
    if (wanted === undefined || found === undefined || found === wanted) {
      continue;
    }
    const ref = yield* checkout.keep(found, id, path);
    // Git refuses if that would overwrite an edit, and the loop then stops at a dirty tree.
    yield* checkout.ask(["-C", path, "checkout", "--quiet", "--detach", wanted]);
    yield* run.warn(`What ${id} committed in the submodule ${path} is kept there, under ${ref}.`);
  }
});

const undo = Effect.fnUntraced(function* (slice: SliceInHand, commit: string, head: string) {
  const { checkout, journal } = slice;
  const { tree, index } = yield* treeWithout(slice, commit, head);
  const paths = yield* checkout.pathsBetween(head, tree);
  const isSpared = yield* sparedPaths(slice);
  const reverted = paths.filter((path) => !isSpared(path));

  yield* returnSubmodules(slice, tree, reverted);

  // After a kill, files may be reverted and not committed. The index then agrees with the tree.
  const isStillDue = among(
    yield* checkout.list(["diff-index", "--cached", "-z", "--name-only", "--no-renames", tree, "--"], "\0"),
  );
  const isReverted = among(reverted.flatMap((path) => [path, `${path}/`]));
  const inTheWay = (yield* checkout.changes()).filter(
    ({ path, isUnstaged }) =>
      isReverted(path) && !isSubmodule(slice, path) && (isUnstaged || isStillDue(path)),
  );
  yield* setAside(slice, inTheWay, "changed after the slice was committed");

  const isCleared = among(inTheWay.map(({ path }) => path));
  yield* checkout.restore(
    tree,
    reverted.filter((path) => isStillDue(path) || isCleared(path)),
  );
  yield* checkout.resetIndex(tree, paths.filter(isSpared));

  const isUnpublished = Effect.map(
    checkout.list(["rev-list", `${journal.base}..${commit}`, "--not", "--remotes", "--"]),
    (unpushed) => unpushed.length === journal.commits.length,
  );
  // Work that was never judged leaves no trace on the branch, if nothing rests on it.
  if (journal.ending?.result === "abandoned" && head === commit && (yield* isUnpublished)) {
    yield* checkout.text(["update-ref", "-m", `ember: abandon ${slice.id}`, "HEAD", journal.base, head]);
  } else if (paths.length > 0) {
    const body = [
      journal.ending?.summary,
      journal.commits.map((each) => `This reverts commit ${each}.`).join("\n"),
    ];
    const subject = `Revert "${subjectLine(slice)}"`;
    yield* checkout.commit([subject, ...body].join("\n\n"), { index, isSigned: true });
  }
}, Effect.scoped);

/** With the slice's `.gitignore` gone, what it had git ignore comes to light. */
const noteUncovered = Effect.fnUntraced(function* (slice: SliceInHand) {
  const isSpared = yield* sparedPaths(slice);
  const changes = yield* slice.checkout.changes();
  const paths = changes
    .filter(({ path, isUntracked }) => isUntracked && !isSpared(path))
    .map(({ path }) => path);
  yield* addBystanders(slice, paths, "checks");
  if (paths.length > 0) {
    yield* slice.run.warn(
      `Reverting ${slice.id} left ${someOf(paths)}, which only its .gitignore hid. The loop will not commit that.`,
    );
  }
});

export const revert = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { checkout } = slice;
  const { base, commit, ending } = slice.journal;
  if (commit === null || commit === base) {
    return yield* slice.save({ step: "record" });
  }

  if (ending?.result === "abandoned") {
    const ref = yield* checkout.keep(commit, slice.id);
    yield* slice.run.warn(
      `The unfinished work of ${slice.id} is kept under ${ref}. To see it: git diff ${base.slice(0, 10)} ${ref}`,
    );
  }
  const head = (yield* checkout.head()).commit;
  if (yield* checkout.holds(head, commit)) {
    yield* undo(slice, commit, head);
  }

  const diff = yield* checkout.diff(base, commit);
  if (/^diff --git .*\.gitignore$/m.test(diff)) {
    yield* noteUncovered(slice);
  }
  yield* slice.save({ step: "record", revertedDiff: clipDiff(diff, limits.loopDiffCharacters) });
});
