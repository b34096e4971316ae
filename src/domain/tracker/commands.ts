import * as Schema from "effect/Schema";
import { Nothing, optionalText, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";
import { paragraphs } from "../text/paragraphs.ts";
import { printable } from "../text/printable.ts";
import { Issue } from "./issue.ts";
import { LinearIssue, LinearStatus, Priority } from "./linear.ts";
import { createIssueTool, updateIssueTool, viewIssueTool } from "./tools.ts";

const TITLE_CHARACTERS = 255;

const issueField = text("A key such as ENG-12, or the issue's address");
const titleField = Schema.String.check(Schema.isMaxLength(TITLE_CHARACTERS)).annotate({
  description: "Its title",
});
const changeFields = {
  text: Schema.optionalKey(
    Schema.String.check(Schema.isMaxLength(limits.linearTextCharacters)).annotate({
      description: "Its whole description, in Markdown",
    }),
  ),
  state: optionalText("One of its team's states, such as In Progress"),
  priority: Schema.optionalKey(Priority.annotate({ description: "Its priority" })),
};

function presentStatus({ connected, kept, user, organization, notice, standIn }: LinearStatus): string {
  const lines = [
    connected ? `Connected to ${organization} as ${user}.` : "Linear is not connected.",
    kept === "keychain" ? "The key is in the system's keychain." : null,
    notice,
    standIn === null ? null : `Requests go to ${standIn}, because of EMBER_LINEAR_URL.`,
  ];
  return lines.filter((line) => line !== null).join("\n");
}

function presentIssue(issue: LinearIssue): string {
  const facts = [
    `${issue.key}: ${issue.title}`,
    issue.url,
    `State: ${issue.state.name} (of ${issue.states.map(({ name }) => name).join(", ")})`,
    `Team: ${issue.team.key}. Priority: ${issue.priority}. Assignee: ${issue.assignee ?? "nobody"}.`,
    ...(issue.labels.length > 0 ? [`Labels: ${issue.labels.join(", ")}`] : []),
    `Branch: ${issue.branch}`,
  ];
  const comments = issue.comments.map(
    ({ author, text, at }) => `${author} commented on ${new Date(at).toISOString().slice(0, 10)}:\n${text}`,
  );
  return printable(paragraphs(facts.join("\n"), issue.text, ...comments));
}

function presentWritten({ key, state, url }: LinearIssue): string {
  return oneLine(`${key} is in ${state.name}: ${url}`);
}

export const trackerCommands = [
  defineCommand({
    name: "linear connect",
    help: "Connect Linear, with a personal API key that is asked for or read from standard input",
    runs: "cli",
    input: Nothing,
    output: LinearStatus,
    present: presentStatus,
  }),
  defineCommand({
    name: "linear key",
    help: "Hand the host the key that `linear connect` has read",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ key: text("The key") }),
    output: LinearStatus,
    present: presentStatus,
  }),
  defineCommand({
    name: "linear disconnect",
    help: "Forget Linear's key, and take its issues off the board",
    runs: "host",
    input: Nothing,
    output: LinearStatus,
    present: presentStatus,
  }),
  defineCommand({
    name: "linear status",
    help: "Show whether Linear is connected, and where its key is kept",
    runs: "host",
    input: Nothing,
    output: LinearStatus,
    present: presentStatus,
  }),
  defineCommand({
    name: "linear view",
    help: "Print a Linear issue, with its comments",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "reads" },
    tool: viewIssueTool,
    input: Schema.Struct({ issue: issueField }),
    positionals: ["issue"],
    output: LinearIssue,
    present: presentIssue,
  }),
  defineCommand({
    name: "linear create",
    help: "File a Linear issue",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "linear", describe: ({ title }) => `File in Linear: ${title}` },
    tool: createIssueTool,
    input: Schema.Struct({
      title: titleField,
      team: optionalText("A team's key or name, if there is more than one"),
      ...changeFields,
    }),
    positionals: ["title"],
    stdin: "text",
    output: LinearIssue,
    present: presentWritten,
  }),
  defineCommand({
    name: "linear update",
    help: "Change a Linear issue's title, description, state or priority",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "linear",
      describe: ({ issue, ...change }) => `Change ${issue} in Linear (${Object.keys(change).join(", ")})`,
    },
    tool: updateIssueTool,
    input: Schema.Struct({ issue: issueField, title: Schema.optionalKey(titleField), ...changeFields }),
    positionals: ["issue"],
    stdin: "text",
    output: LinearIssue,
    present: presentWritten,
  }),
  defineCommand({
    name: "issue",
    help: "Print an issue from Linear or GitHub",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ issue: text("A Linear key, a GitHub number, or either's address") }),
    positionals: ["issue"],
    output: Issue,
    present: ({ key, title, url, text }) => printable(`${key}: ${title}\n${url}\n\n${text}`).trimEnd(),
  }),
] as const;
