import * as Schema from "effect/Schema";
import { Nothing, optionalText, sessionField, text } from "../commands/fields.ts";
import { defineCommand, type KeyBinding } from "../commands/spec.ts";
import { PaneId, SessionId } from "../session/session.ts";
import { State } from "../status/status.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { SIDES } from "./arrange.ts";
import { paneField, switchField } from "./fields.ts";

const OnePane = Schema.Struct({ id: SessionId, pane: PaneId });
const Switched = Schema.Struct({ id: SessionId, on: Schema.Boolean });
const Resized = Schema.Struct({ id: SessionId, shares: Schema.Array(Schema.Finite) });

const ListedPane = Schema.Struct({
  id: Schema.String,
  position: Schema.Int,
  active: Schema.Boolean,
  share: Schema.Finite,
  name: Schema.String,
  cwd: Schema.String,
  agent: Schema.NullOr(Schema.String),
  state: State,
  reason: Schema.String,
});

function presentPanes(panes: ReadonlyArray<typeof ListedPane.Type>): string {
  const rows = panes.map((pane) => [
    `${pane.position}${pane.active ? "*" : ""}`,
    oneLine(pane.name, 32),
    `${Math.round(pane.share * 100)}%`,
    pane.agent ?? "-",
    pane.state,
    oneLine(pane.cwd),
  ]);
  return formatTable([["#", "NAME", "SIZE", "AGENT", "STATE", "FOLDER"], ...rows]);
}

function presentSwitch({ on }: typeof Switched.Type): string {
  return on ? "on" : "off";
}

function arrowKeys(modifiers: string, field: string): KeyBinding[] {
  return SIDES.map((side) => ({ key: `${modifiers}+${side}`, input: { [field]: side }, when: "split" }));
}

export const paneCommands = [
  defineCommand({
    name: "split",
    help: "Add a shell beside a pane, in its folder",
    runs: "host",
    usesEnvironment: true,
    keys: [
      { key: "Alt+Shift+Plus", input: { direction: "right" } },
      { key: "Alt+Shift+Minus", input: { direction: "down" } },
    ],
    input: Schema.Struct({
      direction: Schema.Literals(["right", "down"]).annotate({
        description: "All of the session's panes then form a row, or a column",
      }),
      session: sessionField,
      pane: paneField,
    }),
    positionals: ["direction", "session"],
    output: OnePane,
    present: (result) => result.pane,
  }),
  defineCommand({
    name: "pane list",
    aliases: ["panes"],
    help: "List a session's panes and their states",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({ session: sessionField }),
    positionals: ["session"],
    output: Schema.Array(ListedPane),
    present: presentPanes,
  }),
  defineCommand({
    name: "pane focus",
    help: "Move the keyboard to another pane",
    runs: "host",
    keys: arrowKeys("Alt", "where"),
    input: Schema.Struct({
      where: text("left, right, up, down, next, previous, or a pane's id or position"),
      session: sessionField,
    }),
    positionals: ["where", "session"],
    output: OnePane,
  }),
  defineCommand({
    name: "pane resize",
    help: "Move a pane's divider by a step, or make all panes even",
    runs: "host",
    keys: arrowKeys("Alt+Shift", "how"),
    input: Schema.Struct({
      how: Schema.Literals([...SIDES, "even"]).annotate({ description: "Where the divider goes" }),
      session: sessionField,
      pane: paneField,
    }),
    positionals: ["how", "session"],
    output: Resized,
  }),
  defineCommand({
    name: "pane sizes",
    help: "Set the proportions of a session's panes",
    runs: "host",
    input: Schema.Struct({
      sizes: Schema.Array(
        Schema.Finite.check(Schema.isBetween({ minimum: 0.001, maximum: 10_000 })),
      ).annotate({
        description: "One for each pane, such as 70 30",
      }),
      session: sessionField,
    }),
    positionals: ["sizes"],
    output: Resized,
  }),
  defineCommand({
    name: "pane close",
    help: "Close a pane at once; the last one closes its session",
    runs: "host",
    destroys: true,
    keys: [{ key: "Mod+W" }, { key: "Ctrl+Alt+W" }],
    input: Schema.Struct({ session: sessionField, pane: paneField }),
    positionals: ["session"],
    output: OnePane,
  }),
  defineCommand({
    name: "zoom",
    help: "Give one pane all of its session's space, or go back",
    runs: "host",
    keys: [{ key: "Mod+Z" }],
    input: Schema.Struct({ state: switchField, session: sessionField, pane: paneField }),
    positionals: ["state"],
    output: Switched,
    present: presentSwitch,
  }),
  defineCommand({
    name: "broadcast",
    help: "Send what you type to all of a session's panes, or stop",
    runs: "host",
    keys: [{ key: "Mod+A" }],
    input: Schema.Struct({ state: switchField, session: sessionField }),
    positionals: ["state"],
    output: Switched,
    present: presentSwitch,
  }),
  defineCommand({
    name: "clear",
    help: "Clear a pane's screen and history, and keep its prompt",
    runs: "host",
    destroys: true,
    keys: [{ key: "Ctrl+Alt+X", when: "noFullScreenProgram" }],
    input: Schema.Struct({ session: sessionField, pane: paneField }),
    positionals: ["session"],
    output: OnePane,
  }),
  defineCommand({
    name: "sidebar",
    help: "Hide or show the sidebar",
    runs: "window",
    keys: [{ key: "Mod+B" }],
    input: Schema.Struct({ state: switchField }),
    positionals: ["state"],
    output: Nothing,
  }),
  defineCommand({
    name: "zen",
    help: "Hide all but the terminal, or bring it back",
    runs: "window",
    keys: [{ key: "Mod+Enter" }],
    input: Schema.Struct({ state: switchField }),
    positionals: ["state"],
    output: Nothing,
  }),
  defineCommand({
    name: "maximise",
    aliases: ["maximize"],
    help: "Maximise the window, or restore it",
    runs: "window",
    keys: [{ key: "Ctrl+Alt+Enter" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "font zoom",
    help: "Make the terminal's text larger or smaller, in this window",
    runs: "window",
    keys: [
      { key: "CmdOrCtrl+Plus", input: { how: "in" } },
      { key: "CmdOrCtrl+Shift+Plus", input: { how: "in" } },
      { key: "CmdOrCtrl+Minus", input: { how: "out" } },
      { key: "CmdOrCtrl+0", input: { how: "reset" } },
    ],
    input: Schema.Struct({
      how: Schema.Literals(["in", "out", "reset"]).annotate({ description: "reset goes back to font.size" }),
    }),
    positionals: ["how"],
    output: Nothing,
  }),
  defineCommand({
    name: "file store",
    help: "Keep a file that was dropped on a browser, which hides its path",
    runs: "host",
    hidden: true,
    input: Schema.Struct({
      name: text("The file's name"),
      data: text("Its next bytes, in base64"),
      drop: optionalText("From the first piece's result, to add to that file"),
      pane: optionalText("The pane that it is for, which may be on another machine"),
    }),
    output: Schema.Struct({ drop: Schema.String, path: Schema.String }),
  }),
] as const;
