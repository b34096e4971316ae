import type { HistorySource } from "../../src/domain/history/format.ts";
import type { HistoryPage } from "../../src/domain/history/page.ts";
import { limits } from "../../src/domain/limits.ts";
import { clamp } from "../../src/domain/number/clamp.ts";
import { oldestLine, visitLines } from "./readLines.ts";

/** On each side of the line that was asked for: more than the tallest screen, and quick to parse. */
const SIDE_LINES = 1200;
const SIDE_CHARACTERS = limits.historyLineBytes;

/** Ends any sequence that was cut, then any link. */
const CUT_SIGN = "\x18\x1b]8;;\x1b\\\x1b[0;2m […]\x1b[0m";

function cutLong(text: string): string {
  return text.length > limits.historyLineBytes ? text.slice(0, limits.historyLineBytes) + CUT_SIGN : text;
}

/** The first of these lines, and as many more as one side of a page holds. */
function fillSide(lines: ReadonlyArray<string>): string[] {
  const side: string[] = [];
  let characters = 0;
  for (const line of lines) {
    if (characters >= SIDE_CHARACTERS) {
      break;
    }
    side.push(line);
    characters += line.length;
  }
  return side;
}

export function readPage(source: HistorySource, wanted: number): HistoryPage {
  const { recent } = source;
  const lastLine = recent.firstLine + recent.text.split("\n").length - 1;
  const middle = clamp(wanted, oldestLine(source), lastLine);
  const fromLine = Math.max(middle - SIDE_LINES, oldestLine(source));

  // A line that could not be read stays blank, so that the others keep their numbers.
  const lines = new Array<string>(Math.min(middle + SIDE_LINES, lastLine) - fromLine + 1).fill("");
  visitLines(source, fromLine, (text, line) => {
    const isInside = line - fromLine < lines.length;
    if (isInside) {
      lines[line - fromLine] = cutLong(text);
    }
    return isInside;
  });

  const above = fillSide(lines.slice(0, middle - fromLine).reverse()).reverse();
  const below = fillSide(lines.slice(middle - fromLine + 1));
  const firstLine = middle - above.length;
  return {
    firstLine,
    text: [...above, lines[middle - fromLine], ...below].join("\n"),
    isOldest: firstLine === oldestLine(source),
    isNewest: middle + below.length === lastLine,
  };
}
