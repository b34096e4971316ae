import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, text, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { SessionId } from "../session/session.ts";
import { printable } from "../text/printable.ts";
import { someOf } from "./names.ts";
import { presentConflicts, presentSettings, presentWorkspace, presentWorkspaces } from "./present.ts";
import { ShownSettings } from "./settings.ts";
import { Workspace, WorkspaceStatus } from "./workspace.ts";

const workspaceField = optionalText("A workspace's name, branch or id; inside one, that one");
const trustField = flag("Trust the repository's scripts as they now are");
const agentField = optionalText("An agent CLI's id. By default, your usual one");
const Named = Schema.Struct({ workspace: workspaceField });
const Started = Schema.Struct({ id: SessionId });

const Updated = Schema.Struct({
  /** It has failed if conflicts are left to the caller. */
  outcome: Schema.Literals(["finished", "failed"]),
  result: Schema.Literals(["current", "updated", "conflicts", "aborted"]),
  files: Schema.Array(Schema.String),
  notices: Schema.Array(Schema.String),
  /** The agent that was given the conflicts. */
  session: Schema.NullOr(SessionId),
});

function presentUpdate({ result, files, notices, session }: typeof Updated.Type): string {
  const next =
    session === null
      ? "Resolve them, hand them over with `ember workspace resolve`, or go back with `--abort`."
      : `The agent in ${session} has been asked to resolve them.`;
  const said = {
    current: "It has all of its base.",
    updated: "Updated.",
    aborted: "It is as it was before the update.",
    conflicts: `Conflicts in ${printable(someOf(files, 10))}. ${next}`,
  };
  return [...notices, said[result]].join("\n");
}

