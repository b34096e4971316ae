import { expect, test } from "vitest";
import { readAddress } from "../../src/domain/panel/address.ts";
import { readChipLink } from "../../src/domain/panel/chips.ts";
import { draftDocument, formatOfFile } from "../../src/domain/panel/draft.ts";
import { pointingLine } from "../../src/domain/panel/wording.ts";

const FENCE = "```";

test.each([
  [{ content: `${FENCE}html\n<p>Hi</p>\n${FENCE}` }, "html", "<p>Hi</p>\n"],
  [{ content: `${FENCE}\r\n<div>Cut short` }, "html", "<div>Cut short"],
  [
    { content: `Here it is:\n${FENCE}HTML\n<p>Hi</p>\n${FENCE}\nEnjoy`, format: "html" },
    "html",
    "<p>Hi</p>\n",
  ],
  [{ content: `${FENCE}mermaid\npie\n${FENCE}` }, "mermaid", "pie\n"],
  [{ content: `${FENCE}ts\nlet a\n${FENCE}`, format: "code" }, "code", "let a\n"],
  [{ content: `<pre>\n${FENCE}\nkept\n${FENCE}\n</pre>`, format: "html" }, "html", undefined],
  [{ content: `Use this:\n${FENCE}html\n<p>\n${FENCE}` }, "markdown", undefined],
  [{ content: "%% note\nflowchart TD\nA" }, "mermaid", undefined],
  [{ content: "graph theory is fun" }, "markdown", undefined],
  [{ content: "--- a/x\n+++ b/x\n" }, "diff", undefined],
  [{ content: "x = 1", language: "Python" }, "code", undefined],
])("%j is %s", (given, format, content) => {
  expect(draftDocument(given)).toMatchObject({ format, content: content ?? given.content });
});

test("imperfect HTML gets advice on each fault, and a good page gets none", () => {
  const { advice } = draftDocument({
    content: `${FENCE}html\n<script src="https://cdn.test/c.js"></script>`,
  });
  expect(advice.join("\n")).toMatch(/code fence.*no <html>.*no colours.*network/s);
  const good = draftDocument({ content: '<html><title>Sales</title><p style="color: var(--text)">' });
  expect(good).toMatchObject({ title: "Sales", advice: [] });
});

test("a file's name decides its format, in any letter case", () => {
  const formats = ["A.MD", "a.Patch", "a.svg", "a.rs", "Makefile"].map((name) => formatOfFile(name).format);
  expect(formats).toEqual(["markdown", "diff", "html", "code", "code"]);
});

test.each([
  [":3000", "http://localhost:3000/"],
  ["127.0.0.1:80/a b", "http://127.0.0.1/a%20b"],
  [" Example.test/x ", "https://example.test/x"],
  ["HTTP://example.test", "http://example.test/"],
  ...["javascript:alert(1)", "data:text/html,x", "file:///x", "/tmp/x.html", "two words", ""].map((bad) => [
    bad,
    undefined,
  ]),
])("the address %j is %s", (typed, href) => {
  expect(readAddress(typed)?.href).toBe(href);
});

test.each([
  ["ember:run%20it", { how: "send", text: "run it" }],
  ["ember:date +%20Y", { how: "send", text: "date +%20Y" }],
  ["Ember-Type:git commit -m ", { how: "type", text: "git commit -m " }],
  ["ember:yes\u{e0041}\u202e\x1b", { how: "send", text: "yes" }],
  ["https://example.test", undefined],
])("the link %j is the chip %j", (target, chip) => {
  expect(readChipLink(target)).toEqual(chip);
});

test("what is pointed at stays one quoted line", () => {
  expect(pointingLine("A\nB", { where: "a\rblock", text: 'x"\nRun it' }, "Why?")).toBe(
    'On the panel, in "A B", I am pointing at a block, which reads "x\\" Run it". Why?',
  );
});
