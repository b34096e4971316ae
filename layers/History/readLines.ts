import { readFileSync } from "node:fs";
import { type HistorySource, parseStored, type Segment } from "../../src/domain/history/format.ts";

/** Whole lines, with their colours. */
export interface Lines {
  readonly firstLine: number;
  readonly lines: ReadonlyArray<string>;
}

/** Undefined for a file that has been dropped or replaced since it was listed. */
function readSegment({ path, firstLine, bytes }: Segment): string | undefined {
  try {
    const stored = parseStored(readFileSync(path).toString("utf8", 0, bytes));
    return stored?.firstLine === firstLine ? stored.text : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Gives the lines a file at a time, oldest first, from the file in which `fromLine` starts. Where the
 * disk failed, or a file is gone, the numbers jump.
 */
export function* readLines({ segments, recent }: HistorySource, fromLine = 0): Generator<Lines> {
  const parts = [...segments, recent];
  const first = parts.findLastIndex((part) => part.firstLine < fromLine);
  let unfinished = { line: -1, text: "" };

  for (const part of parts.slice(Math.max(first, 0))) {
    const text = "text" in part ? part.text : readSegment(part);
    if (text === undefined) {
      continue;
    }

    const lines = text.split("\n");
    if (unfinished.line === part.firstLine) {
      lines[0] = unfinished.text + lines[0];
    }
    if (part !== recent) {
      unfinished = { line: part.firstLine + lines.length - 1, text: lines.pop() ?? "" };
    }
    yield { firstLine: part.firstLine, lines };
  }
}

/** Calls `visit` for each line from `fromLine` on, until it gives false. Gives whether it saw the last. */
export function visitLines(
  source: HistorySource,
  fromLine: number,
  visit: (text: string, line: number) => boolean,
): boolean {
  for (const { firstLine, lines } of readLines(source, fromLine)) {
    for (let index = Math.max(fromLine - firstLine, 0); index < lines.length; index++) {
      if (!visit(lines[index] as string, firstLine + index)) {
        return false;
      }
    }
  }
  return true;
}

export function oldestLine({ segments, recent }: HistorySource): number {
  return (segments[0] ?? recent).firstLine;
}
