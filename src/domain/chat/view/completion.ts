/** The `@` file or `/` command that is being typed in a composer. */

export interface Mention {
  readonly kind: "file" | "command";
  readonly query: string;
  /** What a choice replaces: from the sign to the end of its word. */
  readonly start: number;
  readonly end: number;
}

/** Nothing that is offered is longer, and this bounds the work at each key. */
const LONGEST_QUERY = 300;

export function mentionAt(text: string, caret: number): Mention | null {
  const near = text.slice(Math.max(0, caret - LONGEST_QUERY), caret);
  const word = near.split(/\s/).at(-1) ?? "";
  const start = caret - word.length;
  const end = caret + (/^\S*/.exec(text.slice(caret))?.[0].length ?? 0);
  if (word.length === LONGEST_QUERY) {
    return null;
  }

  if (word.startsWith("@")) {
    return { kind: "file", query: word.slice(1), start, end };
  }
  // With a second slash it is a path.
  const isCommand = start === 0 && /^\/[^/]*$/.test(word);
  return isCommand ? { kind: "command", query: word.slice(1), start, end } : null;
}

export function withChoice(text: string, { kind, start, end }: Mention, choice: string) {
  const file = /\s/.test(choice) ? `@"${choice}"` : `@${choice}`;
  const before = `${text.slice(0, start)}${kind === "file" ? file : `/${choice}`} `;
  return { text: before + text.slice(end).replace(/^ /, ""), caret: before.length };
}
