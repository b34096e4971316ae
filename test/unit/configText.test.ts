import * as Result from "effect/Result";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { changeConfig } from "../../src/domain/config/changeConfig.ts";
import { firstConfig } from "../../src/domain/config/firstConfig.ts";
import { splitPath, valueAt } from "../../src/domain/config/paths.ts";
import { problemOf, readConfig } from "../../src/domain/config/readConfig.ts";
import { defaultSettings } from "../../src/domain/config/settings.ts";
import { listSettings, shapeAt } from "../../src/domain/config/shape.ts";
import { readTypedValue } from "../../src/domain/config/typedValue.ts";

const firstProblem = (text) => problemOf(text, readConfig(text).faults[0]);
const attempt = (text, path, value) => changeConfig(text, [{ path: splitPath(path), value }]);
const change = (text, path, value) => Result.getOrThrow(attempt(text, path, value));

describe("reading", () => {
  test.each(["", " \r\n", "// only a comment", "{}", firstConfig])("%j gives the defaults", (text) => {
    expect(readConfig(text)).toEqual({ settings: defaultSettings, faults: [] });
  });

  test("keys and choices are read in any case, and the user's own names keep theirs", () => {
    const { settings, faults } = readConfig(
      '{ "VERSION": 1, "Cursor": { "SHAPE": "Bar", }, "profiles": { "Fish": { "Command": "Fish" } }, }',
    );
    expect(faults).toEqual([]);
    expect(settings).toMatchObject({ cursor: { shape: "bar" }, profiles: { Fish: { command: "Fish" } } });
  });

  test("a number or a switch in quotes, and a choice with spaces round it, are what they say", () => {
    const text =
      '{ "version": "1", "font": { "size": "14", "ligatures": "False" }, "theme": { "mode": " day " } }';
    expect(readConfig(text).settings).toMatchObject({
      font: { size: 14, ligatures: false },
      theme: { mode: "day" },
    });
  });

  test.each([
    ['{\n"font": {\n"size": 500\n}}', 3, "font.size must be a number from 6 to 72, not 500."],
    ['{\r"font": {\r"size": "14px"\r}}', 3, 'font.size must be a number from 6 to 72, not "14px".'],
    ['{\n"font": {} // one\n\n"cursor": {}\n}', 2, "A comma is missing at the end of this value."],
    ['{\n"profiles": {\n"a": {}\n}}', 3, "profiles.a.command is missing. It must be text that is not empty."],
    ['{"profiles": {"a": {"command": "a", "args": [\n1]}}}', 2, "profiles.a.args.0 must be text, not 1."],
    ['{\n"shell": { "folder": "C:\\Work" }}', 2, "A backslash in text must be doubled, as in C:\\\\Users."],
    ["\n[]", 2, "The settings must be one object, in { }."],
    ["[".repeat(500_000), 1, "Brackets are nested too deeply."],
  ])("error %#", (text, line, message) => {
    expect(readConfig(text).settings).toBeUndefined();
    expect(firstProblem(text)).toMatchObject({ severity: "error", line, message });
  });

  test.each([
    ['"cursor": { "shpae": "bar" }', "There is no setting cursor.shpae. Did you mean cursor.shape?"],
    ['"fontSize": 9', "There is no setting fontSize. Did you mean font.size?"],
    ['"cursor.shape": "bar"', 'Write it as "cursor": { "shape": … }.'],
    ['"sound": {}, "Sound": {}', "sound appears twice"],
    ['"theme": { "night": "Drakula" }', 'There is no theme "Drakula". Did you mean Dracula?'],
    ['"profiles": { "__proto__": { "command": "a" } }', "There is no setting profiles.__proto__."],
  ])("%s is a warning, and the rest applies", (member, message) => {
    const text = `{\n"font": { "size": 20 },\n${member}\n}`;
    expect(readConfig(text).settings.font.size).toBe(20);
    expect(firstProblem(text)).toMatchObject({ severity: "warning", line: 3 });
    expect(firstProblem(text).message).toContain(message);
  });

  test("every setting has a description, and accepts its own default and the ends of its range", () => {
    for (const { path, shape } of listSettings()) {
      expect(shape.description, path.join(".")).toBeTruthy();
      const values = [valueAt(defaultSettings, path), shape.minimum, shape.maximum];
      for (const value of values.filter((candidate) => candidate !== undefined)) {
        expect(valueAt(readConfig(change("", path.join("."), value)).settings, path)).toEqual(value);
      }
    }
  });
});

