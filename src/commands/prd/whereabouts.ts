/** Asks git what has become of the receipts' commits: a few calls a branch, however many there are. It writes nothing. */
import * as Effect from "effect/Effect";
import { Git, type GitFailed } from "../../../services/Git.ts";
import { isOwnPath } from "../../domain/loop/paths.ts";
import type { LoopState, Receipt } from "../../domain/loop/state.ts";
import {
  type Evidence,
  receiptKey,
  receiptsIn,
  type Sightings,
  type Whereabouts,
  whereaboutsOf,
} from "../../domain/loop/whereabouts.ts";

/** Gives git these lines on its standard input. With none, git is not asked. */
type Ask = (words: ReadonlyArray<string>, lines: ReadonlyArray<string>) => Effect.Effect<string, GitFailed>;

const HASH = /^[\da-f]{40,64}$/;
const SUBMODULE_MODE = "160000";

/** From `diff-tree --raw -z`: the commit that the files after it belong to, or one file. */
const RAW_ENTRY = /(?::(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)|([\da-f]+))\0/g;

function parseRaw(output: string) {
  let commit = "";
  const blob = (hash = "") => (/^0+$/.test(hash) ? null : hash);
  return [...output.matchAll(RAW_ENTRY)].flatMap(([, oldMode, newMode, before, after, path, header]) => {
    commit = header ?? commit;
    // `cat-file` can be asked of neither a submodule nor a name with a line break.
    const isComparable =
      path !== undefined &&
      before !== after &&
      !isOwnPath(path) &&
      !/[\r\n]/.test(path) &&
      ![oldMode, newMode].includes(SUBMODULE_MODE);
    return isComparable ? [{ commit, path, before: blob(before), after: blob(after) }] : [];
  });
}

const lookUp = Effect.fnUntraced(function* (ask: Ask, names: ReadonlyArray<string>) {
  const unique = [...new Set(names)];
  const answers = (yield* ask(["cat-file", "--batch-check=%(objectname)"], unique)).split("\n");
  return new Map(unique.map((name, index) => [name, HASH.exec(answers[index] ?? "")?.[0] ?? null]));
});

function lastOf({ commit }: Receipt): string {
  return commit ?? "";
}

function baseOf({ commit, commits }: Receipt): string {
  return `${commits[0] ?? commit}^`;
}

function branchOf({ branch = "" }: Receipt): string {
  return `refs/heads/${branch.replace(/\s/g, "")}`;
}

/** Where each of these commits that the tip does not hold stands. */
const offBranch = Effect.fnUntraced(function* (ask: Ask, tip: string, commits: ReadonlyArray<string>) {
  const lines = yield* ask(
    ["rev-list", "--parents", "--topo-order", "--reverse", `^${tip}`, "--stdin"],
    commits,
  );
  const places = new Map<string, Evidence["commit"]>();
  for (const [commit = "", ...parents] of lines.split("\n").map((line) => line.split(" "))) {
    const isAhead = parents.some((parent) => parent === tip || places.get(parent) === "ahead");
    places.set(commit, isAhead ? "ahead" : "aside");
  }
  return places;
});

/** `receipts` are oldest first, and their commits exist. */
const compareWith = Effect.fnUntraced(function* (
  ask: Ask,
  tip: string,
  receipts: ReadonlyArray<Receipt>,
  found: ReadonlyMap<string, string | null>,
) {
  const places = yield* offBranch(ask, tip, receipts.map(lastOf));
  const strays = receipts.map(lastOf).filter((commit) => places.has(commit));
  const orphans = new Set(
    (yield* ask(["rev-list", "--stdin", "--not", "--branches", "--remotes"], strays)).split("\n"),
  );

  const withWork = receipts.filter((receipt) => receipt.commits.length > 0 && found.get(baseOf(receipt)));
  const ranges = withWork.map((receipt) => `${lastOf(receipt)} ${found.get(baseOf(receipt))}`);
  const changed = parseRaw(yield* ask(["diff-tree", "-r", "--raw", "-z", "--no-renames", "--stdin"], ranges));
  const current = yield* lookUp(
    ask,
    changed.map(({ path }) => `${tip}:${path}`),
  );

  const strayVersions = new Map<string, ReadonlyArray<string | null>>();
  const versions = changed.map(({ commit, path, before, after }) => {
    const earlier = places.has(commit) ? [...(strayVersions.get(path) ?? []), before] : [before];
    if (places.has(commit)) {
      strayVersions.set(path, earlier);
    }
    return { commit, earlier, after, now: current.get(`${tip}:${path}`) ?? null };
  });
  const filesOf = Map.groupBy(versions, ({ commit }) => commit);

  // Only a revert's message tells new files that were reverted from new files that were moved.
  const [vanished] = withWork
    .map(lastOf)
    .filter((commit) => !places.has(commit) && filesOf.get(commit)?.every(({ now }) => now === null));
  const reverts = yield* ask(
    ["rev-list", "--format=%b", "--grep=This reverts commit", "--stdin"],
    vanished === undefined ? [] : [tip, `^${vanished}`],
  );
  const reverted = new Set(reverts.match(/(?<=This reverts commit )[\da-f]+/g));

  return receipts.map((receipt): [string, Whereabouts] => {
    const last = lastOf(receipt);
    const whereabouts = whereaboutsOf({
      commit: places.get(last) ?? (reverted.has(last) ? "reverted" : "onBranch"),
      isOnAnyBranch: !orphans.has(last),
      files: receipt.commits.length === 0 ? [] : (filesOf.get(last) ?? []),
    });
    return [receiptKey(receipt), whereabouts];
  });
});

const sight = Effect.fnUntraced(function* (root: string, receipts: ReadonlyArray<Receipt>) {
  const git = yield* Git;
  const repository = receipts.length === 0 ? undefined : yield* git.find(root);
  const ask: Ask = (words, lines) =>
    repository === undefined || lines.length === 0
      ? Effect.succeed("")
      : git.text(repository, words, { stdin: `${lines.join("\n")}\n` });

  const names = receipts.flatMap((receipt) => [lastOf(receipt), baseOf(receipt), branchOf(receipt)]);
  const found = yield* lookUp(ask, ["HEAD", ...names]);
  const sightings = new Map(
    receipts.map((receipt): [string, Whereabouts] => [receiptKey(receipt), "unknown"]),
  );

  // Work that waits on a workspace's branch is looked for there.
  const byTip = Map.groupBy(
    receipts.filter((receipt) => found.get(lastOf(receipt))),
    (receipt) => found.get(branchOf(receipt)) ?? found.get("HEAD"),
  );
  for (const [tip, group] of byTip) {
    for (const [key, whereabouts] of tip ? yield* compareWith(ask, tip, group, found) : []) {
      sightings.set(key, whereabouts);
    }
  }
  return sightings;
});

/** If git cannot tell, nothing is said of any receipt. */
export function readSightings(root: string, state: LoopState): Effect.Effect<Sightings, never, Git> {
  const receipts = receiptsIn(state)
    .filter((receipt) => [lastOf(receipt), ...receipt.commits].every((hash) => HASH.test(hash)))
    .toSorted((first, second) => first.completedAt.localeCompare(second.completedAt));
  return Effect.orElseSucceed(sight(root, receipts), () => new Map());
}
