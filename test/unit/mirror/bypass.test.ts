import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, it, vi } from "vitest";
import { createTerminal } from "../../../layers/Mirrors/createTerminal.ts";
import { FLOOD_BYTES } from "../../../layers/Mirrors/FloodBypass.ts";
import { MirroredTerminal } from "../../../layers/Mirrors/MirroredTerminal.ts";
import { Scrollback } from "../../../layers/Mirrors/Scrollback.ts";
import { coreOf } from "../../../layers/Mirrors/xtermInternals.ts";
import { parseStored, withoutColors } from "../../../src/domain/history/format.ts";
import { emberNight } from "../../../src/domain/theme/houseThemes.ts";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 12);
const size = { columns: 20, rows: 4 };
const root = mkdtempSync(join(tmpdir(), "ember-bypass-"));
afterAll(() => rmSync(root, { recursive: true }));

// biome-ignore format: a word list
const simple = fc.constantFrom(
  "", "ok", "trailing  ", "exactly twenty wide.", "a line that wraps onto more rows than one",
  "\x1b[31mred\x1b[0m plain", "\x1b[1;48;5;17mon blue\x1b[m", "\x1b[38;2;1;2;3mrgb\x1b[4m under\x1b[0m",
  "✓ é e\u0301 😀", "漢字漢字漢字漢字漢x字漢字", "👨‍👩‍👧 🇩🇪 ❤️ and on past the edge", "\u0301leads",
);
// biome-ignore format: a word list
const AWKWARD = [
  "\x1b[44mwraps in colour, past the edge\x1b[0m", "\x1b[32mleft green", "\x1b[0m", "a\tb", "over\rwritten", "bare\n",
  "\x07", "\x1b[6n", "\x1b]0;title\x07", "\x1b]133;A\x07$ \x1b]133;B\x07ls\x1b]133;C\x07", "\x1b[2A", "\x1b[3J", "\u009b31m",
  "\ufeffmark", "\x7f", "\x1b[?7l", "\x1b[?7h", "\x1b[4h", "\x1b(0", "\x1b(B", "\x1b[1;3r", "\x1b[r\x1b[4H", "\x1b[?1049h", "\x1b[?1049l",
  "\x1b]8;;https://example.com\x1b\\link", "\x1b]8;;\x1b\\", "\x1b[4Hleft here\x1b[3H", "\x1b]0;open", "\x1b[1m", "\x1b[3m", "\x1b[H",
  "x".repeat(5000),
];
const awkward = fc.constantFrom(...AWKWARD);

/** Numbered, so that a line that is lost, doubled or out of place shows. */
const flood = fc
  .tuple(fc.array(simple, { minLength: 1, maxLength: 4 }), fc.constantFrom(300, 1003, 1004, 2600))
  .map(([lines, count]) =>
    Array.from(
      { length: count },
      (_, index) => `${index % 7 === 0 ? index : lines[index % lines.length]}\r\n`,
    ).join(""),
  );
const stream = fc.array(
  fc.oneof(
    flood,
    awkward.map((text) => `${text}\r\n`),
    awkward,
  ),
  { minLength: 3, maxLength: 7 },
);
const read = fc.constantFrom("", "", "", "", "screen", "lastLines", "hint", "resize");
const batches = fc.array(fc.tuple(fc.integer({ min: 1, max: FLOOD_BYTES * 6 }), read), { minLength: 1 });

/** History says the same in other sequences, so it is drawn, and then written out in one way. */
function drawn(text: string) {
  return text.split("\n").map((line) => (/^\d+$/.test(line) ? line : drawLine(line)));
}

