import { type Catalogs, PLACEHOLDER, type Translation } from "./catalog.ts";
import { MessagePatterns } from "./MessagePatterns.ts";

export type Values = Readonly<Record<string, string | number>>;

const NO_CATALOGS: Catalogs = { window: {}, tables: {}, messages: {} };

/** Puts English into one language. Whatever its catalogs lack stays English. */
export class Translator {
  readonly #words: ReadonlyMap<string, Translation>;
  readonly #tables: ReadonlyMap<string, Translation>;
  readonly #messages: MessagePatterns;
  readonly #plurals: Intl.PluralRules;
  readonly #numbers: Intl.NumberFormat;

  constructor(tag: string, { window, tables, messages }: Catalogs = NO_CATALOGS) {
    this.#words = new Map(Object.entries(window));
    this.#tables = new Map(Object.entries(tables));
    this.#messages = new MessagePatterns(messages);
    this.#plurals = new Intl.PluralRules(tag);
    this.#numbers = new Intl.NumberFormat(tag);
  }

  /** `count` chooses the plural, and gets the language's separators. Other numbers, such as ports, do not. */
  text(english: string, values: Values = {}): string {
    const { count } = values;
    const shown = typeof count === "number" ? { ...values, count: this.#numbers.format(count) } : values;
    const form = this.#form(this.#words.get(english), count) ?? english;
    return form.replace(PLACEHOLDER, (placeholder, name: string) => String(shown[name] ?? placeholder));
  }

  /** For text whose values are already in it. */
  finished(english: string): string {
    return this.#form(this.#tables.get(english)) ?? this.#messages.translate(english);
  }

  #form(translation: Translation | undefined, count?: string | number): string | undefined {
    if (typeof translation !== "object") {
      return translation;
    }
    // A count that is already text is a shortened one, such as "12K", which takes the form for many.
    const category = typeof count === "number" ? this.#plurals.select(count) : "many";
    return translation[category] ?? translation.other;
  }
}
