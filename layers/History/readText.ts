import type { PlainText } from "../../services/History.ts";
import type { OutputEnd } from "../../src/domain/blocks/events.ts";
import { type HistorySource, withoutColors } from "../../src/domain/history/format.ts";
import { limits } from "../../src/domain/limits.ts";
import { visitLines } from "./readLines.ts";

export function readText(source: HistorySource, firstLine: number, end: OutputEnd | null): PlainText {
  let text = "";
  let nextLine = firstLine;
  let complete = true;

  function keepWithin(length: number): void {
    if (text.length > length) {
      text = text.slice(-limits.blockOutputBytes);
      complete = false;
    }
  }

  visitLines(source, firstLine, (coloured, line) => {
    if (end !== null && line > end.line) {
      return false;
    }
    const plain = withoutColors(coloured);
    text += `${line === end?.line ? plain.slice(0, end.length) : plain}\n`;
    complete &&= line === nextLine;
    nextLine = line + 1;
    keepWithin(2 * limits.blockOutputBytes);
    return true;
  });

  keepWithin(limits.blockOutputBytes);
  return { text: text.trimEnd(), complete };
}
