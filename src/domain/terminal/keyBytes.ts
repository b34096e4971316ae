/** Key names, as `ember key` takes them, and what an xterm sends for each. */
import { AGENT_NEWLINE } from "../pane/newline.ts";

const ESCAPE = "\x1b";
const MODIFIER_BITS: ReadonlyMap<string, number> = new Map([
  ["shift", 1],
  ["s", 1],
  ["alt", 2],
  ["option", 2],
  ["meta", 2],
  ["m", 2],
  ["ctrl", 4],
  ["control", 4],
  ["c", 4],
]);
const [SHIFT, ALT, CONTROL] = [1, 2, 4];

// biome-ignore format: a table
const PLAIN_KEYS: ReadonlyMap<string, string> = new Map(Object.entries({
  enter: "\r", return: "\r", tab: "\t", esc: ESCAPE, escape: ESCAPE, space: " ", backspace: "\x7f",
}));

// biome-ignore format: a table
const CURSOR_KEYS: ReadonlyMap<string, string> = new Map(Object.entries({
  up: "A", down: "B", right: "C", left: "D", home: "H", end: "F",
}));

const FIRST_FUNCTION_KEYS: ReadonlyMap<string, string> = new Map(
  Object.entries({ f1: "P", f2: "Q", f3: "R", f4: "S" }),
);

// biome-ignore format: a table
const NUMBERED_KEYS: ReadonlyMap<string, number> = new Map(Object.entries({
  insert: 2, delete: 3, del: 3, pageup: 5, pgup: 5, pagedown: 6, pgdn: 6,
  f5: 15, f6: 17, f7: 18, f8: 19, f9: 20, f10: 21, f11: 23, f12: 24,
}));

function controlCharacter(character: string): string | undefined {
  if (/^[ @-_a-z]$/.test(character)) {
    return String.fromCharCode(character.charCodeAt(0) & 0x1f);
  }
  return { "\x7f": "\b", "/": "\x1f", "\r": "\r", "\t": "\t", [ESCAPE]: ESCAPE }[character];
}

function characterBytes(character: string, modifiers: number): string | undefined {
  if (modifiers & SHIFT && character === "\t") {
    return `${ESCAPE}[Z`;
  }
  // As in the window: agents take this for a new line.
  if (modifiers & SHIFT && character === "\r") {
    return AGENT_NEWLINE;
  }

  const shifted = modifiers & SHIFT ? character.toUpperCase() : character;
  const bytes = modifiers & CONTROL ? controlCharacter(shifted) : shifted;
  return bytes !== undefined && modifiers & ALT ? ESCAPE + bytes : bytes;
}

function splitModifiers(name: string): { key: string; modifiers: number } {
  const [, word = "", rest = ""] = /^([a-z]+)[+-](.+)$/is.exec(name) ?? [];
  const bit = MODIFIER_BITS.get(word.toLowerCase());
  if (bit === undefined) {
    return { key: name, modifiers: 0 };
  }
  const { key, modifiers } = splitModifiers(rest);
  return { key, modifiers: modifiers | bit };
}

const LONGEST_NAME = 40;

/** Undefined for a name that is no key. */
export function keyBytes(name: string, applicationCursorKeys: boolean): string | undefined {
  if (name.length > LONGEST_NAME) {
    return undefined;
  }
  const { key, modifiers } = splitModifiers(name);
  const word = key.toLowerCase().replace(/^arrow|[-_]/g, "");

  const character = [...key].length === 1 ? key : PLAIN_KEYS.get(word);
  if (character !== undefined) {
    return characterBytes(character, modifiers);
  }

  const number = NUMBERED_KEYS.get(word);
  if (number !== undefined) {
    return modifiers === 0 ? `${ESCAPE}[${number}~` : `${ESCAPE}[${number};${modifiers + 1}~`;
  }

  const final = CURSOR_KEYS.get(word) ?? FIRST_FUNCTION_KEYS.get(word);
  if (final === undefined) {
    return undefined;
  }
  if (modifiers !== 0) {
    return `${ESCAPE}[1;${modifiers + 1}${final}`;
  }
  return applicationCursorKeys || FIRST_FUNCTION_KEYS.has(word) ? `${ESCAPE}O${final}` : `${ESCAPE}[${final}`;
}
