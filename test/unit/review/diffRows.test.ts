import { structuredPatch } from "diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffRows, nextStop } from "../../../src/domain/review/view/diffRows.ts";
import { draftOn } from "../../../src/domain/review/view/draftOn.ts";
import { findAgain } from "../../../src/domain/review/view/findAgain.ts";
import { lineRows, linesToReveal } from "../../../src/domain/review/view/lineRows.ts";
import { nextStep } from "../../../src/domain/review/view/nextStep.ts";

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}`);
const textOf = (lines) => (typeof lines === "string" ? lines : lines.map((line) => `${line}\n`).join(""));

function fileOf(path = "a.ts", more = {}) {
  return { path, oldPath: null, status: "modified", kind: "text", oldBlob: "old", newBlob: "new", ...more };
}

function hunksOf(before, after) {
  const { hunks } = structuredPatch("a", "b", textOf(before), textOf(after), "", "", { context: 3 });
  // Git starts a side with no lines at the line before.
  return hunks.map((hunk) => ({
    ...hunk,
    heading: "",
    oldStart: hunk.oldStart - Number(hunk.oldLines === 0),
  }));
}

function rowsOf(before, after, { files = [fileOf()], threads = [], drafts = [], placements = [] } = {}) {
  return diffRows({
    files,
    comments: { threads, drafts, placements: new Map(placements.map((place) => [place.thread, place])) },
    isFolded: () => false,
    bodyOf: (file) => lineRows(file, hunksOf(before, after), "unified"),
  });
}

const threadAt = (line: number, more = {}) => ({
  id: `t${line}`,
  path: "a.ts",
  side: "new",
  line,
  endLine: line,
  ...more,
});

describe("a file's rows", () => {
  const lines = fc.array(fc.constantFrom("a", "b", "}", "", "-- x", "\\ y"), { maxLength: 12 });
  const versions = fc.array(fc.tuple(fc.nat(70), lines, lines), { maxLength: 4 });

  test("give back both versions, rightly numbered, once every gap is opened", () => {
    const check = (parts, layout) => {
      const [before, after] = [1, 2].map((side) =>
        parts.flatMap((part) => [...numbered(part[0]), ...part[side]]),
      );
      const revealed = { lines: before, numbers: new Set() };
      const build = () => lineRows(fileOf(), hunksOf(before, after), layout, { revealed });
      const firstGap = () => build().find(({ kind }) => kind === "gap");
      for (let gap = firstGap(); gap; gap = firstGap()) {
        revealed.numbers = new Set([...revealed.numbers, ...linesToReveal(gap, before.length)]);
      }

      const rows = build();
      const side = (name) =>
        rows.flatMap((row) => (row[name] ? [[row[name].number, row[name].code.text]] : []));
      expect(side("old")).toEqual(before.map((text, index) => [index + 1, text]));
      expect(side("new")).toEqual(after.map((text, index) => [index + 1, text]));
      expect(new Set(rows.map(({ key }) => key)).size).toBe(rows.length);
    };
    fc.assert(fc.property(versions, fc.constantFrom("unified", "split"), check), { seed: 9, numRuns: 50 });
  });

  test("side by side, pair each removed line with what replaced it", () => {
    const rows = lineRows(fileOf(), hunksOf(["a", "b"], ["A", "B", "C"]), "split");
    expect(rows.map((row) => [row.old?.code.text, row.new.code.text, row.new.partner])).toEqual([
      ["a", "A", "a"],
      ["b", "B", "b"],
      [undefined, "C", undefined],
    ]);
  });

  test.each([
    ["a\n", "a\r\n", ["LF", "CRLF"]],
    ["a", "a\n", ["none", undefined]],
    ["a\r\n", "b\r\n", [undefined, undefined]],
  ])("say how a line ends when that is what changed: %j to %j", (before, after, endings) => {
    const [row] = lineRows(fileOf(), hunksOf(before, after), "split");
    expect([row.old.ending, row.new.ending]).toEqual(endings);
    expect(row.text).not.toContain("\r");
  });

  test("stand in for a binary, and for a rename that changed nothing", () => {
    const files = [fileOf("a.png", { kind: "binary" }), fileOf("b.ts", { newBlob: "old" })];
    expect(rowsOf([], [], { files }).map(({ kind }) => kind)).toEqual(["file", "binary", "file", "no-lines"]);
  });
});

describe("comments", () => {
  const before = numbered(60);
  const after = before.with(29, "changed");
  const above = (rows, kind) =>
    rows.flatMap((row, index) =>
      row.kind === kind ? [[rows[index - 1].text ?? rows[index - 1].kind, row.isAdrift]] : [],
    );

  test("sit below their line, or quote it where it is not shown", () => {
    const threads = [threadAt(5), threadAt(30, { id: "old", side: "old" }), threadAt(30), threadAt(31)];
    const placements = [{ thread: "t31", path: "a.ts", side: "new", line: 32, endLine: 32, isExact: false }];
    expect(above(rowsOf(before, after, { threads, placements }), "thread")).toEqual([
      ["gap", true],
      ["line 30", false],
      ["changed", false],
      ["line 32", true],
    ]);
  });

  test("on other files are listed at the end while they are open, and are stops", () => {
    const threads = [
      threadAt(1, { path: "b.ts" }),
      threadAt(2, { path: "b.ts", isResolved: true }),
      threadAt(30),
    ];
    const rows = rowsOf(before, after, { threads });
    expect(rows.slice(-2).map(({ kind }) => kind)).toEqual(["elsewhere", "thread"]);
    expect(rows[nextStop(rows, rows.length - 1, "comment", 1)].thread.id).toBe("t30");
    expect(rows[nextStop(rows, 0, "change", 1)].text).toBe("line 30");
    expect(nextStop(rows, 0, "file", -1)).toBeNull();
  });

  test("a draft follows its line, and is still shown when the line or the file has gone", () => {
    const rows = rowsOf(before, after);
    const end = rows.findIndex(({ text }) => text === "changed");
    const draft = draftOn(rows, end - 2, end, "new");
    expect(draft).toMatchObject({
      side: "new",
      line: 29,
      endLine: 30,
      blob: "new",
      excerpt: ["line 29", "changed"],
    });
    expect(draftOn(rows, end - 1, end - 1, "new")).toMatchObject({ side: "old", line: 30, blob: "old" });

    const later = { drafts: [draft], files: [fileOf("a.ts", { newBlob: "newer" })] };
    expect(above(rowsOf(before, ["top", ...after], later), "draft")).toEqual([["changed", false]]);
    expect(above(rowsOf(before, before.with(29, "other"), later), "draft")).toEqual([["other", true]]);
    expect(above(rowsOf(before, after, { ...later, files: [] }), "draft")).toEqual([["elsewhere", true]]);
  });
});

describe("the reading position", () => {
  const blocks = numbered(30).flatMap((name) => [`${name} {`, "  work();", "}", ""]);
  const rows = rowsOf([], blocks);
  const place = rows.findIndex(({ text }) => text === "line 20 {") + 2;

  test("stays on the same one of many like lines when lines come above it", () => {
    const later = rowsOf([], [...blocks.slice(0, 8), ...blocks]);
    expect(findAgain(rows, place, later)).toBe(place + 8);
  });

  test("stays where its line was when that is rewritten", () => {
    const later = rowsOf([], ["top", ...blocks.with(place - 1, "} // new")]);
    expect(later[findAgain(rows, place, later)].text).toBe("} // new");
  });

  test("goes to the next file when its own has gone", () => {
    const [a, b, c] = ["a.ts", "b.ts", "c.ts"].map((path) => fileOf(path));
    const later = rowsOf([], blocks, { files: [a, c] });
    const found = findAgain(rowsOf([], blocks, { files: [a, b, c] }), rows.length + 9, later);
    expect(later[found]).toMatchObject({ kind: "file", path: "c.ts" });
  });
});

test.each([
  [{ uncommittedFiles: 1, heldBack: [".env"], pull: { state: "open" } }, "merge"],
  [{ uncommittedFiles: 1, pull: { state: "open" } }, "commit"],
  [{ unpushedCommits: 1 }, "pull"],
  [{ unpushedCommits: 1, pull: { state: "open" } }, "push"],
  [{ unpushedCommits: 1, branch: "main" }, "push"],
  [{ pull: { state: "open" } }, "merge"],
  [{ pull: { state: "closed" } }, "pull"],
  [{ pull: { state: "merged" } }, "done"],
  [{ remote: null }, "done"],
])("with %j the next step is %s", (state, step) => {
  const usual = {
    uncommittedFiles: 0,
    heldBack: [],
    unpushedCommits: 0,
    branch: "fix",
    base: "origin/main",
    remote: "origin",
    pull: null,
  };
  expect(nextStep({ ...usual, ...state })).toBe(step);
});
