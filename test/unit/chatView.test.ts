import { describe, expect, test } from "vitest";
import { editFromPatch, fileEdit } from "../../src/domain/chat/fileEdit.ts";
import { mentionAt, withChoice } from "../../src/domain/chat/view/completion.ts";
import { outputLines, pathFrom } from "../../src/domain/chat/view/output.ts";
import { patchLines } from "../../src/domain/chat/view/patchLines.ts";

/** The bar is the caret. */
const at = (marked: string) => mentionAt(marked.replace("|", ""), marked.indexOf("|"));

describe("what is being typed in a composer", () => {
  test.each([
    ["@|", "file", ""],
    ["see\n@src/ca|rt.ts too", "file", "src/ca"],
    ["/com|", "command", "com"],
  ])("%j is a %s", (marked, kind, query) => {
    expect(at(marked)).toMatchObject({ kind, query });
  });

  test.each(["me@example.com|", "a /b|", "/usr/bin|", "@cart |", "|@cart"])("%j is plain text", (marked) =>
    expect(at(marked)).toBeNull(),
  );

  test("an @ deep inside a very long word is plain text", () => {
    expect(at(`${"x".repeat(50)}@${"y".repeat(299)}|`)).toBeNull();
  });

  test("a choice replaces the whole word, and quotes a name with a space", () => {
    expect(withChoice("see @cart too", at("see @ca|rt too"), "my docs/cart.md")).toEqual({
      text: 'see @"my docs/cart.md" too',
      caret: 23,
    });
    expect(withChoice("/c", at("/c|"), "compact")).toEqual({ text: "/compact ", caret: 9 });
  });
});

describe("an edit's lines", () => {
  const drawn = (edit) =>
    patchLines(edit).map(({ kind, new: now, old }) => {
      const line = now ?? old;
      return kind === "gap" ? "gap" : `${line.kind} ${line.number} ${line.code.text}`;
    });

  test("have the file's numbers, and a gap only between hunks", () => {
    const patch = "@@ -10,2 +10,2 @@\n a\n-b\n+B\n@@ -40 +40,2 @@\n c\n+d";
    expect(drawn(editFromPatch("a.ts", patch))).toEqual([
      ...["unchanged 10 a", "removed 11 b", "added 11 B"],
      ...["gap", "unchanged 40 c", "added 41 d"],
    ]);
  });

  test("are all there for a new file, and for hunks with no numbers", () => {
    expect(drawn(fileEdit("a.ts", "", "one\ntwo\n", true))).toEqual(["added 1 one", "added 2 two"]);
    expect(drawn(editFromPatch("a.ts", "@@\n-a\n+b\n@@ later\n+c"))).toEqual([
      "removed 1 a",
      "added 1 b",
      "added 2 c",
    ]);
    expect(drawn(fileEdit("a.ts", "same", "same", true))).toEqual([]);
  });
});

test("output loses its escapes, and all but the last of a progress bar", () => {
  const printed =
    "\n\x1b]0;title\x07\x1b[32mok\x1b[0m\r\n10%\r100%\r\n\n\x1b]8;;http://a\x1b\\link\x1b]8;;\x1b\\\n\n";
  expect(outputLines(printed)).toEqual(["ok", "100%", "", "link"]);
  expect(outputLines(" \n")).toEqual([]);
});

test.each([
  ["/shop/src/a.ts", "src/a.ts"],
  ["/shop-old/a.ts", "/shop-old/a.ts"],
  ["/shop/src/../../etc/hosts", "/shop/src/../../etc/hosts"],
  ["/shop", "/shop"],
])("from /shop, %s is shown as %s", (path, shown) => {
  expect(pathFrom("/shop", path)).toBe(shown);
});
