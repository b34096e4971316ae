// What `npm run test:faults` has found, with the right answers.
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { wholeLines } from "../../src/cli/mcp/wholeLines.ts";
import { jsonIn } from "../../src/domain/json/jsonIn.ts";
import { parsePrd } from "../../src/domain/loop/prd/parse.ts";
import { filesIn } from "../../src/domain/loop/workFiles.ts";
import { readPackage } from "../../src/domain/project/scripts.ts";
import { ownerIn } from "../../src/domain/review/github/pulls.ts";
import { formatTable } from "../../src/domain/text/table.ts";
import { readOutline } from "../../src/domain/todo/outline.ts";
import { findRow, referTo } from "../../src/domain/todo/reference.ts";
import { lowerLimit } from "../support/lowerLimit.ts";

test("one of thousands of items with the same words is found again", () => {
  const outline = readOutline(`# Today\n${"- [ ] Call\n".repeat(20_000)}`);
  expect(findRow(outline, referTo(outline, outline.items[12_345]))).toBe(outline.items[12_345]);
});

test("a PRD keeps its title and criteria behind front matter of any length", () => {
  const prd = parsePrd(
    "1.md",
    `---\ntitle: Till\n${"a: [1]".repeat(12_000)}\n---\n## Criteria\n- [ ] Opens\n`,
  );
  expect(prd).toMatchObject({ title: "Till", criteria: [{ text: "Opens" }] });
});

test("a file whose hunks make no sense is left out of a diff, and the others stay", () => {
  const patch = (name: string, hunks: string) =>
    `diff --git a/${name} b/${name}\n--- a/${name}\n+++ b/${name}\n${hunks}`;
  const diff = patch("a", "@@ -1,3 +1,2 @@\n".repeat(3)) + patch("b", "@@ -1 +1 @@\n-x\n+y\n");
  expect(filesIn(diff).map(({ path }) => path)).toEqual(["b"]);
});

test("no cell of a table can start a row of its own, or drive the terminal", () => {
  expect(formatTable([["  a\nb", "\x1b[2Jc"]])).toBe("  a b   [2Jc");
});

test("the MCP server takes messages whole however they are cut, up to the limit", async () => {
  const read = (...chunks: string[]) => Readable.from(chunks).pipe(wholeLines()).map(String).toArray();
  lowerLimit("mcpMessageBytes", 1024);
  expect(await read("a", "b\nc\n\nd", "\n")).toEqual(["ab\n", "c\n", "\n", "d\n"]);
  await expect(read("a".repeat(1000), "a".repeat(25))).rejects.toThrow("over the limit of 1 kB");
});

test("a package whose manager is no text has none", () => {
  expect(readPackage('{"packageManager": {"toString": 1}}').success).toEqual({
    scripts: [],
    manager: undefined,
  });
});

test("a remote's owner is found behind a host of any length", () => {
  expect(ownerIn(`git@${"a".repeat(300_000)}:acme/shop.git`)).toBe("acme");
});

test("a line of JSON that is nested without end can be written out again", () => {
  const nested = (levels: number, core = "") => `${"[".repeat(levels)}${core}${"]".repeat(levels)}`;
  expect(JSON.stringify(jsonIn(nested(10_000)))).toBe(nested(200, "null"));
});
