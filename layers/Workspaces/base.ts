/** Finds the branch that a workspace is cut from, and brings it up to date where that is safe. */
import * as Effect from "effect/Effect";
import { limits } from "../../src/domain/limits.ts";
import { counted } from "../../src/domain/text/counted.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import type { Base } from "../../src/domain/workspace/workspace.ts";
import { refusal } from "./disk.ts";
import { checkoutOf, distance, type GitIn } from "./repository.ts";

const USUAL_BASES = ["main", "master", "trunk", "develop"];

export type Fetched =
  { readonly kind: "fetched" | "absent" } | { readonly kind: "failed"; readonly reason: string };

export const chooseRemote = Effect.fnUntraced(function* (git: GitIn, wanted: string | null) {
  const remotes = yield* git.lines(["remote"]);
  if (wanted !== null && !remotes.includes(wanted)) {
    return yield* refusal(
      `git.remote_origin names "${oneLine(wanted, 60)}", which is no remote here. Add it, or change the settings file.`,
    );
  }
  return wanted ?? (remotes.includes("origin") ? "origin" : (remotes[0] ?? null));
});

/** A remote's name before it is dropped, as in `origin/main`, unless a local branch is called just that. */
export const branchNamed = Effect.fnUntraced(function* (git: GitIn, typed: string, remote: string | null) {
  const name = typed.trim().replace(/^refs\/(?:heads|remotes)\//, "");
  if (
    name.startsWith("-") ||
    name === "HEAD" ||
    (yield* git.ask(["check-ref-format", `refs/heads/${name}`])) === undefined
  ) {
    return yield* refusal(
      `Git allows no branch named "${oneLine(typed, 80)}". Leave out spaces and ~ ^ : ? * [ \\.`,
    );
  }
  const isRemote =
    remote !== null && name.startsWith(`${remote}/`) && !(yield* git.commitOf(`refs/heads/${name}`));
  return isRemote ? name.slice(remote.length + 1) : name;
});

export const defaultBranch = Effect.fnUntraced(function* (git: GitIn, remote: string | null) {
  const prefix = `refs/remotes/${remote}/`;
  const told = remote === null ? undefined : yield* git.ask(["symbolic-ref", "--quiet", `${prefix}HEAD`]);
  const refs = yield* git.lines(["for-each-ref", "--format=%(refname)", "refs/heads", prefix]);
  if (told !== undefined && refs.includes(told)) {
    return told.slice(prefix.length);
  }
  const usual = USUAL_BASES.find(
    (name) => refs.includes(prefix + name) || refs.includes(`refs/heads/${name}`),
  );
  return (
    usual ??
    (yield* git.branch) ??
    (yield* refusal("Ember cannot tell which branch to cut from. Name one with --base."))
  );
});

export function fetchRef(git: GitIn, remote: string, from: string, to: string): Effect.Effect<Fetched> {
  const words = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"];
  return Effect.match(
    git.text([...words, "--", remote, `+${from}:${to}`], { seconds: limits.fetchSeconds }),
    {
      onSuccess: (): Fetched => ({ kind: "fetched" }),
      onFailure: ({ message }): Fetched =>
        /couldn't find remote ref/i.test(message) ? { kind: "absent" } : { kind: "failed", reason: message },
    },
  );
}

export function fetchBranch(git: GitIn, remote: string, branch: string): Effect.Effect<Fetched> {
  return fetchRef(git, remote, `refs/heads/${branch}`, `refs/remotes/${remote}/${branch}`);
}

/** Fetches a branch, and says where it stands here and there. */
export const locate = Effect.fnUntraced(function* (git: GitIn, remote: string | null, branch: string) {
  const fetched = remote === null ? undefined : yield* fetchBranch(git, remote, branch);
  const remoteRef = `refs/remotes/${remote}/${branch}`;
  const theirs =
    fetched === undefined || fetched.kind === "absent" ? undefined : yield* git.commitOf(remoteRef);
  const ours = yield* git.commitOf(`refs/heads/${branch}`);
  const base: Base = { branch, ref: theirs === undefined ? `refs/heads/${branch}` : remoteRef };
  const trouble =
    fetched?.kind === "failed"
      ? `Could not fetch ${branch} from ${remote}, so it may be out of date. ${fetched.reason}`
      : undefined;
  return { base, ours, theirs, trouble };
});

export const findBase = Effect.fnUntraced(function* (git: GitIn, remote: string | null, branch: string) {
  const found = yield* locate(git, remote, branch);
  const commit = found.theirs ?? found.ours;
  if (commit === undefined) {
    const isEmpty = (yield* git.commitOf("HEAD")) === undefined;
    return yield* refusal(
      found.trouble ??
        (isEmpty
          ? "This repository has no commit to cut from. Make one first."
          : `There is no branch "${branch}". Name another as the base.`),
    );
  }
  return { ...found, commit };
});

/** Gives why a local branch was left where it is, if it was. */
const fastForward = Effect.fnUntraced(function* (git: GitIn, branch: string, to: string) {
  const folder = yield* checkoutOf(git, branch);
  if (folder === undefined) {
    // This refuses a branch that is being rebased or bisected.
    const moved = yield* git.ask(["branch", "--force", "--no-track", "--", branch, to]);
    return moved === undefined ? "is in use" : undefined;
  }
  if ((yield* git.ask(["-C", folder, "status", "--porcelain", "--untracked-files=no"])) !== "") {
    return "has uncommitted changes";
  }
  const merged = yield* git.ask(["-C", folder, "merge", "--quiet", "--ff-only", "--no-overwrite-ignore", to]);
  return merged === undefined ? "has files in the way" : undefined;
});

export const freshBase = Effect.fnUntraced(function* (git: GitIn, remote: string | null, branch: string) {
  const { base, commit, ours, theirs, trouble } = yield* findBase(git, remote, branch);
  const upstream = `${remote}/${branch}`;
  const from = (start: string, notice?: string) => ({
    base,
    start,
    notices: [trouble, notice].filter((said) => said !== undefined),
  });

  if (theirs === undefined) {
    const cause = remote === null ? "This repository has no remote" : `${remote} has no ${branch}`;
    return from(commit, trouble ? undefined : `${cause}, so the local ${branch} was used as it is.`);
  }
  if (ours === undefined || ours === theirs) {
    return from(theirs);
  }

  const { ahead, behind } = yield* distance(git, ours, theirs);
  if (behind === 0) {
    return from(
      ours,
      `Cut from the local ${branch}, which has ${counted(ahead, "commit")} that ${upstream} lacks.`,
    );
  }
  if (ahead > 0) {
    return from(
      theirs,
      `The local ${branch} has diverged and was left alone. Cut from ${upstream}, without ${counted(ahead, "commit")} of yours.`,
    );
  }
  const obstacle = yield* fastForward(git, branch, theirs);
  return from(
    theirs,
    obstacle && `The local ${branch} ${obstacle} and was left alone. Cut from ${upstream}.`,
  );
});

export type FreshBase = Effect.Success<ReturnType<typeof freshBase>>;
