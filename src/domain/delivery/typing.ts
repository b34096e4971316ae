import { printable } from "../text/printable.ts";

// Turns a brief into the pastes that make an agent take it as plain text.

interface PasteSize {
  readonly characters: number;
  readonly lines?: number;
}

/** How one CLI's input box treats what is pasted into it. No pattern may carry the `g` or `y` flag. */
export interface Typing {
  /** A brief that it would run as a command, and not send to the model. */
  readonly command: RegExp;
  /** It hands a larger paste to the model as quoted material, or as a file. */
  readonly largestPlainPaste?: PasteSize;
  /** An Enter that follows a paste more closely than this is taken for a line break. */
  readonly enterAfterMilliseconds?: number;
  /** A dialog that is newer than this may ignore a key, which it takes for the end of someone's typing. */
  readonly deafDialogMilliseconds?: number;
}

/** Put before a brief that would be taken for a command. A space would not do: CLIs trim it. */
export const LEAD_IN = "Task: ";

/** Past this, small pastes would take minutes, and a brief is mostly quoted material anyway. */
const MOST_PASTES = 100;

/**
 * A brief that starts otherwise is not split after its first character: some CLIs trim each paste, and
 * Codex carries a `>` that is already in the box on to every line.
 */
const STARTS_WITH_WORD = /^[a-z](?:[a-z]|$)/i;

/** Pasted whole, a CLI takes this for a file that was dropped on it. */
const ONLY_A_PATH = /^[^\s/\\]*[/\\]\S*$/;

const SPARE_LETTER = "x";

export const BACKSPACE = "\x7f";

const LINE_BREAK = /\r\n|[\r\v\f\x85\u2028\u2029]/g;

/** A last word for which a list of completions may open and take the Enter, or which escapes it. */
const OPEN_ENDING = /[@#$:/\\]/;

/** The brief as an agent will get it, or empty. Without Esc, nothing in it can end its paste. */
export function cleanBrief(text: string): string {
  return printable(text.toWellFormed().replace(LINE_BREAK, "\n")).trim();
}

/** For a chat, whose runtime takes a message that starts so for one of its own commands. `$` is Gemini's. */
export function neverACommand(brief: string): string {
  return /^[!/$]/.test(brief) ? `${LEAD_IN}${brief}` : brief;
}

function endsOpen(brief: string): boolean {
  const lastWord = brief.slice(Math.max(brief.lastIndexOf(" "), brief.lastIndexOf("\n")) + 1);
  return OPEN_ENDING.test(lastWord);
}

/** Null if that would take too many pastes. */
function splitSmall(text: string, largest: PasteSize): ReadonlyArray<string> | null {
  const pastes: string[] = [];
  for (let start = 0; start < text.length; ) {
    if (pastes.length === MOST_PASTES) {
      return null;
    }
    const fitting = text.slice(start, start + largest.characters).replace(/[\ud800-\udbff]$/, "");
    const paste = fitting.split("\n", largest.lines).join("\n");
    pastes.push(paste);
    start += paste.length;
  }
  return pastes;
}

export interface PastePlan {
  /** One letter, which shows whether keys reach the input box before anything is at stake. */
  readonly opening: string;
  /** The keys that follow, each to be sent once the box has shown those before. */
  readonly steps: ReadonlyArray<string>;
}

/** `brief` is clean, and not empty. */
export function planPastes(brief: string, typing: Typing): PastePlan {
  const needsLeadIn =
    typing.command.test(brief) || (!STARTS_WITH_WORD.test(brief) && ONLY_A_PATH.test(brief));
  const text = `${needsLeadIn ? LEAD_IN : ""}${brief}${endsOpen(brief) ? " " : ""}`;
  const inPastes = (part: string) =>
    splitSmall(part, typing.largestPlainPaste ?? { characters: part.length });
  const rest = STARTS_WITH_WORD.test(text) ? inPastes(text.slice(1)) : null;
  if (rest !== null) {
    return { opening: text.charAt(0), steps: rest.map(bracketed) };
  }

  // Also for a text that is going to be marked as pasted, whose first letter must be inside the marks.
  const [first, ...others] = (inPastes(text) ?? [text]).map(bracketed);
  return { opening: SPARE_LETTER, steps: [`${BACKSPACE}${first}`, ...others] };
}

/** Lines end as in any terminal's paste. A shell that finds such a paste unread sees no complete line. */
export function bracketed(paste: string): string {
  return `\x1b[200~${paste.replaceAll("\n", "\r")}\x1b[201~`;
}