describe("changing", () => {
  test("a new key goes after the comment on the line before, with the file's indent and line ends", () => {
    expect(change('{\r\n\t"font": {\r\n\t\t"size": 14 // big\r\n\t}\r\n}', "font.weight", 500)).toBe(
      '{\r\n\t"font": {\r\n\t\t"size": 14, // big\r\n\t\t"weight": 500\r\n\t}\r\n}',
    );
  });

  test("the key that counts is the one changed, however it is spelled", () => {
    expect(change('{"FONT": {"size": 9, "Size": 10}}', "font.SIZE", 11)).toBe(
      '{"FONT": {"size": 9, "Size": 11}}',
    );
  });

  test("removing a key takes its line and leaves the comments", () => {
    const text = '{ "font": {\n  "size": 9, // small\n  // thin\n  "weight": 300\n} }';
    expect(change(text, "font.weight", undefined)).toBe('{ "font": {\n  "size": 9 // small\n  // thin\n} }');
  });

  test("a wrong value can be repaired, and holds up any other change", () => {
    const text = '{ "font": { "size": 500, "weight": 5 } }';
    expect(change(text, "font.size", 14)).toContain('"size": 14');
    expect(attempt(text, "sound.volume", 1).failure.problem.message).toContain("font.size must be");
    expect(attempt(text, "font.size", 500).failure.refusal).toContain("from 6 to 72");
  });

  test("a value with an unknown key or theme in it is refused", () => {
    expect(attempt("", "font", { sise: 9 }).failure.refusal).toContain("Did you mean font.size?");
    expect(attempt("", "theme.day", "nope").failure.refusal).toContain('no theme "nope"');
  });

  test("any run of changes takes effect and keeps every comment", () => {
    const gap = fc.constantFrom("", " ", "\n", "\r\n  ", " /* note */ ", " // note, }\n");
    const tokens = '{ "font" : { "size" : 9 , "weight" : 300 } , "sound" : { } ? }'.split(" ");
    const file = fc
      .tuple(fc.array(gap, { minLength: tokens.length, maxLength: tokens.length }), fc.constantFrom("", ","))
      .map(([gaps, comma]) => tokens.map((token, index) => token.replace("?", comma) + gaps[index]).join(""));
    const step = (path, value) => fc.tuple(fc.constant(path), fc.option(value, { nil: undefined }));
    const steps = fc.array(
      fc.oneof(
        step("font.size", fc.integer({ min: 6, max: 72 })),
        step("font.weight", fc.constant(700)),
        step("font.uiFamily", fc.string({ unit: "binary" })),
        step("sound.enabled", fc.boolean()),
        step('keys.bindings."Ctrl+."', fc.constant("zen")),
      ),
    );

    const property = fc.property(file, steps, (start, changes) => {
      let text = start;
      for (const [path, value] of changes) {
        text = change(text, path, value);
        const expected = value ?? valueAt(defaultSettings, splitPath(path));
        expect(valueAt(readConfig(text).settings, splitPath(path))).toEqual(expected);
      }
      expect(text.match(/note/g)?.length).toBe(start.match(/note/g)?.length);
    });
    fc.assert(property, { seed: 7, numRuns: 300 });
  });
});

test.each([
  ["font.size", " 14.5 ", 14.5],
  ["font.size", "", ""],
  ["font.family", "3270", "3270"],
  ["sound.enabled", "OFF", false],
  ["cursor.shape", "Bar", "bar"],
  ["profiles.a.args", '["-l",]', ["-l"]],
])("set %s %j means %j", (path, typed, value) => {
  expect(readTypedValue(typed, shapeAt(splitPath(path)))).toEqual(value);
});
