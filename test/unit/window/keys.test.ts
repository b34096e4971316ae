import { describe, expect, test } from "vitest";
import { chordLabels, chordOf, isSameChord, parseChord } from "../../../src/domain/keys/chord.ts";
import { isReservedByBrowsers, presetKeymap } from "../../../src/domain/keys/keymap.ts";

function press(held: string, key: string, code: string) {
  return {
    key,
    code,
    ctrlKey: held.includes("ctrl"),
    altKey: held.includes("alt"),
    shiftKey: held.includes("shift"),
    metaKey: held.includes("cmd"),
    isComposing: held.includes("composing"),
    getModifierState: (modifier) => modifier === "AltGraph" && held.includes("graph"),
  };
}

function commandFor(platform, pressed) {
  const chord = chordOf(pressed, platform);
  return chord && presetKeymap(platform, "default").find((entry) => isSameChord(entry.chord, chord))?.command;
}

describe("a key press", () => {
  test.each([
    ["on a US keyboard", "linux", press("ctrl shift", "T", "KeyT"), "new"],
    ["with Cmd on macOS", "mac", press("cmd", "t", "KeyT"), "new"],
    ["on Dvorak, by its letter", "linux", press("ctrl shift", "T", "KeyK"), "new"],
    ["on a Russian layout, by its place", "windows", press("ctrl shift", "Е", "KeyT"), "new"],
    ["on a sign that Shift changes", "linux", press("ctrl shift", "}", "BracketRight"), "next"],
    ["on AZERTY's digit row", "linux", press("ctrl alt", "-", "Digit6"), "jump"],
    ["with Option on macOS", "mac", press("ctrl alt graph", "Dead", "KeyN"), "new"],
    ["with Ctrl+Alt on Windows", "windows", press("ctrl alt", "7", "Digit7"), "jump"],
  ])("runs its command %s", (_where, platform, pressed, command) => {
    expect(commandFor(platform, pressed)).toBe(command);
  });

  test.each([
    ["AltGr+7, a German brace", "windows", press("ctrl alt graph", "{", "Digit7")],
    ["Ctrl+Alt standing in for AltGr", "windows", press("ctrl alt", "{", "Digit7")],
    ["Ctrl+Alt+N, a Polish letter", "windows", press("ctrl alt", "ń", "KeyN")],
    ["F2 during composition", "linux", press("composing", "F2", "F2")],
    ["a key that an IME has taken", "windows", press("ctrl shift", "Process", "KeyT")],
    ["Ctrl+W", "linux", press("ctrl", "w", "KeyW")],
    ["Ctrl+Shift+T on macOS", "mac", press("ctrl shift", "T", "KeyT")],
  ])("is left to the program: %s", (_what, platform, pressed) => {
    expect(commandFor(platform, pressed)).toBeFalsy();
  });
});

describe.each(["linux", "windows", "mac"])("the default keys on %s", (platform) => {
  const keymap = presetKeymap(platform, "default");

  test("bind no key twice", () => {
    const keys = keymap.map(({ chord }) => chordLabels(chord, platform).join("+"));
    expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
  });

  test("have a second binding for whatever a browser tab reserves", () => {
    const reachable = keymap.filter(({ chord }) => !isReservedByBrowsers(chord, platform));
    const commands = (shortcuts) => new Set(shortcuts.map(({ command }) => command));
    expect(commands(reachable)).toEqual(commands(keymap));
  });
});

test("a chord is shown in its platform's own signs", () => {
  expect(chordLabels(parseChord("Mod+T", "linux"), "linux")).toEqual(["Ctrl", "Shift", "T"]);
  expect(chordLabels(parseChord("Mod+Up", "mac"), "mac")).toEqual(["⌘", "↑"]);
});