const canvas = createTerminal({ columns: 200, rows: 30 }, 0);
const drawnLines = new Map();
function drawLine(line: string): string {
  if (!drawnLines.has(line)) {
    coreOf(canvas)._inputHandler.parse(`\x1bc${line}`);
    const row = canvas.buffer.active.getLine(0);
    const looks = Array.from({ length: 60 }, (_, column) => {
      const cell = row.getCell(column);
      return [cell.getFgColor(), cell.getBgColor(), cell.isBold(), cell.isUnderline()].join();
    });
    drawnLines.set(line, `${withoutColors(line)} ${looks}`);
  }
  return drawnLines.get(line);
}

function outcome(bytes: Buffer, cuts, largestWrite: number) {
  const history = { folder: mkdtempSync(join(root, "pane-")), maxBytes: 64_000_000 };
  const mirror = new MirroredTerminal({ size, theme: emberNight, history });
  const seen = [];
  for (let start = 0, turn = 0; start < bytes.length; turn++) {
    const [length, look] = cuts[turn % cuts.length];
    const end = Math.min(start + Math.max(length, turn * 50), bytes.length);
    const told = [];
    for (; start < end; start = Math.min(start + largestWrite, end)) {
      told.push(mirror.write(bytes.subarray(start, Math.min(start + largestWrite, end))));
    }
    const rings = told.some(({ signals }) => signals.some(({ kind }) => kind === "bell"));
    // How often the oldest line is reported depends on the size of the writes.
    const marks = told.flatMap(({ blocks }) => blocks).filter(({ kind }) => kind !== "trimmed");
    const looks = {
      screen: () => mirror.screen(),
      lastLines: () => mirror.lastLines(1500),
      hint: () => mirror.hint("commandEntered"),
      resize: () => mirror.resize({ columns: 20 + (turn % 3), rows: 4 + (turn % 2) }),
    };
    seen.push([rings, told.map(({ replies }) => replies).join(""), marks, looks[look]?.()]);
  }

  const { segments, recent } = mirror.historySource();
  const stored = segments.map(({ path }) => parseStored(readFileSync(path, "utf8")));
  const { bytes: picture, ...place } = mirror.snapshot("scrollback");
  const older = drawn(stored.map(({ text }) => text).join(""));
  return {
    seen,
    firstLine: stored[0]?.firstLine,
    older,
    recent,
    place,
    picture: Buffer.from(picture).toString(),
  };
}

it("gives the screen, history, line numbers and answers of a mirror that parses every byte", () => {
  const passBy = vi.spyOn(Scrollback.prototype, "passBy");
  const filled = "filling\r\n".repeat(1100);
  const property = fc.property(stream, batches, (parts, cuts) => {
    const bytes = Buffer.from(filled + parts.join(""));
    const bypassed = outcome(bytes, cuts, Number.POSITIVE_INFINITY);
    const passes = passBy.mock.calls.length;
    expect(bypassed).toEqual(outcome(bytes, cuts, FLOOD_BYTES - 1));
    expect(passBy.mock.calls.length).toBe(passes);
  });
  // Each awkward piece is tried inside a flood, and whatever mode it sets lasts into the next batch.
  const long = "plain q\r\n".repeat(1100) + "then some lines that wrap\r\n".repeat(2);
  const examples = AWKWARD.map((piece) => [
    [long, `${piece}\r\n`, long, long, long, long],
    [
      [FLOOD_BYTES + 3000, ""],
      [FLOOD_BYTES * 2, ""],
      [FLOOD_BYTES * 6, ""],
    ],
  ]);
  fc.assert(property, { seed: 7, numRuns: examples.length + RUNS, examples, endOnFailure: true });
  expect(passBy.mock.calls.length).toBeGreaterThan(examples.length / 2);
});

it("answers a query at the end of a flood without waiting for its line to end", () => {
  const mirror = new MirroredTerminal({ size, theme: emberNight });
  const lines = "plain\r\n".repeat(3000);
  mirror.write(Buffer.from(lines));
  mirror.write(Buffer.from(`${lines}ab\x1b[`));
  expect(mirror.write(Buffer.from("6n")).replies).toBe("\x1b[4;3R");
});
