import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, sessionField, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { listProjectsTool, runCommandTool } from "../mcp/workTools.ts";
import { describeHolder } from "../port/holder.ts";
import { onMachine } from "../remote/place.ts";
import { SessionId } from "../session/session.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { patienceField } from "../work/fields.ts";
import { Job, Outcome } from "../work/job.ts";
import { presentWaited } from "../work/present.ts";
import { Project } from "./project.ts";
import { Script } from "./scripts.ts";
import { Surrounding } from "./surrounding.ts";

const Identified = Schema.Struct({ id: SessionId });
const projectField = text("A name or a path from `ember projects`");
const dirField = optionalText("By default, the current folder");

const ScriptList = Schema.Struct({
  scripts: Schema.Array(Script),
  /** A line for each file that could not be read. */
  problems: Schema.Array(Schema.String),
});

function presentProjects(projects: ReadonlyArray<Project>): string {
  return projects.length === 0
    ? "No projects yet. Open a session in a git repository, or run `ember project add`."
    : formatTable(projects.map(({ name, path }) => [oneLine(name), oneLine(path)]));
}

function presentSurrounding({ checkout, servers, conflict }: Surrounding): string {
  const { status, problem } = checkout ?? {};
  return formatTable([
    ["Project", checkout ? oneLine(checkout.project) : "none: the folder is in no git repository"],
    ...(status ? [[status.detached ? "Commit" : "Branch", status.head]] : []),
    ...(status ? [["Changed files", String(status.changedFiles)]] : []),
    ...(problem ? [["Git", problem]] : []),
    ...servers.map(({ url }) => ["Server", url]),
    ...(conflict ? [["In the way", describeHolder(conflict.holder)]] : []),
  ]);
}

function presentScripts({ scripts, problems }: typeof ScriptList.Type): string {
  const table = formatTable(scripts.map(({ name, runner, detail }) => [name, runner, detail]));
  const text = [table, ...problems].filter((part) => part !== "").join("\n");
  return text || "No package.json script or Makefile target was found here.";
}

export const projectCommands = [
  defineCommand({
    name: "projects",
    help: "List the repositories that Ember has seen, the most recent first",
    runs: "host",
    agentsMayCall: true,
    tool: listProjectsTool,
    input: Nothing,
    output: Schema.Array(Project),
    present: presentProjects,
  }),
  defineCommand({
    name: "project show",
    help: "Show a session's project, branch, changed files and dev servers",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({ session: sessionField }),
    positionals: ["session"],
    output: Surrounding,
    present: presentSurrounding,
  }),
  defineCommand({
    name: "project open",
    help: "Start a session in a project",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ project: projectField }),
    positionals: ["project"],
    output: Identified,
    present: (session) => session.id,
  }),
  defineCommand({
    name: "project add",
    help: "Add the repository that holds a folder to the projects",
    runs: "host",
    input: Schema.Struct({ dir: dirField }),
    positionals: ["dir"],
    output: Project,
    present: (project) => presentProjects([project]),
  }),
  defineCommand({
    name: "project forget",
    help: "Take a project off the list. Its files stay",
    runs: "host",
    input: Schema.Struct({ project: projectField }),
    positionals: ["project"],
    output: Project,
  }),
  defineCommand({
    name: "project group",
    help: "Group the cards by project, or stop",
    runs: "host",
    input: Nothing,
    output: Schema.Struct({ grouped: Schema.Boolean }),
  }),
  defineCommand({
    name: "project filter",
    help: "Show only one project's cards, and those that need you",
    runs: "window",
    input: Schema.Struct({ project: optionalText("A name or a path; with none, every card is shown again") }),
    positionals: ["project"],
    output: Nothing,
  }),
  defineCommand({
    name: "scripts",
    help: "List the nearest package.json's scripts and Makefile's targets",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({ dir: dirField }),
    positionals: ["dir"],
    output: ScriptList,
    present: presentScripts,
  }),
  defineCommand({
    name: "script",
    help: "Run a package.json script or a Makefile target in a new session",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      name: text("A name from `ember scripts`"),
      dir: dirField,
      make: flag("Where both files have the name, run the Makefile's"),
    }),
    positionals: ["name"],
    output: Identified,
    present: (session) => session.id,
  }),
  defineCommand({
    name: "exec",
    help: "Start a shell, and run a command line in it",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "runs",
      describe: ({ line, dir }) => `Run ${oneLine(line, 80)}${onMachine(undefined, dir)}`,
      detail: ({ line, dir }) => (dir === undefined ? line : `dir: ${dir}\n\n${line}`),
    },
    usesEnvironment: true,
    exitsByOutcome: true,
    tool: runCommandTool,
    input: Schema.Struct({
      line: text("The command, as you would type it at the prompt"),
      dir: dirField,
      wait: flag("Run only this, and print its output and exit code"),
      timeout: patienceField,
    }),
    positionals: ["line"],
    output: Schema.Struct({
      id: SessionId,
      outcome: Schema.optionalKey(Outcome),
      job: Schema.optionalKey(Job),
    }),
    present: ({ id, outcome, job }, reader) => (outcome && job ? presentWaited(outcome, [job], reader) : id),
  }),
] as const;
