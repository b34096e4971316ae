import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildManifest } from "../../../src/domain/commands/buildManifest.ts";
import { readRequest } from "../../../src/domain/commands/readRequest.ts";
import { joinLine, quoteWord, splitLine } from "../../../src/domain/commands/splitLine.ts";
import { whatComesNext } from "../../../src/domain/commands/suggest.ts";
import { commandTable } from "../../../src/domain/commands/table.ts";
import { commandEntries, UNLISTED } from "../../../src/domain/palette/entries.ts";
import { rank } from "../../../src/domain/palette/rank.ts";
import { TITLES } from "../../../src/domain/palette/titles.ts";

const manifest = buildManifest(commandTable);
const commandNamed = (name: string) => manifest.find((command) => command.name === name);
const awkward = fc.string({ unit: fc.constantFrom(..."ab '\"\\-=$é漢\t1") });

describe("a typed line", () => {
  it.each([
    [`rename  'my api' "say \\"hi\\""`, ["rename", "my api", 'say "hi"']],
    [
      String.raw`new C:\Users\me "D:\My Files\x" \\box\share`,
      ["new", "C:\\Users\\me", "D:\\My Files\\x", "\\\\box\\share"],
    ],
    [String.raw`type a\ b '' --name="x y"z $HOME`, ["type", "a b", "", "--name=x yz", "$HOME"]],
  ])("%s is split as a shell would, with nothing expanded", (line, words) => {
    expect(splitLine(line)).toEqual(words);
  });

  it("any words survive quoting", () => {
    const survives = fc.property(fc.array(awkward), (words) => {
      expect(splitLine(words.map(quoteWord).join(" "))).toEqual(words);
    });
    fc.assert(survives, { seed: 1 });
  });

  it("the line that the palette writes for an input reads back as that input", () => {
    const inputs = fc.oneof(
      fc.tuple(fc.constant("type"), fc.record({ session: awkward, text: awkward, enter: fc.constant(true) })),
      fc.tuple(
        fc.constant("new"),
        fc.record({ name: awkward, command: fc.array(awkward, { minLength: 1 }) }),
      ),
    );
    const readsBack = fc.property(inputs, ([name, input]) => {
      expect(readRequest(manifest, splitLine(joinLine(commandNamed(name), input))).input).toEqual({
        ...input,
      });
    });
    fc.assert(readsBack, { seed: 1, numRuns: 500 });
  });

  it("an alias stands for its command's whole family", () => {
    const aliased = manifest.map((command) =>
      command.name === "theme" ? { ...command, aliases: ["th"] } : command,
    );
    expect(readRequest(aliased, ["th", "nord"]).command.name).toBe("theme");
    expect(readRequest(aliased, ["th", "remove", "mine"]).command.name).toBe("theme remove");
    expect(whatComesNext(aliased, ["th"], "").suggestions.map(({ word }) => word)).toEqual([
      "import",
      "remove",
    ]);
  });
});

describe("suggestions", () => {
  it.each([
    ["host ", ["start", "stop", "restart", "status"], []],
    ["mode ", ["night", "day"], []],
    ["close ", [], ["session"]],
    ["new --profile ", [], ["profile"]],
    ["new --name x --agent y -", ["--profile", "--on", "--json", "--help"], []],
    ["new -- ls ", [], []],
    ["set cursor.shape ", [], ["value of cursor.shape"]],
    ["help brief ", ["show", "wait", "cancel", "resend"], []],
  ])("after %j", (line, words, kinds) => {
    const typed = line.split(" ");
    const expected = whatComesNext(manifest, typed.slice(0, -1), typed.at(-1));
    expect([expected.suggestions.map(({ word }) => word), expected.kinds]).toEqual([words, kinds]);
  });

  it("leave out plumbing", () => {
    expect(whatComesNext(manifest, [], "").suggestions.map(({ word }) => word)).not.toContain("complete");
  });
});

describe("the palette", () => {
  const entries = commandEntries(commandTable).map((entry) => ({
    ...entry,
    keywords: joinLine(entry.command, entry.input),
  }));

  it.each([
    ["ns", "New session"],
    ["sr", "Split right"],
    ["sd", "Split down"],
    ["clo", "Close"],
    ["gcbp", "Group cards by project"],
    ["zm", "Zen mode"],
    ["ks", "Keyboard shortcuts"],
    ["right split", "Split right"],
    ["RESTART", "Restart host"],
    ["host stop", "Stop host"],
    ["unbind", "Free a key"],
  ])("%j finds %j first", (query, title) => {
    expect(rank(entries, query)[0].item.title).toContain(title);
  });

  it("ranks word starts, then runs, then scattered letters, and ignores accents", () => {
    const titles = ["crosses", "Prose", "Rosé Pine", "Nord"].map((title) => ({ title }));
    expect(rank(titles, "rose").map(({ item }) => item.title)).toEqual(["Rosé Pine", "Prose", "crosses"]);
  });

  it("has a row for every command that a person may run, and no title twice or for nothing", () => {
    const shown = manifest
      .filter(({ name, hidden }) => !hidden && !UNLISTED.includes(name))
      .map(({ name }) => name);
    expect(new Set(entries.map(({ command }) => command.name))).toEqual(new Set(shown));
    const titles = entries.map(({ title }) => title);
    expect(titles.filter((title, index) => titles.indexOf(title) !== index)).toEqual([]);
    expect([...TITLES.values()].filter((title) => !titles.includes(title))).toEqual([]);
  });
});
