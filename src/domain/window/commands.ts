import * as Schema from "effect/Schema";
import { Nothing, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { limits } from "../limits.ts";
import { Presence } from "./window.ts";

const JUMP_POSITIONS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

export const windowCommands = [
  defineCommand({
    name: "next",
    help: "Show the next session",
    runs: "window",
    keys: [{ key: "Ctrl+Tab" }, { key: "Mod+]" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "previous",
    help: "Show the previous session",
    runs: "window",
    keys: [{ key: "Ctrl+Shift+Tab" }, { key: "Mod+[" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "jump",
    help: "Show the session at a position",
    runs: "window",
    keys: JUMP_POSITIONS.map((position) => ({ key: `Ctrl+Alt+${position}`, input: { position } })),
    input: Schema.Struct({ position: wholeNumber("Counted from 1", 1, limits.panes) }),
    positionals: ["position"],
    output: Nothing,
  }),
  defineCommand({
    name: "cards",
    help: "Move the keyboard to the cards, or back to the terminal",
    runs: "window",
    keys: [{ key: "Mod+L" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "card rename",
    help: "Edit the name on the card of the session that is shown",
    runs: "window",
    keys: [{ key: "F2", when: "noFullScreenProgram" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "card up",
    help: "Move the card of the session that is shown up by one",
    runs: "window",
    keys: [{ key: "Ctrl+Shift+PageUp" }, { key: "Ctrl+Alt+PageUp" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "card down",
    help: "Move the card of the session that is shown down by one",
    runs: "window",
    keys: [{ key: "Ctrl+Shift+PageDown" }, { key: "Ctrl+Alt+PageDown" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "copy",
    help: "Copy the text that is selected in the terminal",
    runs: "window",
    keys: [{ key: "Mod+C" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "paste",
    help: "Paste the clipboard into the terminal",
    runs: "window",
    keys: [{ key: "Mod+V" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "window report",
    help: "Tell the host what a window shows",
    runs: "host",
    hidden: true,
    input: Presence,
    output: Nothing,
  }),
] as const;
