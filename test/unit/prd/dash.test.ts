import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { viewOf } from "../../../src/domain/loop/dash/diffView.ts";
import { press } from "../../../src/domain/loop/dash/keys.ts";
import { widthOf } from "../../../src/domain/loop/dash/line.ts";
import { startDash } from "../../../src/domain/loop/dash/model.ts";
import { paint } from "../../../src/domain/loop/dash/paint.ts";
import { drawDash } from "../../../src/domain/loop/dash/screen.ts";
import { parsePrd } from "../../../src/domain/loop/prd/parse.ts";
import { emptyState } from "../../../src/domain/loop/state.ts";
import { statusOf } from "../../../src/domain/loop/status.ts";
import { syncState } from "../../../src/domain/loop/sync/sync.ts";
import { workOf } from "../../../src/domain/loop/view/choice.ts";
import { filesIn } from "../../../src/domain/loop/workFiles.ts";

const HOSTILE = "日本語 \x1b]0;title\x07 👩‍💻 \u202e and a good many words after that, ".repeat(3);
const PATCH = [
  "diff --git a/src/a b.ts b/src/a b.ts\n--- a/src/a b.ts\t\n+++ b/src/a b.ts\t\n@@ -7,2 +7,2 @@ function one()",
  ` const kept = 1;\n-const token = "old";\r\n+const token = "new"; // ${HOSTILE}\n\\ No newline at end of file`,
  "diff --git a/logo.png b/logo.png\nnew file mode 100644\nBinary files /dev/null and b/logo.png differ",
  "diff --git a/old.md b/new.md\nsimilarity index 100%\nrename from old.md\nrename to new.md",
  "diff --git a/gone b/gone\ndeleted file mode 100644\n--- a/gone\n+++ /dev/null\n@@ -1,90 +0,0 @@\n-cut short\n",
].join("\n");

function running() {
  const prds = [parsePrd("1-a.md", `# ${HOSTILE}\n\n- [x] One\n- [ ] ${HOSTILE}`), parsePrd("2-b.md", "")];
  const status = statusOf(
    "/shop",
    syncState(emptyState(""), { prds, unreadable: [], warnings: [] }, "", ""),
    true,
  );
  const slices = [
    { id: "001:ac-002", title: HOSTILE, root: "/shop", base: "abc", step: "work", stepStartedAt: 0 },
  ];
  const lines = ["text", "tool", "result"].map((kind) => ({
    at: 0,
    slice: kind === "tool" ? "b" : HOSTILE,
    kind,
    text: HOSTILE,
  }));
  const caps = { slices: 10, hours: 8, spendUsd: 20 };
  const activity = {
    state: "running",
    agent: "x",
    startedAt: 0,
    slicesTaken: 1,
    spentUsd: 1,
    caps,
    slices,
    lines,
  };
  const history = [
    { sliceId: HOSTILE, verdict: HOSTILE, title: HOSTILE, summary: HOSTILE, completedAt: null, costUsd: 1 },
  ];
  const dash = startDash({ ...status, activity, history });
  return { ...dash, diff: { work: workOf(dash), view: viewOf({ files: filesIn(PATCH), note: null }) } };
}

test("a diff is read by file, even one that was cut short", () => {
  expect(
    filesIn(PATCH).map(({ path, change, additions, deletions }) => [path, change, additions, deletions]),
  ).toEqual([
    ["src/a b.ts", "modified", 1, 1],
    ["logo.png", "added", 0, 0],
    ["new.md", "renamed", 0, 0],
    ["gone", "deleted", 0, 0],
  ]);
});

test("a new file's hunk is numbered as git numbers it", () => {
  const [file] = filesIn(
    "diff --git a/a b/a\nnew file mode 100644\n--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+one\n",
  );
  expect(file.hunks).toMatchObject([{ oldStart: 0, oldLines: 0, newStart: 1, newLines: 1 }]);
});

test("code is coloured, and the word that changed is marked", () => {
  const files = filesIn(
    'diff --git a/a.ts b/a.ts\n--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-const token = "old";\n+const token = "new";\n',
  );
  const added = viewOf({ files, note: null }).rows[2];
  expect(added(40, 0)).toContainEqual({ text: "const", color: "keyword", fill: "added" });
  expect(added(40, 0)).toContainEqual({ text: "new", color: "string", fill: "addedWord" });
  expect(
    added(20, 6)
      .map(({ text }) => text)
      .join(""),
  ).toBe('  1 + token = "new";');
});

test("at any size and after any keys, it fills the screen exactly, and no text drives the terminal", () => {
  const keys = fc.array(
    fc.constantFrom(..."up down left right tab return escape end home pagedown z ] [ 2 4 5 s".split(" ")),
  );
  const property = fc.property(
    fc.integer({ min: 24, max: 200 }),
    fc.integer({ min: 6, max: 60 }),
    keys,
    (width, height, pressed) => {
      const size = { width, height };
      const lines = drawDash(
        pressed.reduce((dash, key) => press(dash, key, size, 0).dash, running()),
        size,
        0,
      );
      expect(lines.slice(0, -1).map(widthOf)).toEqual(Array(height - 1).fill(width));
      expect(widthOf(lines.at(-1))).toBeLessThanOrEqual(width);

      const text = lines
        .flat()
        .map((piece) => piece.text)
        .join("");
      expect(text).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(stripVTControlCharacters(paint(lines.flat(), { colorBits: 24, background: [0, 0, 0] }))).toBe(
        text,
      );
    },
  );
  fc.assert(property, { seed: 4, numRuns: 60 });
});

test("stopping needs a second key", () => {
  const size = { width: 80, height: 24 };
  const asked = press(running(), "s", size, 0);
  expect([asked.asks, press(asked.dash, "s", size, 0).asks, press(asked.dash, "y", size, 0).asks]).toEqual([
    undefined,
    undefined,
    "stop",
  ]);
});
