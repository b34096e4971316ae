/** Works out a new workspace's name, base and branch. Only fetching changes anything. */
import * as Effect from "effect/Effect";
import type { NewWorkspace } from "../../services/Workspaces.ts";
import { limits } from "../../src/domain/limits.ts";
import { counted } from "../../src/domain/text/counted.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { firstBrief, renameRequest } from "../../src/domain/workspace/briefs.ts";
import {
  branchFor,
  firstFree,
  freeBranch,
  isSameName,
  withPrefix,
} from "../../src/domain/workspace/names.ts";
import type { WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import type { RepositorySettings } from "../../src/domain/workspace/settings.ts";
import { branchNamed, chooseRemote, defaultBranch, type FreshBase, locate } from "./base.ts";
import { exists, refusal } from "./disk.ts";
import { fetchHead, type PullRequest, remoteOf } from "./pullRequest.ts";
import { Registry } from "./Registry.ts";
import { branchNames, checkoutOf, distance, type GitIn, unregister } from "./repository.ts";

const MADE_NAME_CHARACTERS = 60;

const STATES = { OPEN: "open", MERGED: "merged", CLOSED: "closed" } as const;

interface BranchPlan {
  readonly branch: string;
  /** Where to cut it. Null if it exists. */
  readonly cutAt: string | null;
  /** A later commit of the remote's, for a branch that exists. */
  readonly catchUpTo?: string | undefined;
  readonly upstream?: { readonly remote: string; readonly branch: string } | undefined;
  readonly notices: ReadonlyArray<string>;
}

export interface Planning<Failure> {
  readonly git: GitIn;
  readonly request: NewWorkspace;
  readonly settings: RepositorySettings;
  readonly pull: PullRequest | undefined;
  freshBase(remote: string | null, branch: string): Effect.Effect<FreshBase, Failure>;
}

function madeName({ source }: NewWorkspace, pull: PullRequest | undefined): string {
  switch (source.kind) {
    case "name":
    case "files":
      return "";
    case "branch":
      return source.branch;
    case "pullRequest":
      return `#${source.number} ${pull?.title}`;
    case "issue":
      return `${source.issue.key} ${source.issue.title}`;
  }
}

/** One whose folder was removed by hand gives way, and hands on its branch. */
const chooseName = Effect.fnUntraced(function* (
  git: GitIn,
  request: NewWorkspace,
  pull: PullRequest | undefined,
) {
  const registry = yield* Registry;
  const others = registry.records().filter(({ project }) => project === git.repository.main);
  const holderOf = (name: string) => others.find((other) => isSameName(other.name, name));
  const given = oneLine(request.name ?? "").normalize("NFC");
  if (given.length > limits.workspaceNameCharacters) {
    return yield* refusal(
      `A workspace's name has at most ${limits.workspaceNameCharacters} characters. Choose a shorter one.`,
    );
  }

  const name =
    given ||
    firstFree(
      oneLine(madeName(request, pull), MADE_NAME_CHARACTERS),
      (made) => holderOf(made) !== undefined,
      " ",
    );
  const holder = holderOf(name);
  if (name === "") {
    return yield* refusal("Give the workspace a name, or say which branch, PR or issue it is for.");
  }
  if (name === ".") {
    return yield* refusal('In a command, "." means the workspace that you are in. Choose another name.');
  }
  if (holder?.phase === "live" && !(yield* exists(holder.path))) {
    yield* unregister(git, holder);
    return { name, replaced: holder };
  }
  if (holder !== undefined) {
    const next =
      holder.phase === "archived"
        ? "is archived. Restore or remove it, or"
        : `is at ${holder.path}. Open it, or`;
    return yield* refusal(`The workspace "${holder.name}" ${next} choose another name.`);
  }
  return { name, replaced: undefined };
});

const checkFree = Effect.fnUntraced(function* (git: GitIn, branch: string) {
  const folder = yield* checkoutOf(git, branch);
  const records = (yield* Registry).records().filter(({ project }) => project === git.repository.main);
  const holder = records.find(
    (record) => record.path === folder || (record.phase === "creating" && record.branch === branch),
  );
  if (holder !== undefined) {
    return yield* refusal(
      `${branch} is the branch of the workspace "${holder.name}". Use that: \`ember workspace open ${holder.id}\`.`,
    );
  }
  if (folder !== undefined) {
    return yield* refusal(
      `${branch} is checked out at ${oneLine(folder)}. Work there, or cut a new branch from it with --base.`,
    );
  }
});

/** Undefined if there is no such branch, here or there. */
const existingBranch = Effect.fnUntraced(function* (git: GitIn, remote: string | null, branch: string) {
  yield* checkFree(git, branch);
  const { ours, theirs, trouble } = yield* locate(git, remote, branch);
  const notices = trouble === undefined ? [] : [trouble];
  if (trouble !== undefined && (ours ?? theirs) === undefined) {
    // A new branch of that name would have nothing to do with the one that was meant.
    return yield* refusal(`There is no branch ${branch} here. ${trouble}`);
  }
  if (ours === undefined) {
    return theirs === undefined || remote === null
      ? undefined
      : ({ branch, cutAt: theirs, upstream: { remote, branch }, notices } as BranchPlan);
  }

  const { ahead, behind } = yield* distance(git, ours, theirs ?? ours);
  if (ahead > 0 && behind > 0) {
    notices.push(`The local ${branch} has diverged, and lacks ${counted(behind, "commit")} of ${remote}'s.`);
  }
  return {
    branch,
    cutAt: null,
    catchUpTo: ahead === 0 && behind > 0 ? theirs : undefined,
    notices,
  } as BranchPlan;
});

export const plan = Effect.fnUntraced(function* <Failure>({
  git,
  request,
  settings,
  pull,
  freshBase,
}: Planning<Failure>) {
  const { source } = request;
  const { name, replaced } = yield* chooseName(git, request, pull);
  const usualRemote = yield* chooseRemote(git, settings.git.remote);
  const { remote, fork } = pull
    ? yield* remoteOf(git, pull, usualRemote)
    : { remote: usualRemote, fork: null };
  const typedBase = request.base ?? pull?.baseRefName ?? settings.git.branchFrom;
  const baseBranch = typedBase
    ? yield* branchNamed(git, typedBase, remote)
    : yield* defaultBranch(git, remote);
  const pullBranch = fork === null ? pull?.headRefName : undefined;
  const asked = source.kind === "branch" ? source.branch : pullBranch;
  const named = asked === undefined ? undefined : yield* branchNamed(git, asked, remote);
  const fresh = yield* freshBase(remote, baseBranch);

  const records = (yield* Registry).records().filter(({ project }) => project === git.repository.main);
  const taken = [...(yield* branchNames(git)), ...records.map(({ branch }) => branch)];

  const chooseBranch = Effect.gen(function* () {
    const wanted = named ?? (source.kind === "name" ? replaced?.branch : undefined);
    const existing = wanted === undefined ? undefined : yield* existingBranch(git, remote, wanted);
    if (existing !== undefined) {
      return existing;
    }
    if (pull !== undefined && remote !== null) {
      const branch =
        named ??
        freeBranch(branchFor(`${pull.headRepositoryOwner?.login ?? "fork"}/${pull.headRefName}`), taken);
      const upstream = fork?.url ? { remote: fork.url, branch: fork.branch } : undefined;
      return {
        branch,
        cutAt: yield* fetchHead(git, remote, pull.number),
        upstream,
        notices: [],
      } as BranchPlan;
    }
    const suggested = source.kind === "issue" && request.name === undefined ? source.issue.branch : undefined;
    const made = suggested ? branchFor(suggested) : withPrefix(settings.git.branchPrefix, branchFor(name));
    const branch = named ?? (yield* branchNamed(git, freeBranch(made, taken), null));
    const notices =
      named === undefined ? [] : [`There was no branch ${named}, so it was cut from ${baseBranch}.`];
    const cutAt = source.kind === "files" ? source.head : fresh.start;
    return { branch, cutAt, notices: [...fresh.notices, ...notices] } as BranchPlan;
  });
  const { branch, cutAt, notices, catchUpTo, upstream } = yield* chooseBranch;

  const issue = source.kind === "issue" ? source.issue : undefined;
  const { general, branch_rename: renaming } = settings.prompts;
  const brief = issue
    ? firstBrief(`issue ${issue.key}`, issue, [general, renaming && renameRequest(branch, renaming)])
    : pull && firstBrief(`pull request #${pull.number}`, { ...pull, text: pull.body }, [general]);
  const facts = {
    name,
    branch,
    cutAt,
    base: fresh.base,
    remote,
    fork,
    notices,
    brief: brief ?? null,
    issue: issue ? { tracker: issue.tracker, key: issue.key, title: issue.title, url: issue.url } : null,
    pullRequest: pull ? { number: pull.number, url: pull.url, state: STATES[pull.state] } : null,
  } satisfies Partial<WorkspaceRecord>;
  return { facts, catchUpTo, upstream, replaced };
});
