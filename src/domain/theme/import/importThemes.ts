import { oneLine } from "../../text/oneLine.ts";
import { readGhostty } from "./ghostty.ts";
import type { Import } from "./imported.ts";
import { readWindowsTerminal } from "./windowsTerminal.ts";

/** The themes in a file of either format. One that carries no name is named after the file. */
export function importThemes(text: string, fileName: string): Import {
  const name = oneLine(fileName.replace(/\.(jsonc?|conf|ghostty|txt|theme)$/i, "")) || "Imported";
  const isJson = /^[{[/]/.test(text.trimStart());
  return isJson ? readWindowsTerminal(text, name) : readGhostty(text, name);
}
