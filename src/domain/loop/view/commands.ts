/** The Loop page, and what it asks of the host. The loop's own commands need a terminal, which a window is not. */
import * as Schema from "effect/Schema";
import { Nothing, text } from "../../commands/fields.ts";
import { defineCommand } from "../../commands/spec.ts";
import { SessionId } from "../../session/session.ts";
import { WorkspaceId } from "../../workspace/workspace.ts";
import { Control } from "../run/activity.ts";
import { WorkDiff } from "../snapshot.ts";

export const LAUNCHED = ["plan", "init", "run", "afk", "resume", "reset", "dash"] as const;
export type Launched = (typeof LAUNCHED)[number];

const folder = text("A folder of the repository");

export const loopViewCommands = [
  defineCommand({
    name: "loop",
    help: "Open the Loop page: the PRDs' progress, receipts, live activity and the diff",
    runs: "window",
    keys: [{ key: "Ctrl+Alt+O" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "loop launch",
    help: "Run one of the loop's commands in a session of its own",
    runs: "host",
    hidden: true,
    usesEnvironment: true,
    input: Schema.Struct({
      folder,
      command: Schema.Literals(LAUNCHED).annotate({ description: "Which one" }),
      words: Schema.optionalKey(Schema.Array(Schema.String).annotate({ description: "Its arguments" })),
    }),
    trailing: "words",
    output: Schema.Struct({ id: SessionId }),
  }),
  defineCommand({
    name: "loop ask",
    help: "Pause, continue or stop the loop of a repository, or reset its stuck slices",
    runs: "host",
    hidden: true,
    input: Schema.Struct({
      folder,
      action: Schema.Literals([...Control.literals, "reset"]).annotate({ description: "What to do" }),
    }),
    output: Nothing,
  }),
  defineCommand({
    name: "loop diff",
    help: "Give a slice's changes, by file",
    runs: "host",
    hidden: true,
    input: Schema.Struct({
      root: text("The top of the checkout"),
      base: text("The commit before the slice"),
      commit: Schema.optionalKey(text("Its last commit; by default, the working tree")),
    }),
    output: WorkDiff,
  }),
  defineCommand({
    name: "loop variables",
    help: "Give the variables that a loop's agent and checks have in a workspace",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ workspace: WorkspaceId.annotate({ description: "Its id" }) }),
    output: Schema.Record(Schema.String, Schema.String),
  }),
] as const;
