/** Looks at a working tree. A snapshot is taken only when its status or a changed file's times have moved. */
import { createHash } from "node:crypto";
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { Checkpoints } from "../../services/Checkpoints.ts";
import { limits } from "../../src/domain/limits.ts";
import { PLAIN_DIFF, parseChangedFiles } from "../../src/domain/review/gitOutput.ts";
import type { Checkout } from "./Checkout.ts";
import { pushedToFork } from "./Checkout.ts";
import { findHeldBack } from "./heldBack.ts";
import type { Base, Sight } from "./Memory.ts";

const USUAL_BASES = ["main", "master", "trunk"];

/** Porcelain v2's entries, by their first letter: how many words come before the path. */
const WORDS_BEFORE_PATH: Readonly<Record<string, number>> = { "1": 8, u: 10, "?": 1 };

const STATUS = [
  ...["status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"],
  ...["--untracked-files=all", "--ignore-submodules=dirty"],
];

export function compare(checkout: Checkout, from: string, to: string) {
  const words = ["diff-tree", "-r", "-z", "--raw", "--numstat", "--find-renames", ...PLAIN_DIFF, from, to];
  return Effect.map(checkout.text(words), parseChangedFiles);
}

function stampsOf(root: string, entries: ReadonlyArray<string>): Promise<string[]> {
  const stamps = entries.slice(0, limits.reviewFiles).map(async (entry) => {
    const path = entry.split(" ").slice(WORDS_BEFORE_PATH[entry.charAt(0)]).join(" ");
    const info = await lstat(join(root, path)).catch(() => undefined);
    return `${info?.size} ${info?.mtimeMs} ${info?.ctimeMs}`;
  });
  return Promise.all(stamps);
}

/** Each ref that could be the base or the pushed branch, with what it points to if it is symbolic. */
const readRefs = Effect.fnUntraced(function* (checkout: Checkout, branch: string | null) {
  const patterns = [
    ...["HEAD", branch ?? "HEAD", ...USUAL_BASES].map((name) => `refs/remotes/*/${name}`),
    ...USUAL_BASES.map((name) => `refs/heads/${name}`),
    ...(checkout.workspace ? [checkout.workspace.base.ref] : []),
    ...(checkout.memory.asked?.pull ? [`refs/remotes/*/${checkout.memory.asked.pull.base}`] : []),
  ];
  const listing = yield* checkout.text([
    "for-each-ref",
    "--format=%(refname) %(symref) %(objectname)",
    ...patterns,
  ]);
  const rows = listing.split("\n").map((line) => line.split(" "));
  return { listing, refs: new Map(rows.map(([name = "", target = ""]) => [name, target])) };
});

const findRemote = Effect.fnUntraced(function* (checkout: Checkout, branch: string | null) {
  const entries = (
    (yield* checkout.ask(["config", "--get-regexp", String.raw`^(remote|branch)\.`])) ?? ""
  ).split("\n");
  const setting = (key: string) =>
    entries.findLast((entry) => entry.startsWith(`${key} `))?.slice(key.length + 1);
  const remotes = entries.flatMap((entry) => /^remote\.(\S+)\.url /.exec(entry)?.[1] ?? []);
  const choices = [
    setting(`branch.${branch}.pushremote`),
    setting("remote.pushdefault"),
    checkout.workspace?.remote,
    setting(`branch.${branch}.remote`),
    "origin",
    ...remotes,
  ];
  return choices.find((name) => remotes.includes(name ?? "")) ?? null;
});

/** A workspace has its own. Otherwise it is the pull request's, or the remote's default branch. */
function chooseBase(
  { workspace, memory }: Checkout,
  branch: string | null,
  remote: string | null,
  refs: ReadonlyMap<string, string>,
): Base | null {
  const prefix = `refs/remotes/${remote}/`;
  const pullsBase = memory.asked?.branch === branch ? memory.asked.pull?.base : undefined;
  const names = [pullsBase ?? "", refs.get(`${prefix}HEAD`)?.slice(prefix.length) ?? "", ...USUAL_BASES];
  const choices = [
    ...(workspace ? [workspace.base] : []),
    ...names.map((name) => ({ ref: prefix + name, branch: name })),
    ...USUAL_BASES.map((name) => ({ ref: `refs/heads/${name}`, branch: name })),
  ];
  const existing = new Set([...refs.keys(), ...refs.values()]);
  return choices.find(({ ref }) => existing.has(ref)) ?? null;
}

const lookNow = Effect.fnUntraced(function* (checkout: Checkout) {
  const { repository, memory, workspace } = checkout;
  const status = (yield* checkout.text(STATUS)).split("\0").filter(Boolean);
  const named = status.find((line) => line.startsWith("# branch.head "))?.split(" ")[2];
  const branch = named === "(detached)" ? null : (named ?? null);
  const entries = status.filter((line) => !line.startsWith("#"));
  const stamps = yield* Effect.promise(() => stampsOf(repository.root, entries));
  const { listing, refs } = yield* readRefs(checkout, branch);
  const remote = yield* findRemote(checkout, branch);
  const base = chooseBase(checkout, branch, remote, refs);
  const forksHead = pushedToFork(checkout);

  const facts = JSON.stringify([status, stamps, listing, remote, base, forksHead]);
  const revision = createHash("sha256").update(facts).digest("hex").slice(0, 16);
  if (memory.sight?.revision === revision) {
    return memory.sight;
  }

  const { tree, head } = yield* (yield* Checkpoints).look(repository);
  const committed = head ?? (yield* checkout.text(["hash-object", "-t", "tree", "--stdin"]));
  const start = base && head ? yield* checkout.ask(["merge-base", base.ref, head]) : undefined;
  const counting = ["rev-list", "--count", "--ignore-missing", "HEAD", "--not", "--remotes", ...forksHead];
  const uncommitted = yield* compare(checkout, committed, tree);
  const sight: Sight = {
    revision,
    branch,
    head,
    tree,
    committed,
    base,
    start: start ?? committed,
    uncommitted,
    heldBack: yield* findHeldBack(checkout, uncommitted),
    hasConflicts: entries.some((entry) => entry.startsWith("u ")),
    remote,
    isPublished: Boolean(workspace?.fork) || refs.has(`refs/remotes/${remote}/${branch}`),
    unpushedCommits: remote && head ? Number(yield* checkout.text(counting)) : 0,
  };
  memory.sight = sight;
  return sight;
});

export function look(checkout: Checkout) {
  return checkout.memory.looking.withPermit(lookNow(checkout));
}
