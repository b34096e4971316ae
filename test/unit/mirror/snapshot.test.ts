import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createTerminal } from "../../../layers/Mirrors/createTerminal.ts";
import { MirroredTerminal } from "../../../layers/Mirrors/MirroredTerminal.ts";
import { coreOf } from "../../../layers/Mirrors/xtermInternals.ts";
import { WholeCharacters } from "../../../src/domain/terminal/WholeCharacters.ts";
import { emberNight } from "../../../src/domain/theme/houseThemes.ts";
import { describeTerminal } from "./describeTerminal.ts";

const size = { columns: 12, rows: 5 };
const RUNS = Number(process.env.PROPERTY_RUNS ?? 200);

const small = fc.integer({ min: 1, max: 13 });
const csi = (...finals: string[]) =>
  fc.tuple(small, fc.constantFrom(...finals)).map(([count, final]) => `\x1b[${count}${final}`);
const modes = (...numbers: number[]) =>
  fc
    .tuple(fc.constantFrom(...numbers), fc.constantFrom("h", "l"))
    .map(([mode, set]) => `\x1b[?${mode}${set}`);

const text = fc.constantFrom(
  "a",
  "word",
  "a long line of text",
  " ",
  "\r\n",
  "\r\n\r\n\r\n",
  "\r",
  "\n",
  "\t",
  "\b",
);
const unicode = fc.constantFrom("漢字", "é", "e\u0301", "😀", "👨‍👩‍👧", "❤️", "─│", "│ box", "🇩🇪", "\u0600x");
const colours = fc
  .constantFrom(
    "0",
    "1",
    "2",
    "3",
    "4",
    "4:3",
    "7",
    "9",
    "22",
    "31",
    "44",
    "92",
    "38;5;200",
    "48;2;1;2;3",
    "39",
    "49",
  )
  .map((code) => `\x1b[${code}m`);
const links = fc.constantFrom("\x1b]8;;https://example.com/a\x1b\\", "\x1b]8;;\x1b\\");
const titles = fc.constantFrom("\x1b]0;one\x07", "\x1b]2;twö\x1b\\");
const movement = fc.oneof(
  csi("A", "B", "C", "D", "G", "d"),
  fc.tuple(small, small).map(([row, column]) => `\x1b[${row};${column}H`),
);
const editing = fc.oneof(
  csi("@", "P", "X", "L", "M", "S", "T"),
  fc.constantFrom("\x1b[K", "\x1b[1K", "\x1b[J", "\x1b[2J"),
);
const regions = fc.constantFrom("\x1b[2;4r", "\x1b[1;3r", "\x1b[r", "\x1bM", "\x1bD");
const inputModes = fc.oneof(
  modes(1, 25, 1000, 1002, 1003, 1004, 1006, 2004),
  fc.constantFrom("\x1b=", "\x1b>", "\x1b[3 q", "\x1b[6 q", "\x1b[0 q"),
);
const saving = fc.constantFrom("\x1b7", "\x1b8");

const families = {
  "a shell's output": [text, unicode, colours, links, titles],
  "a line editor": [text, colours, movement, editing, saving, inputModes],
  "a full-screen program": [text, colours, movement, editing, regions, saving, inputModes, modes(1049)],
  "wide text that is drawn over": [text, unicode, movement, fc.constantFrom("\x1b[K", "\x1b[J")],
  "unusual modes": [
    text,
    movement,
    regions,
    modes(6, 7),
    fc.constantFrom("\x1b[4h", "\x1b[4l", "\x1bH", "\x1b[3g"),
  ],
  "line drawing": [text, fc.constantFrom("lqk", "\x1b(0", "\x1b(B", "\x1b)0", "\x0e", "\x0f")],
};

function viewerAfter(stream: Uint8Array, cut: number) {
  const mirror = new MirroredTerminal({ size, theme: emberNight });
  const viewer = createTerminal(size, 1000);
  const parser = coreOf(viewer)._inputHandler;

  // The viewer was in the middle of something else.
  parser.parse("stale\x1b[?1049h\x1b[?25l\x1b[?1006h\x1b[31mstale\x1b[3");
  mirror.write(stream.subarray(0, cut));
  const characters = new WholeCharacters();
  for (const bytes of [mirror.snapshot("scrollback").bytes, stream.subarray(cut)]) {
    for (const piece of characters.pieces(bytes)) {
      parser.parse(piece);
    }
  }
  return describeTerminal(viewer);
}

function uninterrupted(stream: Uint8Array) {
  const terminal = createTerminal(size, 1000);
  coreOf(terminal)._inputHandler.parse(stream);
  return describeTerminal(terminal);
}

describe("a snapshot and the bytes after it equal the uninterrupted stream", () => {
  it.each(Object.entries(families))("for %s, cut at any byte", (_name, pieces) => {
    const streams = fc.array(fc.oneof(...pieces), { maxLength: 40, size: "max" });
    const property = fc.property(streams, fc.nat(), (parts, point) => {
      const stream = Buffer.from(parts.join(""));
      expect(viewerAfter(stream, point % (stream.length + 1))).toEqual(uninterrupted(stream));
    });
    fc.assert(property, { seed: 7, numRuns: RUNS });
  });

  it("at every byte of a stream with sequences and characters of many bytes", () => {
    const stream = Buffer.from(
      "\x1b]0;tïtle\x07\x1b[38;2;10;20;30m漢👨‍👩‍👧e\u0301\x1bP$qm\x1b\\\x1b[?1049h\x1b[2;3Hend",
    );
    for (let cut = 0; cut <= stream.length; cut++) {
      expect(viewerAfter(stream, cut), `cut at ${cut}`).toEqual(uninterrupted(stream));
    }
  });
});
