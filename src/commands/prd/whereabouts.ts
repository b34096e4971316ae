/** Asks git what has become of the receipts' commits: a few calls, however many there are. It writes nothing. */
import * as Effect from "effect/Effect";
import { Git } from "../../../services/Git.ts";
import { isOwnPath } from "../../domain/loop/paths.ts";
import type { Receipt } from "../../domain/loop/state.ts";
import type { LoopStatus } from "../../domain/loop/status.ts";
import { goneWarning, type Whereabouts, whereaboutsOf } from "../../domain/loop/whereabouts.ts";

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
      !isOwnPath(path) &&
      !/[\r\n]/.test(path) &&
      ![oldMode, newMode].includes(SUBMODULE_MODE);
    return isComparable ? [{ commit, path, before: blob(before), after: blob(after) }] : [];
  });
}

/** By the receipt's commit and its first, since one that was already met shares its commit with another. */
function keyOf({ commit, commits }: Receipt): string {
  return `${commit} ${commits[0]}`;
}

const readWhereabouts = Effect.fnUntraced(function* (root: string, receipts: ReadonlyArray<Receipt>) {
  const git = yield* Git;
  const repository = yield* git.find(root);
  const ask = (words: ReadonlyArray<string>, lines: ReadonlyArray<string>) =>
    repository === undefined || lines.length === 0
      ? Effect.succeed("")
      : git.text(repository, words, { stdin: `${lines.join("\n")}\n` });
  const lookUp = Effect.fnUntraced(function* (names: ReadonlyArray<string>) {
    const answers = (yield* ask(["cat-file", "--batch-check=%(objectname)"], names)).split("\n");
    return new Map(names.map((name, index) => [name, HASH.exec(answers[index] ?? "")?.[0] ?? null]));
  });

  const namesOf = ({ commit, commits: [first], branch }: Receipt) => ({
    last: `${commit}`,
    base: `${first ?? commit}^`,
    branch: `refs/heads/${branch ?? ""}`.replace(/\s/g, ""),
  });
  const found = yield* lookUp(receipts.flatMap((receipt) => Object.values(namesOf(receipt))));
  // Work that waits on a workspace's branch is where its receipt says.
  const expected = receipts.filter((receipt) => !found.get(namesOf(receipt).branch));
  const existing = expected.filter((receipt) => found.get(namesOf(receipt).last));

  const lasts = existing.map((receipt) => namesOf(receipt).last);
  const offBranch = new Set((yield* ask(["rev-list", "^HEAD", "--stdin"], lasts)).split("\n"));
  const ranges = existing.flatMap((receipt) => {
    const { last, base } = namesOf(receipt);
    return receipt.commits.length > 0 && found.get(base) ? [`${last} ${found.get(base)}`] : [];
  });
  const changed = parseRaw(yield* ask(["diff-tree", "-r", "--raw", "-z", "--no-renames", "--stdin"], ranges));
  const current = yield* lookUp([...new Set(changed.map(({ path }) => `HEAD:${path}`))]);
  const filesOf = Map.groupBy(
    changed.map((file) => ({ ...file, now: current.get(`HEAD:${file.path}`) ?? null })),
    ({ commit }) => commit,
  );

  return new Map(
    expected.map((receipt): [string, Whereabouts] => {
      const { last } = namesOf(receipt);
      const isOnBranch = Boolean(found.get(last)) && !offBranch.has(last);
      const files = receipt.commits.length === 0 ? [] : (filesOf.get(last) ?? []);
      return [keyOf(receipt), whereaboutsOf(isOnBranch, files)];
    }),
  );
});

/** If git cannot tell, as before the first commit, the status stays as it is. */
export const withWhereabouts = Effect.fnUntraced(function* (status: LoopStatus) {
  const receipts = status.prds
    .flatMap(({ criteria }) => criteria.flatMap(({ receipt }) => receipt ?? []))
    .filter(({ commit, commits }) => [commit ?? "", ...commits].every((hash) => HASH.test(hash)));
  const found = yield* Effect.orElseSucceed(readWhereabouts(status.root, receipts), () => undefined);

  const prds = status.prds.map((prd) => ({
    ...prd,
    criteria: prd.criteria.map((criterion) => {
      const whereabouts = criterion.receipt && found?.get(keyOf(criterion.receipt));
      return whereabouts ? { ...criterion, whereabouts } : criterion;
    }),
  }));
  const gone = prds.flatMap((prd) =>
    prd.criteria.filter(({ whereabouts }) => whereabouts === "gone").map(({ id }) => `${prd.id} ${id}`),
  );
  const warnings = gone.length === 0 ? status.warnings : [...status.warnings, goneWarning(gone)];
  return { ...status, prds, warnings } satisfies LoopStatus as LoopStatus;
});
