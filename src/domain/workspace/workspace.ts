import * as Schema from "effect/Schema";
import { SessionId } from "../session/session.ts";

export const WorkspaceId = Schema.String.pipe(Schema.brand("WorkspaceId"));
export type WorkspaceId = typeof WorkspaceId.Type;

/** Its column on the board, in order. */
export const WorkspaceStatus = Schema.Literals(["backlog", "in-progress", "in-review", "done", "canceled"]);
export type WorkspaceStatus = typeof WorkspaceStatus.Type;

const LinkedIssue = Schema.Struct({
  tracker: Schema.Literals(["github", "linear"]),
  /** As people write it: `#12`, `ENG-12`. */
  key: Schema.String,
  title: Schema.String,
  url: Schema.String,
});
type LinkedIssue = typeof LinkedIssue.Type;

/** Its words are a stranger's. */
export interface IssueText extends LinkedIssue {
  readonly text: string;
  /** What its tracker would call the branch. */
  readonly branch?: string | undefined;
}

export const LinkedPullRequest = Schema.Struct({
  number: Schema.Int,
  url: Schema.String,
  state: Schema.Literals(["open", "merged", "closed"]),
  /** These two are as GitHub last told, and absent until it has been asked. */
  isDraft: Schema.optionalKey(Schema.Boolean),
  checks: Schema.optionalKey(Schema.Struct({ passed: Schema.Int, failed: Schema.Int, pending: Schema.Int })),
});
export type LinkedPullRequest = typeof LinkedPullRequest.Type;

/** What diffs, the PR and an update compare against. */
export const Base = Schema.Struct({
  /** The branch's name alone, as a PR names it. */
  branch: Schema.String,
  /** In full, for git: `refs/remotes/origin/main`, or with no remote `refs/heads/main`. */
  ref: Schema.String,
});
export type Base = typeof Base.Type;

export const RunScript = Schema.Struct({
  name: Schema.String,
  icon: Schema.String,
  isDefault: Schema.Boolean,
  /** Where it is running now. */
  session: Schema.NullOr(SessionId),
});
export type RunScript = typeof RunScript.Type;

/** Merging the two workspaces, uncommitted edits included, would conflict in these files. */
export const Clash = Schema.Struct({
  id: WorkspaceId,
  name: Schema.String,
  files: Schema.Array(Schema.String),
});
export type Clash = typeof Clash.Type;

/** What is stored of a workspace and shown as it is. New keys are optional. */
export const workspaceFacts = {
  id: WorkspaceId,
  name: Schema.String,
  /** The top of its worktree. Nothing is there while it is archived. */
  path: Schema.String,
  branch: Schema.String,
  port: Schema.Int,
  status: WorkspaceStatus,
  /** The project's path. `{ root: path, main: project }` is its repository. */
  project: Schema.String,
  base: Base,
  /** Null for a repository that has none. */
  remote: Schema.NullOr(Schema.String),
  issue: Schema.NullOr(LinkedIssue),
  pullRequest: Schema.NullOr(LinkedPullRequest),
  /** Set when it came from a fork's PR: where a push must go, in place of `remote` and `branch`. */
  fork: Schema.NullOr(Schema.Struct({ url: Schema.String, branch: Schema.String })),
  /** Epoch milliseconds. */
  createdAt: Schema.Finite,
  archivedAt: Schema.NullOr(Schema.Finite),
  /** What its creation, archiving or restoring had to say, a sentence each. */
  notices: Schema.Array(Schema.String),
};

/** What is found by looking, and not stored. */
export const Condition = Schema.Struct({
  busy: Schema.NullOr(Schema.Literals(["creating", "archiving", "restoring", "updating"])),
  /** Its folder was removed by hand. */
  isMissing: Schema.Boolean,
  /** Commits of the base that the branch lacks. Null until git has answered. */
  behind: Schema.NullOr(Schema.Int),
  /** A merge or a rebase has stopped, with these files still in conflict. */
  stopped: Schema.NullOr(
    Schema.Struct({ method: Schema.Literals(["merge", "rebase"]), files: Schema.Array(Schema.String) }),
  ),
  clashes: Schema.Array(Clash),
  scripts: Schema.Array(RunScript),
  /** Its settings file has scripts or variables that the user has not trusted as they now are. */
  needsTrust: Schema.Boolean,
  setup: Schema.Literals(["none", "due", "running", "done", "failed"]),
});
export type Condition = typeof Condition.Type;

export const Workspace = Schema.Struct({
  ...workspaceFacts,
  ...Condition.fields,
  /** A first brief waits for a person to read and send it. */
  hasBrief: Schema.Boolean,
});
export type Workspace = typeof Workspace.Type;

export function isInside(folder: string, top: string): boolean {
  return folder === top || folder.startsWith(`${top}/`) || folder.startsWith(`${top}\\`);
}

export function workspaceHolding<Placed extends Pick<Workspace, "path" | "archivedAt">>(
  workspaces: ReadonlyArray<Placed>,
  folder: string,
): Placed | undefined {
  return workspaces.find(({ path, archivedAt }) => archivedAt === null && isInside(folder, path));
}

/** For a person: `origin/main`. */
export function baseName({ ref }: Base): string {
  return ref.replace(/^refs\/(?:heads|remotes)\//, "");
}

/** Whether a file is one of those that Ember never puts in git. */
export function isEnvFile(path: string): boolean {
  return /(?:^|\/)\.env/i.test(path);
}
