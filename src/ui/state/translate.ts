import { signal } from "@preact/signals";
import type { English } from "../../domain/language/catalog.ts";
import { Translator, type Values } from "../../domain/language/Translator.ts";

/** For every date and number that the window formats with `Intl`. */
export const locale = signal("en");
export const translator = signal(new Translator("en"));

/**
 * Every string of the window's own passes through here. `{name}` takes its value from `values`.
 * For words that depend on a number, use `countWords` in `kit/words.ts`.
 */
export function t(english: English, values?: Values): string {
  return translator.value.text(english, values);
}

/**
 * For English that the window did not write: a message from the host, or the words of a command or a
 * setting. Anything else comes back as it is.
 */
export function tReceived(english: string): string {
  return translator.value.finished(english);
}

/** An amount with the language's separators, for where it is not a `{count}`. */
export function numberWords(amount: number): string {
  return amount.toLocaleString(locale.value);
}
