import * as Schema from "effect/Schema";
import {
  flag,
  Nothing,
  optionalText,
  optionalTextList,
  sessionField,
  text,
  textList,
  wholeNumber,
} from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { limits } from "../limits.ts";
import { closeSessionTool, listSessionsTool, showSessionTool } from "../mcp/workTools.ts";
import { paneField } from "../pane/fields.ts";
import { LinkState } from "../remote/machine.ts";
import { onMachine } from "../remote/place.ts";
import { State, StatusSource } from "../status/status.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { SessionId } from "./session.ts";

const Identified = Schema.Struct({ id: SessionId });

const ListedSession = Schema.Struct({
  id: SessionId,
  position: Schema.Int,
  name: Schema.String,
  cwd: Schema.String,
  agent: Schema.NullOr(Schema.String),
  state: State,
  reason: Schema.String,
  source: StatusSource,
  since: Schema.Finite,
  unread: Schema.Boolean,
  /** The session whose agent started it, while that is open. */
  parent: Schema.NullOr(SessionId),
  /** The command was run in this session. */
  isCaller: Schema.Boolean,
  /** Only for a session on another machine. Unless `link` is `connected`, the rest is what was last heard. */
  machine: Schema.optionalKey(Schema.String),
  link: Schema.optionalKey(LinkState),
});

function presentSessions(sessions: ReadonlyArray<typeof ListedSession.Type>): string {
  if (sessions.length === 0) {
    return "No sessions. Start one with `ember new`.";
  }

  const rows = sessions.map((session) => [
    String(session.position),
    `${session.parent === null ? "" : "└ "}${oneLine(session.name, 32)}`,
    session.agent ?? "-",
    session.link === undefined || session.link === "connected" ? session.state : "offline",
    oneLine(session.reason, 48),
    oneLine(session.cwd),
  ]);
  return formatTable([["#", "NAME", "AGENT", "STATE", "REASON", "FOLDER"], ...rows]);
}

/** A week: longer than anyone waits, and short enough for a timer. */
const LONGEST_WAIT_SECONDS = 7 * 24 * 60 * 60;

export const timeoutField = Schema.optionalKey(
  Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: LONGEST_WAIT_SECONDS })).annotate({
    description: "Give up after this many seconds, with exit code 124",
  }),
);

export const sessionCommands = [
  defineCommand({
    name: "new",
    help: "Start a session: your shell, an agent or a command",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "spawns",
      runsCommand: ({ command = [] }) => command.length > 0,
      describe: ({ agent, profile, command = [], on, dir = "" }) =>
        `Start ${oneLine([agent ?? profile ?? [], command].flat().join(" "), 80) || "a shell"}${onMachine(on, dir)}`,
    },
    usesEnvironment: true,
    keys: [{ key: "Mod+T" }, { key: "Ctrl+Alt+N" }],
    input: Schema.Struct({
      dir: optionalText("The folder to start in; by default, the current one"),
      name: optionalText("The name on its card"),
      agent: optionalText("The id of an agent to run. Words after -- become its arguments"),
      profile: optionalText("A profile from the config to run"),
      on: optionalText("Another machine to start it on, from `ember remote list`"),
      command: optionalTextList("A program to run in place of the shell"),
    }),
    positionals: ["dir"],
    trailing: "command",
    output: Identified,
    present: (session) => session.id,
  }),
  defineCommand({
    name: "list",
    aliases: ["ls"],
    help: "List the sessions and their states",
    runs: "host",
    agentsMayCall: true,
    tool: listSessionsTool,
    input: Nothing,
    output: Schema.Array(ListedSession),
    present: presentSessions,
  }),
  defineCommand({
    name: "read",
    help: "Print a session's screen, or the end of its history, as text",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({
      session: sessionField,
      pane: paneField,
      lines: Schema.optionalKey(wholeNumber("Print this many lines of history", 1, limits.readLines)),
    }),
    positionals: ["session"],
    output: Schema.Struct({ text: Schema.String }),
    present: (screen) => screen.text,
  }),
  defineCommand({
    name: "type",
    help: "Send text to a session, as if typed",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "types",
      target: "session",
      describe: (_input, target) => `Type into ${target}`,
      detail: (input) => (input.enter ? `${input.text}\n\n[Enter]` : input.text),
    },
    input: Schema.Struct({
      session: sessionField,
      text: text("What to type. Put -- before text that starts with a dash"),
      pane: paneField,
      enter: flag("Press Enter afterwards"),
    }),
    positionals: ["session", "text"],
    output: Identified,
  }),
  defineCommand({
    name: "key",
    help: "Press keys in a session",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "types",
      target: "session",
      describe: (_input, target) => `Press keys in ${target}`,
      detail: ({ keys }) => keys.join(" "),
    },
    input: Schema.Struct({
      session: sessionField,
      pane: paneField,
      keys: textList("Such as enter, esc, up, ctrl+c, f5 or y"),
    }),
    positionals: ["session", "keys"],
    output: Identified,
  }),
  defineCommand({
    name: "wait",
    help: "Wait for a state or for text; with neither, until the session stops working",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({
      session: sessionField,
      state: Schema.optionalKey(Schema.Array(State).annotate({ description: "Any of these states" })),
      text: optionalText("Text to wait for, on the screen or in recent history"),
      timeout: timeoutField,
    }),
    positionals: ["session"],
    output: Schema.Struct({ state: State, reason: Schema.String }),
    present: (result) => result.state,
  }),
  defineCommand({
    name: "close",
    help: "Close a session, and end all its processes",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "destroys",
      target: "session",
      describe: (_input, target) => `Close ${target}`,
      whilePlanning: () => true,
    },
    tool: closeSessionTool,
    destroys: true,
    input: Schema.Struct({ session: sessionField }),
    positionals: ["session"],
    output: Identified,
  }),
  defineCommand({
    name: "reopen",
    help: "Bring back the session that was closed last",
    runs: "host",
    input: Nothing,
    output: Identified,
    present: (session) => session.id,
  }),
  defineCommand({
    name: "rename",
    help: "Name a session",
    runs: "host",
    input: Schema.Struct({
      session: sessionField,
      name: text("The new name. A blank one follows the shell's own title"),
    }),
    positionals: ["session", "name"],
    output: Schema.Struct({ id: SessionId, name: Schema.String }),
  }),
  defineCommand({
    name: "move",
    help: "Move a session's card to another position",
    runs: "host",
    input: Schema.Struct({
      session: sessionField,
      position: wholeNumber("Counted from 1", 1, limits.panes),
    }),
    positionals: ["session", "position"],
    output: Identified,
  }),
  defineCommand({
    name: "focus",
    help: "Show a session in the window",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "draws", target: "session", describe: (_input, target) => `Show ${target}` },
    tool: showSessionTool,
    input: Schema.Struct({ session: sessionField }),
    positionals: ["session"],
    output: Identified,
  }),
] as const;
