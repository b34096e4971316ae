/** Tells a command from the prompt around it, in the text of a screen. */
import { limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";

const PROMPT_END = /^.*?(?:[$#%❯➜λ] |> ?)/;
const CONTINUATION_PROMPT = /^[a-z ]{0,24}>{1,2} /;
const RIGHT_PROMPT_GAP = "    ";

/** A prompt on the right ends this near to the edge. */
const RIGHT_MARGIN = 2;

export function withoutLikelyPrompt(line: string): string {
  return line.replace(PROMPT_END, "");
}

export function withoutRightPrompt(line: string, columns: number): string {
  const text = line.trimEnd();
  const gap = text.lastIndexOf(RIGHT_PROMPT_GAP);
  const endsAtEdge = text.length >= columns - RIGHT_MARGIN && text.length <= columns;
  return endsAtEdge && gap > 0 ? text.slice(0, gap) : line;
}

/** zsh and fish break a long command into rows themselves, so a row that is full goes on in the next. */
export function rejoinFullRows(lines: ReadonlyArray<string>, columns: number): string[] {
  const joined: string[] = [];
  let isContinued = false;
  for (const line of lines) {
    joined.push(isContinued ? joined.pop() + line : line);
    isContinued = line.length > 0 && line.length % columns === 0;
  }
  return joined;
}

/** A command of several lines becomes one. */
export function joinCommand([first = "", ...rest]: ReadonlyArray<string>): string {
  const lines = [first, ...rest.map((line) => line.replace(CONTINUATION_PROMPT, ""))];
  return oneLine(lines.join(" "), limits.blockCommandCharacters);
}
