import { signal } from "@preact/signals";

/** Translations by their English text. Whatever is missing stays English. */
export const translations = signal<ReadonlyMap<string, string>>(new Map());

/**
 * Every string that the window shows passes through here. `{name}` takes its value from `values`.
 * For words that depend on a number, use `countWords` in `kit/words.ts`.
 */
export function t(english: string, values: Readonly<Record<string, string | number>> = {}): string {
  const text = translations.value.get(english) ?? english;
  return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => String(values[name] ?? placeholder));
}
