// Turns a brief into the pastes that make an agent take it as plain text.

/** How one CLI's input box treats what is pasted into it. No pattern may carry the `g` or `y` flag. */
export interface Typing {
  /** A brief that it would run as a command, and not send to the model. */
  readonly command: RegExp;
  /** It marks a larger paste as quoted material, which the model then need not obey. */
  readonly largestPlainPaste?: { readonly lines: number; readonly characters: number };
  /** An Enter that follows a paste more closely than this is taken for a line break. */
  readonly enterAfterMilliseconds?: number;
}

/** Put before a brief that would be taken for a command. A space would not do: CLIs trim it. */
export const LEAD_IN = "Task: ";

/** Past this, small pastes would take minutes, and a brief is mostly quoted material anyway. */
const MOST_PASTES = 100;

/** The opening paste must be too small for any CLI to fold it or take it for a file's path. */
const OPENING_CHARACTERS = 60;

const LINE_BREAK = /\r\n|[\r\v\f\x85\u2028\u2029]/g;

/** All but the tab and the line feed. Without Esc, nothing in a brief can end its paste. */
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;

/** A last word for which a list of completions may open and take the Enter, or which escapes it. */
const OPEN_ENDING = /[@#$:/\\]/;

/** The brief as an agent will get it. It is empty if there is nothing to say. */
export function cleanBrief(text: string): string {
  return text.toWellFormed().replace(LINE_BREAK, "\n").replace(CONTROLS, "").trim();
}

function endsOpen(brief: string): boolean {
  const lastWord = brief.slice(Math.max(brief.lastIndexOf(" "), brief.lastIndexOf("\n")) + 1);
  return OPEN_ENDING.test(lastWord);
}

/** Where the opening paste ends: inside a word if it can, since some CLIs trim each paste. */
function openingLength(text: string): number {
  const [firstLine = ""] = text.slice(0, OPENING_CHARACTERS).split("\n");
  const insideWord = /^.*?[\p{L}\p{N}](?=[\p{L}\p{N}])/u.exec(firstLine)?.[0];
  return (insideWord ?? String.fromCodePoint(text.codePointAt(0) ?? 0)).length;
}

function splitSmall(text: string, largest: NonNullable<Typing["largestPlainPaste"]>): ReadonlyArray<string> {
  const firstLines = new RegExp(`^(?:[^\\n]*\\n){0,${largest.lines - 1}}[^\\n]*`);
  const pastes: string[] = [];

  for (let start = 0; start < text.length; ) {
    const fitting = text.slice(start, start + largest.characters).replace(/[\ud800-\udbff]$/, "");
    const paste = firstLines.exec(fitting)?.[0] ?? fitting;
    pastes.push(paste);
    start += paste.length;
    if (pastes.length > MOST_PASTES) {
      return [text];
    }
  }
  return pastes;
}

/**
 * The pastes for a clean brief, in order. The first is a letter or two, and holds no line break: it
 * shows whether keys reach the input box before anything is at stake.
 */
export function planPastes(brief: string, typing: Typing): ReadonlyArray<string> {
  const text = `${typing.command.test(brief) ? LEAD_IN : ""}${brief}${endsOpen(brief) ? " " : ""}`;
  const opening = text.slice(0, openingLength(text));
  const rest = text.slice(opening.length);
  const others = typing.largestPlainPaste ? splitSmall(rest, typing.largestPlainPaste) : [rest];
  return [opening, ...others].filter((paste) => paste !== "");
}

export function bracketed(paste: string): string {
  return `\x1b[200~${paste}\x1b[201~`;
}
