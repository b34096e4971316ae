import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SIZE } from "./contender.ts";

export const OUTPUT_KINDS = ["plain", "coloured", "full-screen"] as const;
export type OutputKind = (typeof OUTPUT_KINDS)[number];

type Random = (below: number) => number;

// biome-ignore format: a word list
const WORDS = [
  "src/cart.ts", "compiling", "warning", "ok", "expected", "received", "0x7f3a", "module", "at", "test", "passed",
  "node_modules", "=>", "return", "const", "12.4ms", "request", "GET", "/api/orders", "200",
];

/** A fixed seed, so that every run and every contender gets the same bytes. */
function seededRandom(): Random {
  let state = 1;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

/** Words that fill most of a row, and never wrap. */
function rowOfWords(random: Random, paint: (word: string) => string = (word) => word): string {
  const width = 60 + random(SIZE.cols - 75);
  const words: string[] = [];
  for (let used = 0; used < width; ) {
    const word = WORDS[random(WORDS.length)] ?? "";
    words.push(paint(word));
    used += word.length + 1;
  }
  return words.join(" ");
}

function colour(random: Random): string {
  const choices = [
    `${31 + random(7)}`,
    `1;38;5;${16 + random(240)}`,
    `38;2;${random(256)};${random(256)};${random(256)}`,
  ];
  return `\x1b[${choices[random(choices.length)]}m`;
}

/** The piece that each kind repeats: a line, or a whole repaint. */
const PIECES: Record<OutputKind, (random: Random) => string> = {
  plain: (random) => `${rowOfWords(random)}\n`,
  coloured: (random) => `${rowOfWords(random, (word) => `${colour(random)}${word}\x1b[0m`)}\n`,
  "full-screen": (random) => {
    const paintRow = (_unused: unknown, row: number) =>
      `\x1b[${row + 1};1H${colour(random)}│ ${rowOfWords(random)}\x1b[0m\x1b[K`;
    return `${Array.from({ length: SIZE.rows - 1 }, paintRow).join("")}\x1b[${SIZE.rows};1H`;
  },
};

/** Writes, once, a file of whole pieces that reaches the given size, and gives its path. */
export function outputFile(
  folder: string,
  kind: OutputKind,
  size: { bytes: number } | { lines: number },
): string {
  const file = join(folder, `${kind}-${Object.entries(size).flat().join("-")}`);
  if (existsSync(file)) {
    return file;
  }

  const random = seededRandom();
  const pieces = kind === "full-screen" ? ["\x1b[?1049h"] : [];
  let bytes = 0;
  while ("bytes" in size ? bytes < size.bytes : pieces.length < size.lines) {
    const piece = PIECES[kind](random);
    pieces.push(piece);
    bytes += Buffer.byteLength(piece);
  }
  writeFileSync(file, pieces.join(""));
  return file;
}

/** What `printThenMark` ends with. The command spells it in two parts, so its own echo is no match. */
export const END_MARK = "END-OF-OUTPUT";

/** The `read` keeps the prompt off the screen, which then holds the output and the mark alone. */
export function printThenMark(file: string): string {
  return `printf '\\033[H\\033[2J'; cat '${file}'; printf 'END-%s' OF-OUTPUT; read\r`;
}
