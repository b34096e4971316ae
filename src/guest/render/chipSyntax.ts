// Two things that models write and CommonMark does not read: a chip's text with spaces in it, and <br>.
import type { MarkdownIt, StateInline } from "markdown-it";
import { readChipLink } from "../../domain/panel/chips.ts";

const CHIP_OPENING = /\(\s*<?ember(?:-type)?:/iy;
const LINE_BREAK = /<br\s?\/?>/iy;

/** The index of the bracket that closes the one at `start`, on the same line. */
function closingBracket(source: string, start: number, end: number): number | undefined {
  let depth = 0;
  for (let index = start; index < end && source[index] !== "\n"; index++) {
    if (source[index] === "\\") {
      index++;
    } else if (source[index] === "(") {
      depth++;
    } else if (source[index] === ")" && --depth === 0) {
      return index;
    }
  }
  return undefined;
}

function readChip(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax } = state;
  const labelEnd = src[pos] === "[" ? state.md.helpers.parseLinkLabel(state, pos, true) : -1;
  CHIP_OPENING.lastIndex = labelEnd + 1;
  const end = labelEnd >= 0 && CHIP_OPENING.test(src) ? closingBracket(src, labelEnd + 1, posMax) : undefined;
  if (end === undefined) {
    return false;
  }

  if (!silent) {
    const target = src
      .slice(labelEnd + 2, end)
      .trimStart()
      .replace(/^<(.*)>\s*$/, "$1");
    const chip = readChipLink(target.replace(/\\([()])/g, "$1"));
    const href = `ember${chip?.how === "type" ? "-type" : ""}:${encodeURIComponent(chip?.text.toWellFormed() ?? "")}`;
    state.push("link_open", "a", 1).attrs = [["href", href]];
    Object.assign(state, { pos: pos + 1, posMax: labelEnd });
    state.md.inline.tokenize(state);
    state.push("link_close", "a", -1);
  }
  Object.assign(state, { pos: end + 1, posMax });
  return true;
}

function readLineBreak(state: StateInline, silent: boolean): boolean {
  LINE_BREAK.lastIndex = state.pos;
  if (!LINE_BREAK.test(state.src)) {
    return false;
  }
  if (!silent) {
    state.push("hardbreak", "br", 0);
  }
  state.pos = LINE_BREAK.lastIndex;
  return true;
}

export function chipSyntax(markdown: MarkdownIt): void {
  markdown.inline.ruler.before("link", "chip", readChip);
  markdown.inline.ruler.before("autolink", "br", readLineBreak);
}
