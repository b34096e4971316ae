import { type Catalog, PLACEHOLDER } from "./catalog.ts";

/** Longer text is not one of Ember's own messages. */
const LONGEST_MESSAGE = 2000;
/** A message may quote another as its cause. */
const DEEPEST_NESTING = 2;
const SENTENCE_BREAK = /(?<=[.?!]) (?=[A-Z`])|\n/g;

interface Pattern {
  /** The words around its values. The first and the last may be empty. */
  readonly pieces: ReadonlyArray<string>;
  readonly translation: string;
}

function weight({ pieces }: Pattern): number {
  return pieces.join("").length;
}

/** The values that make this pattern into that text, or null. Each piece is sought once, so it is quick. */
function valuesIn(text: string, { pieces }: Pattern): string[] | null {
  const first = pieces[0] ?? "";
  const last = pieces.at(-1) ?? "";
  if (!text.startsWith(first) || !text.endsWith(last)) {
    return null;
  }

  const values: string[] = [];
  let position = first.length;
  for (const piece of pieces.slice(1, -1)) {
    const found = text.indexOf(piece, position);
    if (found < 0) {
      return null;
    }
    values.push(text.slice(position, found));
    position = found + piece.length;
  }
  const end = text.length - last.length;
  return position <= end ? [...values, text.slice(position, end)] : null;
}

/**
 * The host speaks English to scripts, agents and windows alike. A window recognises its sentences, with
 * their values already in them, and says them in its own language.
 */
export class MessagePatterns {
  readonly #fixed = new Map<string, string>();
  readonly #patterns: Pattern[] = [];

  constructor(messages: Catalog) {
    for (const [english, translation] of Object.entries(messages)) {
      const pieces = english.split(/\{\d+\}/);
      if (pieces.length === 1) {
        this.#fixed.set(english, String(translation));
      } else {
        this.#patterns.push({ pieces, translation: String(translation) });
      }
    }
    // Of two that fit, the one that explains more of the text is the one that made it.
    this.#patterns.sort((one, other) => weight(other) - weight(one));
  }

  translate(text: string): string {
    const isWorthTrying = this.#fixed.size + this.#patterns.length > 0 && text.length <= LONGEST_MESSAGE;
    return isWorthTrying ? this.#translate(text, 0) : text;
  }

  /** A message may be several that were joined, and one of those may have several sentences. */
  #translate(text: string, depth: number): string {
    const fixed = this.#fixed.get(text);
    if (fixed !== undefined) {
      return fixed;
    }

    const breaks = [...text.matchAll(SENTENCE_BREAK)].map(({ index }) => index);
    const whole = this.#match(text, breaks);
    if (whole !== null) {
      const values = whole.values.map((value) => {
        // A value of one word is a name, even if it is spelled like a message.
        const mayBeMessage = depth < DEEPEST_NESTING && value.includes(" ");
        return mayBeMessage ? this.#translate(value, depth + 1) : value;
      });
      return whole.translation.replace(PLACEHOLDER, (_, index: string) => values[Number(index)] ?? "");
    }

    const knownUpTo = breaks.findLast((end) => this.#isKnown(text.slice(0, end)));
    const end = knownUpTo ?? breaks[0];
    if (end === undefined) {
      return text;
    }
    const head = knownUpTo === undefined ? text.slice(0, end) : this.#translate(text.slice(0, end), depth);
    return `${head}${text[end]}${this.#translate(text.slice(end + 1), depth)}`;
  }

  #isKnown(text: string): boolean {
    const breaks = [...text.matchAll(SENTENCE_BREAK)].map(({ index }) => index);
    return this.#fixed.has(text) || this.#match(text, breaks) !== null;
  }

  /** A value may not swallow the start of another sentence, unless the pattern leaves whole ones to it. */
  #match(text: string, breaks: ReadonlyArray<number>): { translation: string; values: string[] } | null {
    for (const pattern of this.#patterns) {
      const values = valuesIn(text, pattern);
      if (values === null || isProse(text, pattern) || swallowsSentence(pattern, values)) {
        continue;
      }
      if (breaks.length === 0 || values.every(isOneThought)) {
        return { translation: pattern.translation, values };
      }
    }
    return null;
  }
}

/** "Running {0}" is Ember's, and an agent's "Running the tests showed nothing." is not. */
function isProse(text: string, { pieces: [opening = "", ...rest] }: Pattern): boolean {
  return /^\w+ $/.test(opening) && rest.join("") === "" && /\p{L}[.!:]$/u.test(text);
}

/** A sentence may begin with a name in small letters, which hides the end of the one before it. */
function swallowsSentence({ pieces }: Pattern, [first = ""]: ReadonlyArray<string>): boolean {
  return pieces[0] === "" && /\p{L}[.?!] \S+$/u.test(first);
}

function isOneThought(value: string): boolean {
  return value.search(SENTENCE_BREAK) < 0 || /[.?!]$/.test(value);
}
