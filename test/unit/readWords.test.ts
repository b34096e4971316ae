import { expect, test } from "vitest";
import { FAMILIES_FILE, readFamily, writeFamilies } from "../../src/cli/families.ts";
import { readWords } from "../../src/cli/readWords.ts";
import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { MANIFEST_FILE } from "../../src/domain/commands/manifest.ts";
import { readRequest } from "../../src/domain/commands/readRequest.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { folderWith } from "../support/folderWith.ts";

const manifest = JSON.parse(JSON.stringify(buildManifest(commandTable)));
const families = writeFamilies(manifest);

function outcome(read: () => unknown) {
  try {
    return JSON.stringify(read());
  } catch (error) {
    return error.message;
  }
}

test("every command and alias reads from its family's line as from the whole manifest", () => {
  const bytes = Buffer.from(families);
  const spellings = manifest.flatMap(({ name, aliases }) => [
    name,
    ...aliases,
    ...aliases.flatMap((alias) =>
      manifest.flatMap((verb) => (verb.name.startsWith(`${name} `) ? verb.name.replace(name, alias) : [])),
    ),
  ]);

  for (const spelling of spellings) {
    for (const rest of [[], ["1"], ["1", "2", "--json"]]) {
      const words = [...spelling.split(" "), ...rest];
      const family = readFamily(bytes, words[0]);
      expect(outcome(() => readRequest(family, words))).toBe(outcome(() => readRequest(manifest, words)));
    }
  }
});

test.each([
  ["lisst"],
  ["LIST"],
  ["--json", "list"],
  ["help"],
  ["todo", "--help"],
  ["todo add"],
  [""],
  ["-v"],
])("what no family answers comes from the whole manifest: %j", (...words) => {
  const folder = folderWith({ [MANIFEST_FILE]: JSON.stringify(manifest), [FAMILIES_FILE]: families });
  expect(outcome(() => readWords(folder, words))).toBe(outcome(() => readRequest(manifest, words)));
});
