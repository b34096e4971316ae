import type { Screen } from "../terminal/screen.ts";

export type InputModes = Pick<Screen, "bracketedPaste" | "applicationCursorKeys">;

const PASTE_BRACKET = /\x1b\[20[01]~/g;
const CURSOR_KEY = /^\x1b[[O]([A-DFH])$/;

/** What was typed into one pane, as it would have been sent had it been typed into one with `modes`. */
export function asTypedWith(modes: InputModes, input: string): string {
  const cursorKey = CURSOR_KEY.exec(input)?.[1];
  if (cursorKey !== undefined) {
    return `\x1b${modes.applicationCursorKeys ? "O" : "["}${cursorKey}`;
  }
  return modes.bracketedPaste ? input : input.replace(PASTE_BRACKET, "");
}
