import * as Result from "effect/Result";
import { describe, expect, test } from "vitest";
import { problemOf, readConfig } from "../../../src/domain/config/readConfig.ts";
import { chordLabels, chordOf, chordText, isSameChord, parseChord } from "../../../src/domain/keys/chord.ts";
import {
  buildKeymap,
  isReservedByBrowsers,
  presetKeymap,
  readBinding,
  shortcutOn,
} from "../../../src/domain/keys/keymap.ts";
import { readChord } from "../../../src/domain/keys/readChord.ts";
import { startHarness } from "../../harness.ts";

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

const keyboards = ["linux", "windows", "mac"].flatMap((platform) => [
  [platform, "default"],
  [platform, "classic"],
]);

describe.each(keyboards)("on %s, the %s keys", (platform, preset) => {
  const keymap = presetKeymap(platform, preset);
  const lineOn = (key) => shortcutOn(keymap, parseChord(key, platform))?.line;

  test("bind no key twice", () => {
    const keys = keymap.map(({ chord }) => chordText(chord, platform));
    expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
  });

  test("have a second binding for whatever a browser tab reserves", () => {
    const reachable = keymap.filter(({ chord }) => !isReservedByBrowsers(chord, platform));
    const lines = (shortcuts) => new Set(shortcuts.map(({ line }) => line));
    expect(lines(reachable)).toEqual(lines(keymap));
  });

  test("are all there", () => {
    const promised = [..."MSGPKFTWBZAOCVJED", "Enter"].map((key) => `Mod+${key}`);
    const others = [
      "Ctrl+Tab",
      "CmdOrCtrl+Up",
      "Ctrl+Alt+1",
      "Ctrl+Alt+9",
      "Alt+Shift+Plus",
      "Alt+Shift+Minus",
      "Alt+Left",
    ];
    expect([...promised, ...others].filter((key) => lineOn(key) === undefined)).toEqual([]);
    expect(keymap.find(({ chord }) => chord.key === ",")?.line).toBe("settings");
    expect(lineOn("Mod+N")).toBe("narrate");
  });

  test("take Ctrl and a letter from programs only in the classic preset", () => {
    const taken = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].filter((letter) => lineOn(`Ctrl+${letter}`));
    expect(taken.join("")).toBe(preset === "classic" ? "BFK" : "");
    expect(taken.map((letter) => lineOn(`Ctrl+${letter}`))).toEqual(
      taken.map((letter) => lineOn(`Mod+${letter}`)),
    );
  });

  test("can each be written in config.json as they are listed", () => {
    for (const { chord, line } of keymap) {
      const binding = Result.getOrThrow(readBinding(chordText(chord, platform), line, platform));
      expect([binding.chord, binding.bound.line]).toEqual([chord, line]);
    }
  });
});

describe("keys.bindings", () => {
  test.each([
    ["shift + CONTROL + r", "Ctrl+Shift+R"],
    ["ctrl-alt-pgup", "Ctrl+Alt+PageUp"],
    ["Ctrl++", "Ctrl+Plus"],
    ["Ctrl+-", "Ctrl+Minus"],
    ["Mod+=", "Ctrl+Shift+Plus"],
    ["option+ArrowLeft", "Alt+Left"],
    [" f5 ", "F5"],
    ["Shift+Insert", "Shift+Insert"],
  ])("reads %s", (typed, standard) => {
    expect(chordText(Result.getOrThrow(readChord(typed, "linux")), "linux")).toBe(standard);
  });

  test.each([
    ["Ctrl+", "zen", "is not a key"],
    ["Hyper+R", "zen", "is not a key"],
    ["Shift+R", "zen", "needed for typing"],
    ["Enter", "zen", "needed for typing"],
    ["F5", "splt right", "Did you mean `split`?"],
    ["F5", "split sideways", "one of right, down"],
    ["F5", 7, "no command"],
    ["F5", "jump 0", "out of range"],
    ["F5", "host stop", "cannot run"],
    ["F5", "rename 'open", "quote is not closed"],
    ["alt+f6", "zen", "are one key"],
  ])("reports %s: %s, with its line, and applies the rest", (key, line, words) => {
    const bindings = { "Alt+F6": "sidebar", "Ctrl+Shift+R": "ember Split Right", [key]: line };
    const text = JSON.stringify({ keys: { bindings } }, null, 2);
    const { settings, faults } = readConfig(text);

    expect(faults.map((fault) => problemOf(text, fault))).toMatchObject([
      { severity: "warning", line: 6, message: expect.stringContaining(words) },
    ]);
    const keymap = buildKeymap("linux", settings.keys);
    expect(shortcutOn(keymap, parseChord("Mod+R", "linux")).input).toEqual({ direction: "right" });
  });

  test("free a key with an empty command, or with null", () => {
    const { settings, faults } = readConfig('{ "keys": { "bindings": { "F1": null, "F2": "" } } }');
    const keys = buildKeymap("linux", settings.keys).map(({ chord }) => chordText(chord, "linux"));
    expect([faults, keys.filter((key) => /^F[12]$/.test(key))]).toEqual([[], []]);
  });

  test("are changed by bind, unbind and reset, which keep the file's own spellings", async () => {
    const { run } = await startHarness({ config: { keys: { bindings: { "shift+ctrl+x": "zen" } } } });
    const onLinux = (command, input = {}) => run(command, { ...input, platform: "linux" });
    const bindings = () => run("get", { path: "keys.bindings" });

    expect(await onLinux("bind", { key: "Mod+X", command: "pane focus next" })).toEqual({
      key: "Ctrl+Shift+X",
      command: "pane focus next",
      was: "zen",
    });
    await onLinux("unbind", { key: "Alt+Left" });
    expect(await bindings()).toEqual({ "shift+ctrl+x": "pane focus next", "Alt+Left": "" });

    const shortcuts = await onLinux("shortcuts");
    expect(shortcuts).toContainEqual({ key: "Ctrl+Shift+X", command: "pane focus next", when: "split" });
    expect(shortcuts.map(({ key }) => key)).not.toContain("Alt+Left");
    await expect(onLinux("bind", { key: "x", command: "zen" })).rejects.toThrow("needed for typing");

    await onLinux("bind", { key: "a", command: "review row comment", instead: "c" });
    expect((await onLinux("shortcuts")).filter(({ command }) => command === "review row comment")).toEqual([
      { key: "A", command: "review row comment", when: "review" },
    ]);
    await onLinux("shortcuts reset", { command: "review row comment" });

    await onLinux("shortcuts reset", { command: "pane focus left" });
    await onLinux("unbind", { key: "Ctrl+Shift+X" });
    expect(await bindings()).toEqual({});
  });
});

test("a chord is shown in its platform's own signs", () => {
  expect(chordLabels(parseChord("Mod+T", "linux"), "linux")).toEqual(["Ctrl", "Shift", "T"]);
  expect(chordLabels(parseChord("Mod+Up", "mac"), "mac")).toEqual(["⌘", "↑"]);
});