export const workspaceCommands = [
  defineCommand({
    name: "workspace new",
    help: "Make a worktree and a branch for one stream of work",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      name: optionalText("By default, that of the branch, the PR or the issue"),
      branch: optionalText("Check out this branch, or cut it if there is none"),
      pr: Schema.optionalKey(wholeNumber("Check out this GitHub pull request", 1, 2 ** 31)),
      issue: optionalText("A Linear key, a GitHub number, or an issue's address"),
      base: optionalText("The branch to cut from and compare against. By default, the remote's own"),
      project: optionalText("A project's name or a folder. By default, the current folder"),
      trust: trustField,
    }),
    positionals: ["name"],
    output: Workspace,
    present: presentWorkspace,
  }),
  defineCommand({
    name: "workspace list",
    aliases: ["workspaces"],
    help: "List the workspaces",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({ all: flag("Archived ones too") }),
    output: Schema.Array(Workspace),
    present: presentWorkspaces,
  }),
  defineCommand({
    name: "workspace show",
    help: "Print a workspace's folder, branch, port and state",
    runs: "host",
    agentsMayCall: true,
    input: Named,
    positionals: ["workspace"],
    output: Workspace,
    present: presentWorkspace,
  }),
  defineCommand({
    name: "workspace open",
    help: "Start a shell or an agent in a workspace",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      workspace: workspaceField,
      agent: optionalText("An agent CLI's id, or `default`"),
    }),
    positionals: ["workspace"],
    output: Started,
    present: ({ id }) => `Started session ${id} there. \`ember focus ${id}\` shows it.`,
  }),
  defineCommand({
    name: "workspace move",
    help: "Move a workspace to another column",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "writes",
      describe: ({ status }) => `Move its workspace to ${status}`,
      forPeopleOnly: ({ status }) =>
        status === "done" || status === "canceled"
          ? `Only a person may mark a workspace ${status}. Move it to in-review, and tell the user where it stands.`
          : undefined,
    },
    tool: {
      name: "move_workspace",
      description:
        "Move the workspace that you work in to another board column. Only the user may choose done or canceled.",
      annotations: {
        title: "Move the workspace",
        readOnlyHint: false,
        destructiveHint: false,
        idempotentHint: true,
        openWorldHint: false,
      },
      harmless: true,
    },
    input: Schema.Struct({
      workspace: workspaceField,
      status: WorkspaceStatus.annotate({ description: "The column" }),
    }),
    positionals: ["workspace", "status"],
    output: Workspace,
    present: ({ name, status }) => `${name} is in ${status}.`,
  }),
  defineCommand({
    name: "workspace base",
    help: "Compare a workspace against another branch. No commit or file changes",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ workspace: workspaceField, base: text("A branch") }),
    positionals: ["workspace", "base"],
    output: Workspace,
    present: presentWorkspace,
  }),
  defineCommand({
    name: "workspace update",
    help: "Fetch a workspace's base, and merge it in",
    runs: "host",
    exitsByOutcome: true,
    usesEnvironment: true,
    input: Schema.Struct({
      workspace: workspaceField,
      rebase: flag("Rebase onto it instead"),
      resolve: flag("Hand any conflicts to the workspace's agent"),
      abort: flag("Go back from an update that stopped on conflicts"),
    }),
    positionals: ["workspace"],
    output: Updated,
    present: presentUpdate,
  }),
  defineCommand({
    name: "workspace resolve",
    help: "Hand a stopped merge or rebase to the workspace's agent, or to a new one",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ workspace: workspaceField, agent: agentField }),
    positionals: ["workspace"],
    output: Started,
    present: ({ id }) => `The agent in session ${id} has been asked to resolve the conflicts.`,
  }),
  defineCommand({
    name: "workspace conflicts",
    help: "List the workspaces that would conflict on merging, uncommitted edits included",
    runs: "host",
    agentsMayCall: true,
    input: Nothing,
    output: Schema.Array(
      Schema.Struct({ a: Schema.String, b: Schema.String, files: Schema.Array(Schema.String) }),
    ),
    present: presentConflicts,
  }),
  defineCommand({
    name: "workspace archive",
    help: "Save all of a workspace, close its sessions and remove its worktree",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      workspace: workspaceField,
      skipScript: flag("Do not run its archive script"),
      trust: trustField,
    }),
    positionals: ["workspace"],
    output: Workspace,
    present: presentWorkspace,
  }),
  defineCommand({
    name: "workspace restore",
    help: "Bring back a workspace that was archived, or whose folder is missing",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ workspace: text("A name from `ember workspace list --all`"), trust: trustField }),
    positionals: ["workspace"],
    output: Workspace,
    present: presentWorkspace,
  }),
  defineCommand({
    name: "workspace remove",
    help: "Delete an archived workspace and what was saved of it, for good. Its branch stays",
    runs: "host",
    destroys: true,
    input: Schema.Struct({ workspace: text("A name from `ember workspace list --all`") }),
    positionals: ["workspace"],
    output: Schema.Struct({ keptOn: Schema.NullOr(Schema.String) }),
    present: ({ keptOn }) =>
      keptOn === null ? "" : `Nothing else had its commits, so they are now on the branch ${keptOn}.`,
  }),
  defineCommand({
    name: "workspace settings",
    help: "Print the scripts and variables that the repository gives a workspace",
    runs: "host",
    agentsMayCall: true,
    input: Named,
    positionals: ["workspace"],
    output: ShownSettings,
    present: presentSettings,
  }),
  defineCommand({
    name: "workspace trust",
    help: "Trust a workspace's scripts until they change, and run its setup",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      workspace: workspaceField,
      fingerprint: optionalText("From `ember workspace settings`, to trust only what you read there"),
    }),
    positionals: ["workspace"],
    output: ShownSettings,
    present: presentSettings,
  }),
  defineCommand({
    name: "workspace setup",
    help: "Run a workspace's setup script, if it or a lockfile has changed",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      workspace: workspaceField,
      force: flag("Even if nothing has changed"),
      trust: trustField,
    }),
    positionals: ["workspace"],
    output: Schema.Struct({ id: Schema.NullOr(SessionId) }),
    present: ({ id }) =>
      id === null
        ? "There is nothing to set up: no script or lockfile has changed."
        : `The setup is running in session ${id}.`,
  }),
  defineCommand({
    name: "workspace run",
    help: "Start one of a workspace's scripts, or start it afresh",
    runs: "host",
    usesEnvironment: true,
    keys: [{ key: "Ctrl+Alt+R" }],
    input: Schema.Struct({
      workspace: workspaceField,
      script: optionalText("By default, the default one"),
      trust: trustField,
    }),
    positionals: ["workspace", "script"],
    output: Started,
    present: ({ id }) => `It is running in session ${id}.`,
  }),
  defineCommand({
    name: "workspace stop",
    help: "Stop a workspace's running scripts",
    runs: "host",
    input: Schema.Struct({ workspace: workspaceField, script: optionalText("Only this one") }),
    positionals: ["workspace", "script"],
    output: Nothing,
  }),
  defineCommand({
    name: "workspace brief",
    help: "Print the first brief that was made from a workspace's issue or PR",
    runs: "host",
    input: Named,
    positionals: ["workspace"],
    output: Schema.Struct({ brief: Schema.NullOr(Schema.String) }),
    present: ({ brief }) => brief ?? "No brief is waiting.",
  }),
  defineCommand({
    name: "workspace send",
    help: "Give a workspace's first brief to its agent, or to a new one",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      workspace: workspaceField,
      brief: optionalText("Your own wording, in its place"),
      agent: agentField,
    }),
    positionals: ["workspace", "brief"],
    stdin: "brief",
    output: Started,
    present: ({ id }) => `The brief goes to the agent in session ${id}.`,
  }),
  defineCommand({
    name: "workspace dismiss",
    help: "Clear a workspace's notices",
    runs: "host",
    input: Schema.Struct({ workspace: workspaceField, brief: flag("Discard its first brief instead") }),
    positionals: ["workspace"],
    output: Nothing,
  }),
  defineCommand({
    name: "workspace create",
    help: "Open the dialog for a new workspace",
    runs: "window",
    keys: [{ key: "Ctrl+Alt+G" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "workspace details",
    help: "Show a workspace's base, conflicts, scripts and first brief",
    runs: "window",
    input: Named,
    positionals: ["workspace"],
    output: Nothing,
  }),
  defineCommand({
    name: "workspace archived",
    help: "Show the archived workspaces",
    runs: "window",
    input: Nothing,
    output: Nothing,
  }),
] as const;
