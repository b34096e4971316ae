/** A tool's name, output and paths, as a card shows them. */

import { printable } from "../../text/printable.ts";
import { withoutEscapes } from "../../text/withoutEscapes.ts";

/** Of a line that a progress bar drew again and again, it gives the last. */
export function outputLines(output: string): string[] {
  const text = withoutEscapes(output).trimEnd();
  const lines = text === "" ? [] : text.split("\n");
  const shown = lines.map((line) => printable(line.split("\r").findLast(Boolean) ?? ""));
  return shown.slice(Math.max(0, shown.findIndex(Boolean)));
}

/** A path outside the folder stays whole, and so does one that may lead out of it. */
export function pathFrom(folder: string, path: string): string {
  const rest = path.slice(folder.length);
  const isInside = path.startsWith(folder) && /^[\\/]./.test(rest) && !/[\\/]\.\.(?:[\\/]|$)/.test(rest);
  return isInside ? rest.slice(1) : path;
}

/** `mcp__linear__save_issue` is "linear save_issue". */
export function toolName(name: string): string {
  return name.replace(/^mcp__(.+?)__/, "$1 ");
}
