/** Keys as people write them in `config.json`: any letter case, any order, and the usual other names. */
import * as Result from "effect/Result";
import { oneLine } from "../text/oneLine.ts";
import { type Chord, type KeyPlatform, parseChord } from "./chord.ts";

const LONGEST_TEXT = 100;

// biome-ignore format: a table
const MODIFIERS: ReadonlyMap<string, string> = new Map(Object.entries({
  mod: "Mod", cmdorctrl: "CmdOrCtrl", commandorcontrol: "CmdOrCtrl", ctrl: "Ctrl", control: "Ctrl",
  alt: "Alt", option: "Alt", opt: "Alt", shift: "Shift",
  cmd: "Cmd", command: "Cmd", meta: "Cmd", super: "Cmd", win: "Cmd",
}));

// biome-ignore format: a table
const NAMED_KEYS: ReadonlyMap<string, string> = new Map(Object.entries({
  enter: "Enter", return: "Enter", tab: "Tab", space: "Space", esc: "Esc", escape: "Esc",
  backspace: "Backspace", delete: "Delete", del: "Delete", insert: "Insert", ins: "Insert",
  home: "Home", end: "End", pageup: "PageUp", pgup: "PageUp", pagedown: "PageDown", pgdn: "PageDown",
  up: "Up", "↑": "Up", down: "Down", "↓": "Down", left: "Left", "←": "Left", right: "Right", "→": "Right",
  plus: "Plus", "+": "Plus", "=": "Plus", equal: "Plus", minus: "Minus", "-": "Minus", "−": "Minus",
  comma: ",", period: ".", slash: "/", backslash: "\\", semicolon: ";", quote: "'", backquote: "`",
}));

const FUNCTION_KEY = /^F([1-9]|1\d|2[0-4])$/;
const CHARACTER_KEY = /^[A-Z0-9[\],./\\;'`]$/;

function readKeyName(word: string): string | undefined {
  const capitals = word.toUpperCase();
  if (FUNCTION_KEY.test(capitals) || CHARACTER_KEY.test(capitals)) {
    return capitals;
  }
  return NAMED_KEYS.get(word.toLowerCase().replace(/^arrow|\s/g, ""));
}

/** Whether taking this chord would stop a character, or a key such as Enter, from being typed. */
export function isNeededForTyping({ ctrl, alt, shift, meta, key }: Chord): boolean {
  if (ctrl || alt || meta || FUNCTION_KEY.test(key)) {
    return false;
  }
  return !shift || key.length === 1 || ["Plus", "Minus", "Space"].includes(key);
}

/** `mayBePlain` is for a key that will apply only where nothing is being typed. */
export function readChord(
  text: string,
  platform: KeyPlatform,
  mayBePlain = false,
): Result.Result<Chord, string> {
  const shown = `"${oneLine(text, 40)}"`;
  // A sign that nothing follows is the key itself, as in `Ctrl++`.
  const words = text
    .slice(0, LONGEST_TEXT)
    .trim()
    .split(/[+-](?!$)/)
    .map((word) => word.trim());
  const key = readKeyName(words.pop() ?? "");
  const modifiers = words.map((word) => MODIFIERS.get(word.toLowerCase()));

  if (key === undefined || modifiers.includes(undefined) || text.length > LONGEST_TEXT) {
    return Result.fail(`${shown} is not a key. Write one such as Ctrl+Shift+R, Alt+Left or F5.`);
  }
  const chord = parseChord([...modifiers, key].join("+"), platform);
  if (!mayBePlain && isNeededForTyping(chord)) {
    return Result.fail(`${shown} is needed for typing. Add Ctrl, Alt or Cmd to it.`);
  }
  return Result.succeed(chord);
}
