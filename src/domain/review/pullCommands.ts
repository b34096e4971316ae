/** The commands from a commit to a merge. None that changes anything is open to agents. */
import * as Schema from "effect/Schema";
import { flag, optionalText, optionalTextList, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { presentReceipt, Receipt } from "../delivery/receipt.ts";
import { SessionId } from "../session/session.ts";
import { counted } from "../text/counted.ts";
import { oneLine } from "../text/oneLine.ts";
import { checkoutFields, objectId } from "./fields.ts";
import { presentChecks, presentCode, presentHeldBack, presentPlan, presentPull, shortId } from "./present.ts";
import { Check, Merged, MergeMethod, MergePlan, Pull } from "./pull.ts";
import { recipientField } from "./threadCommands.ts";

const checkField = text("A check's name, as `ember review checks` prints it");
const bodyField = optionalText("Markdown, or - to read it from standard input");
const exceptField = optionalTextList("Leave out this file or folder");
const terminalField = flag("Run git in a session of its own, where it can ask for a passphrase");

/** With `--terminal` nothing has happened yet: `session` is where git runs. */
const InTerminal = Schema.NullOr(SessionId);

function presentMerged({ pull, isMerged, workspace }: Merged): string {
  if (!isMerged) {
    return `#${pull.number} is in GitHub's merge queue.`;
  }
  const offer =
    workspace === null ? "" : ` Archive the workspace with \`ember workspace archive ${workspace}\`.`;
  return oneLine(`Merged #${pull.number} into ${pull.base}.${offer}`, 400);
}

export const pullCommands = [
  defineCommand({
    name: "review checks",
    help: "List the pull request's checks, failures first",
    runs: "host",
    agentsMayCall: true,
    usesEnvironment: true,
    input: Schema.Struct(checkoutFields),
    output: Schema.Array(Check),
    present: presentChecks,
  }),
  defineCommand({
    name: "review log",
    help: "Print the end of a failed check's log",
    runs: "host",
    agentsMayCall: true,
    usesEnvironment: true,
    input: Schema.Struct({ check: checkField, ...checkoutFields }),
    positionals: ["check"],
    output: Schema.Struct({ text: Schema.String }),
    present: (log) => presentCode(log.text),
  }),
  defineCommand({
    name: "review fix",
    help: "Send a failed check and its log to the agent",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ check: checkField, to: recipientField, ...checkoutFields }),
    positionals: ["check"],
    output: Receipt,
    present: presentReceipt,
  }),
  defineCommand({
    name: "review commit",
    help: "Commit the uncommitted changes, new files included",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      message: text("The commit's message, or - to read it from standard input"),
      path: optionalTextList("Only this file or folder"),
      except: exceptField,
      terminal: terminalField,
      ...checkoutFields,
    }),
    positionals: ["message"],
    stdin: "message",
    output: Schema.Struct({
      commit: Schema.NullOr(Schema.String),
      files: Schema.Int,
      heldBack: Schema.Array(Schema.String),
      session: InTerminal,
    }),
    present: ({ commit, files, heldBack, session }) => {
      const done =
        commit === null
          ? `Committing in the session ${session}.`
          : `Committed ${counted(files, "file")} as ${shortId(commit)}.`;
      return heldBack.length === 0 ? done : `${done} ${presentHeldBack(heldBack)}`;
    },
  }),
  defineCommand({
    name: "review push",
    help: "Push the branch",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      force: flag("Replace the remote's branch after a rebase, unless it has commits that you never had"),
      withSecrets: flag(
        "Even if a commit adds or changes a .env file, or one that Ember copied into the workspace",
      ),
      terminal: terminalField,
      ...checkoutFields,
    }),
    output: Schema.Struct({ remote: Schema.String, branch: Schema.String, session: InTerminal }),
    present: ({ remote, branch, session }) =>
      session === null
        ? oneLine(`Pushed ${branch} to ${remote}.`, 400)
        : `Pushing in the session ${session}.`,
  }),
  defineCommand({
    name: "review draft",
    help: "Have an agent draft the pull request or a commit's message, in a read-only run",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      of: Schema.optionalKey(Schema.Literals(["pr", "commit"]).annotate({ description: "By default, pr" })),
      agent: optionalText("An agent's id; by default the one that worked there"),
      except: exceptField,
      ...checkoutFields,
    }),
    positionals: ["of"],
    output: Schema.Struct({ title: Schema.String, body: Schema.String }),
    present: ({ title, body }) => presentCode(`${title}\n\n${body}`),
  }),
  defineCommand({
    name: "review pr",
    help: "Show the branch's pull request",
    runs: "host",
    agentsMayCall: true,
    usesEnvironment: true,
    input: Schema.Struct(checkoutFields),
    output: Pull,
    present: (pull) => presentCode(`${presentPull(pull)}\n\n${pull.body}`.trimEnd()),
  }),
  defineCommand({
    name: "review pr create",
    help: "Push the branch if that is due, and open its pull request",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      title: text("One line"),
      body: bodyField,
      draft: flag("Open it as a draft"),
      ...checkoutFields,
    }),
    positionals: ["title"],
    stdin: "body",
    output: Pull,
    present: presentPull,
  }),
  defineCommand({
    name: "review pr edit",
    help: "Change the pull request's title or text, or mark it as ready",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      title: optionalText("One line"),
      body: bodyField,
      ready: flag("It is no longer a draft"),
      ...checkoutFields,
    }),
    stdin: "body",
    output: Pull,
    present: presentPull,
  }),
  defineCommand({
    name: "review merge preview",
    help: "Show what a merge would take: the head commit, its checks and the methods",
    runs: "host",
    agentsMayCall: true,
    usesEnvironment: true,
    input: Schema.Struct(checkoutFields),
    output: MergePlan,
    present: presentPlan,
  }),
  defineCommand({
    name: "review merge",
    help: "Merge the pull request, if its head is still the commit that `review merge preview` showed",
    runs: "host",
    usesEnvironment: true,
    destroys: true,
    input: Schema.Struct({
      head: objectId("The commit that you have seen"),
      method: MergeMethod.annotate({ description: "How to merge it" }),
      ...checkoutFields,
    }),
    output: Merged,
    present: presentMerged,
  }),
] as const;
