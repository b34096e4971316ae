import { expect, test } from "vitest";
import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { readRequest } from "../../src/domain/commands/readRequest.ts";
import { commandTable } from "../../src/domain/commands/table.ts";

const manifest = buildManifest(commandTable);
const shown = manifest.filter(({ hidden }) => !hidden);
const read = (line: string) => readRequest(manifest, line.split(" "));

test("the help is short and leads to every command, and --all describes each", () => {
  const summary = read("--help").text;
  expect(summary.split("\n").length).toBeLessThan(50);
  expect(summary.split(/\s+/)).toEqual(expect.arrayContaining(shown.map(({ name }) => name.split(" ")[0])));

  const all = read("help --all").text;
  expect(shown.filter(({ help }) => !all.includes(help))).toEqual([]);
  expect(read("review --help").text).toMatch(/ember review push +\w/);
});

test.each([
  ["worksapce new", "workspace"],
  ["workspace lst", "list"],
  ["new --nmae x", "--name"],
  ["list -json", "--json"],
])("`%s` is taken for a slip", (line, meant) => {
  expect(() => read(line)).toThrow(`Did you mean \`${meant}\`?`);
});
