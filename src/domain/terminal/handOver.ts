import type { Screen } from "./screen.ts";

const LEAVE_ALTERNATE_SCREEN = "\x1b[?1049l";
const SOFT_RESET = "\x1b[!p";

/** Mouse, focus and theme reports, which a soft reset leaves on. */
const STOP_REPORTS = "\x1b[?1000;1002;1003;1004;1006;2031l";

/** Undoes what a program that was killed may have left on, so that the next one starts clean. */
export function handOverSequence(screen: Screen): string {
  const newLine = screen.alternate || screen.cursor.column > 0 ? "\r\n" : "";
  return `${screen.alternate ? LEAVE_ALTERNATE_SCREEN : ""}${SOFT_RESET}${STOP_REPORTS}${newLine}`;
}
