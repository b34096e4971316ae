import * as Schema from "effect/Schema";
import type { Caller } from "../commands/caller.ts";
import { flag, optionalText, optionalTextList, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { askSessionTool, checkWorkTool, startSessionTool, waitForWorkTool } from "../mcp/workTools.ts";
import { onMachine } from "../remote/place.ts";
import { SessionId } from "../session/session.ts";
import { oneLine } from "../text/oneLine.ts";
import { paragraphs } from "../text/paragraphs.ts";
import { briefly } from "../workspace/present.ts";
import { Workspace } from "../workspace/workspace.ts";
import { patienceField } from "./fields.ts";
import { Job, JobQuestion, Outcome } from "./job.ts";
import { presentJobs, presentQuestion, presentWaited } from "./present.ts";

const jobsField = optionalTextList("Job ids, such as b7. By default, all of yours that have not reported");

const Spawned = Schema.Struct({
  id: SessionId,
  name: Schema.String,
  agent: Schema.String,
  cwd: Schema.String,
  /** `blocked` is a dialog that came before any work, such as for trust or a sign-in. */
  start: Schema.Literals(["ready", "blocked", "starting"]),
  /** What blocks it, if that can be read. */
  question: Schema.NullOr(JobQuestion),
  /** Null without a brief. */
  job: Schema.NullOr(Job),
  /** Only with `wait`. */
  outcome: Schema.optionalKey(Outcome),
  /** Only if a fresh one was asked for. */
  workspace: Schema.optionalKey(Workspace),
});
type Spawned = typeof Spawned.Type;

function presentStart({ start, question, job }: Spawned, reader?: Caller): string {
  if (start === "ready") {
    return job === null ? "It is ready for a brief." : `It has the brief, as job ${job.id}.`;
  }

  const held = job === null ? "" : ` The brief is job ${job.id}, and goes in once the prompt is free.`;
  if (start === "starting") {
    return `It is not up yet, and nothing was typed.${held}`;
  }
  const asked = question === null ? "Ask the user to look at it." : presentQuestion(question, reader);
  return `It has stopped at a dialog, and nothing was typed.${held}\n${asked}`;
}

function presentSpawned(spawned: Spawned, reader?: Caller): string {
  const { id, name, agent, cwd, start, job, outcome } = spawned;
  const started = [
    `Started ${agent} in ${oneLine(cwd)}, as "${oneLine(name, 60)}" (session ${id}).`,
    ...(spawned.workspace ? briefly(spawned.workspace) : []),
  ].join(" ");
  return start === "ready" && job !== null && outcome !== undefined
    ? `${started}\n\n${presentWaited(outcome, [job], reader)}`
    : `${started} ${presentStart(spawned, reader)}`;
}

export const workCommands = [
  defineCommand({
    name: "spawn",
    help: "Start an agent in a new session, wait until it is up, and give it a brief",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "spawns",
      describe: ({ agent, name, on, dir = "" }) =>
        `Start ${agent ?? "an agent"}${name ? ` as "${name}"` : ""}${onMachine(on, dir)}`,
      detail: ({ dir, workspace, brief }) =>
        paragraphs(dir && `dir: ${dir}`, workspace && `workspace: ${workspace}`, brief),
      whilePlanning: ({ workspace }) => !workspace?.trim(),
    },
    usesEnvironment: true,
    exitsByOutcome: true,
    tool: startSessionTool,
    input: Schema.Struct({
      brief: optionalText("Its first task, with all that it needs to know"),
      agent: optionalText("An agent CLI's id. By default your own, or else the user's usual one"),
      dir: optionalText("A folder, or a project's name. By default, the current folder"),
      name: optionalText("A word or two for its card"),
      on: optionalText("One of the user's other machines, if they ask for it"),
      workspace: optionalText(
        "A name for a new git worktree and branch to work in, cut from the default branch",
      ),
      chat: flag("Start it as a chat, not in a terminal"),
      wait: flag("Wait for the report too"),
      timeout: patienceField,
    }),
    positionals: ["brief"],
    stdin: "brief",
    output: Spawned,
    present: presentSpawned,
  }),
  defineCommand({
    name: "consult",
    help: "Ask a session's agent a question, and print its reply",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "sends",
      target: "session",
      describe: (_input, target) => `Put a question to ${target}`,
      detail: ({ question }) => question,
      whilePlanning: () => true,
    },
    exitsByOutcome: true,
    tool: askSessionTool,
    input: Schema.Struct({
      session: text("An id or a unique name"),
      question: text("What to ask"),
      timeout: patienceField,
    }),
    positionals: ["session", "question"],
    stdin: "question",
    output: Schema.Struct({ outcome: Outcome, reply: Schema.NullOr(Schema.String), job: Job }),
    present: ({ outcome, reply, job }, reader) =>
      (outcome === "finished" && reply) || presentWaited(outcome, [job], reader),
  }),
  defineCommand({
    name: "jobs",
    aliases: ["job list"],
    help: "Show how the work that was handed out is going, with the reports",
    runs: "host",
    agentsMayCall: true,
    tool: checkWorkTool,
    input: Schema.Struct({ jobs: jobsField, all: flag("Every job that is kept, whoever handed it out") }),
    positionals: ["jobs"],
    output: Schema.Array(Job),
    present: presentJobs,
  }),
  defineCommand({
    name: "job wait",
    help: "Wait until jobs have ended or one asks a question, and print the reports",
    runs: "host",
    agentsMayCall: true,
    exitsByOutcome: true,
    tool: waitForWorkTool,
    input: Schema.Struct({
      jobs: jobsField,
      until: Schema.optionalKey(
        Schema.Literals(["all", "any"]).annotate({ description: "How many must end; all by default" }),
      ),
      timeout: patienceField,
    }),
    positionals: ["jobs"],
    output: Schema.Struct({ outcome: Outcome, jobs: Schema.Array(Job) }),
    present: ({ outcome, jobs }, reader) => presentWaited(outcome, jobs, reader),
  }),
] as const;
