/** Commits what the agent changed, on top of whatever it committed by itself. */
import * as Effect from "effect/Effect";
import { isOwnPath } from "../../../src/domain/loop/paths.ts";
import { among, type Change } from "../../../src/domain/loop/run/changes.ts";
import { HOOK_CHECK } from "../../../src/domain/loop/run/checkResults.ts";
import { oneLine } from "../../../src/domain/text/oneLine.ts";
import { someOf } from "../../../src/domain/workspace/names.ts";
import { addBystanders, sparedPaths } from "../bystanders.ts";
import { runCheck } from "../checks.ts";
import { refusal } from "../disk.ts";
import { inspect } from "../guard.ts";
import type { SliceInHand } from "../SliceInHand.ts";
import { compareSurroundings } from "../surroundings.ts";

const TITLE_CHARACTERS = 100;

export function subjectLine(slice: SliceInHand, title = slice.title): string {
  return `[ember:${slice.id}] ${oneLine(title, TITLE_CHARACTERS)}`;
}

export function leftBranch({ journal, id }: SliceInHand) {
  const name = journal.branch?.replace("refs/heads/", "");
  const back =
    name === undefined ? `git switch --detach ${journal.commit ?? journal.base}` : `git switch ${name}`;
  return refusal(
    `HEAD has left the branch that ${id} was on. Go back with \`${back}\`, then run \`ember resume\`.`,
  );
}

/**
 * An agent may cut a branch of its own, amend a commit that was there before it, or merge. Each time its files
 * are its work, and the loop's branch goes on from where it was. No file changes.
 */
const returnToBranch = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { checkout, journal } = slice;
  const { base, branch } = journal;
  const head = yield* checkout.head();
  const holdsBase = yield* checkout.holds(head.commit, base);
  // Were another branch's commits reverted with the slice, merging that branch would never bring them back.
  const added =
    head.commit === base ? [] : yield* checkout.list(["rev-list", `${base}..${head.commit}`, "--"]);
  const holdsOthers = added.some(among(journal.surroundings.otherTips));

  if (head.branch !== branch) {
    const tip = branch === null ? base : yield* checkout.ask(["rev-parse", "--verify", "--quiet", branch]);
    if (!holdsBase || holdsOthers || (tip !== undefined && !(yield* checkout.holds(head.commit, tip)))) {
      return yield* leftBranch(slice);
    }
    yield* checkout.text(["update-ref", "--no-deref", branch ?? "HEAD", head.commit]);
    yield* branch === null ? Effect.void : checkout.text(["symbolic-ref", "HEAD", branch]);
  } else if (!holdsBase || holdsOthers) {
    const ref = yield* checkout.keep(head.commit, `${slice.id}-rewritten`);
    yield* checkout.text(["update-ref", "-m", "ember: undo a rewrite", "HEAD", base]);
    yield* slice.run.warn(
      holdsBase
        ? `Another branch was merged during ${slice.id}. Only its files are taken, and the merge is at ${ref}.`
        : `History was rewritten during ${slice.id}, and has been put back. The rewrite is at ${ref}.`,
    );
  }
});

/** An agent's own `git add -A` takes in what checks left, or a secret that is no longer ignored. Gives those. */
const untrackSweptUp = Effect.fnUntraced(function* (slice: SliceInHand, isSpared: (path: string) => boolean) {
  const { checkout, journal } = slice;
  const committed = yield* checkout.pathsBetween(journal.base, (yield* checkout.head()).commit);
  const swept = committed.filter((path) => isSpared(path) && !isOwnPath(path));
  yield* checkout.resetIndex(journal.base, swept);
  if (swept.length > 0) {
    yield* slice.run.warn(
      `The agent committed ${someOf(swept)} in ${slice.id}. That is out of git again, but still in its history.`,
    );
  }
  return swept;
});

/** The evaluator must know that these are in no commit. */
const noteLeftOut = Effect.fnUntraced(function* (slice: SliceInHand, changes: ReadonlyArray<Change>) {
  const { id, journal, run } = slice;
  const isKnown = among(journal.bystanders.map(({ path }) => path));
  const untracked = changes
    .filter(({ path, isUntracked }) => isUntracked && !isKnown(path))
    .map(({ path }) => path);

  const uncovered = untracked.filter(among(journal.surroundings.ignored));
  yield* addBystanders(slice, uncovered, "unknown");
  if (uncovered.length > 0) {
    yield* run.warn(`${id} had git stop ignoring ${someOf(uncovered)}, which the loop will not commit.`);
  }

  const repositories = untracked.filter((path) => path.endsWith("/"));
  yield* addBystanders(slice, repositories, "checks");
  if (repositories.length > 0) {
    yield* run.warn(
      `${someOf(repositories)} is a git repository of its own, which the loop will not commit.`,
    );
  }
});

const commitChanges = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { checkout, journal } = slice;
  const isBystander = yield* sparedPaths(slice);
  const isSweptUp = among(yield* untrackSweptUp(slice, isBystander));
  const isSpared = (path: string) => isBystander(path) && !isSweptUp(path);
  const stageAll = Effect.gen(function* () {
    const changes = yield* checkout.changes();
    yield* checkout.stage(
      changes.filter(({ path, isUnstaged }) => isUnstaged && !isBystander(path)).map(({ path }) => path),
    );
    return changes;
  });
  const staged = checkout.list(
    ["diff-index", "--cached", "-z", "--name-only", "--no-renames", "HEAD", "--"],
    "\0",
  );

  yield* noteLeftOut(slice, yield* stageAll);
  let paths = yield* staged;
  const runsHook = journal.ending === null && journal.preflight.some(({ command }) => command === HOOK_CHECK);
  if (runsHook && !paths.every(isSpared)) {
    // A hook that formats files fails the first time, and passes once they are staged.
    yield* slice.save({ checks: [yield* runCheck(slice, HOOK_CHECK, stageAll)] });
    yield* stageAll;
    paths = yield* staged;
  }
  if (paths.every(isSpared)) {
    return;
  }

  // A PRD that the user has staged stays staged, and out of the commit.
  const spared = paths.filter(isSpared);
  const index = spared.length === 0 ? undefined : yield* checkout.temporaryIndex("copy");
  yield* checkout.resetIndex("HEAD", spared, index);
  yield* checkout.commit(subjectLine(slice), { index, isSigned: journal.ending?.result !== "abandoned" });
}, Effect.scoped);

export const commit = Effect.fnUntraced(function* (slice: SliceInHand) {
  yield* inspect(slice);
  yield* returnToBranch(slice);
  yield* commitChanges(slice);

  const { base, ending } = slice.journal;
  const commits = yield* slice.checkout.list([
    "rev-list",
    "--reverse",
    "--topo-order",
    `${base}..HEAD`,
    "--",
  ]);
  yield* slice.save({
    ...(yield* compareSurroundings(slice)),
    commits,
    commit: commits.at(-1) ?? base,
    step: ending === null ? "checks" : "revert",
  });
});
