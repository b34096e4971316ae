import * as Schema from "effect/Schema";

export const Language = Schema.Literals(["en", "ru", "el"]);
export type Language = typeof Language.Type;

/** Each in its own words, so that someone who is lost in another can find it. */
export const LANGUAGE_NAMES: Readonly<Record<Language, string>> = {
  en: "English",
  ru: "Русский",
  el: "Ελληνικά",
};

export interface Locale {
  readonly language: Language;
  /** For `Intl`. It keeps the system's region, so that British English gets British dates. */
  readonly tag: string;
}

function languageOf(tag: string): Language | undefined {
  const primary = tag.toLowerCase().split("-")[0];
  return Language.literals.find((language) => language === primary);
}

/** Chromium reports Linux's `C` locale as "en-US@posix", which `Intl` throws on. */
function isWellFormed(tag: string): boolean {
  try {
    return Intl.getCanonicalLocales(tag).length > 0;
  } catch {
    return false;
  }
}

/** What POSIX's variables ask for, the favourite first: `ru_RU.UTF-8` is `ru-RU`. */
export function languagesInEnvironment(variables: Readonly<Record<string, string | undefined>>): string[] {
  const { LANGUAGE = "", LC_ALL, LC_MESSAGES, LANG = "" } = variables;
  const names = [...LANGUAGE.split(":"), LC_ALL || LC_MESSAGES || LANG];
  return names.map((name) => name.replace(/[.@].*/, "").replace("_", "-")).filter((tag) => tag !== "");
}

/** `preferred` holds the system's languages, the favourite first. */
export function chooseLocale(setting: Language | "system", preferred: ReadonlyArray<string>): Locale {
  const known = preferred.filter((tag) => isWellFormed(tag) && languageOf(tag) !== undefined);
  const language = setting === "system" ? (languageOf(known[0] ?? "") ?? "en") : setting;
  return { language, tag: known.find((tag) => languageOf(tag) === language) ?? language };
}
