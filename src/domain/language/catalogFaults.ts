import { type Catalog, PLACEHOLDER, type Translation } from "./catalog.ts";

export interface CatalogFaults {
  readonly missing: ReadonlyArray<string>;
  readonly unused: ReadonlyArray<string>;
  readonly wrong: ReadonlyArray<{ readonly english: string; readonly why: string }>;
}

const CODE = /`[^`]+`/g;

function listed(text: string, pattern: RegExp): string {
  return [...new Set(text.match(pattern))].sort().join(" ");
}

function whyWrong(english: string, translation: Translation, language: string): string | undefined {
  if (typeof translation !== "string") {
    const wanted = new Intl.PluralRules(language).resolvedOptions().pluralCategories.toSorted().join(", ");
    if (!english.includes("{count}")) {
      return "it has no {count}, so it takes one string";
    }
    if (Object.keys(translation).toSorted().join(", ") !== wanted) {
      return `it needs exactly these forms: ${wanted}`;
    }
  }

  const forms = typeof translation === "string" ? [translation] : Object.values(translation);
  if (forms.some((form) => form.trim() === "")) {
    return "it is empty";
  }
  if (forms.some((form) => listed(form, PLACEHOLDER) !== listed(english, PLACEHOLDER))) {
    return `it needs exactly these placeholders: ${listed(english, PLACEHOLDER) || "none"}`;
  }
  if (forms.some((form) => listed(form, CODE) !== listed(english, CODE))) {
    return "what stands between backticks is typed as it is, and must stay the same";
  }
  return undefined;
}

/** How a language's catalog differs from the strings that the code uses. */
export function catalogFaults(
  used: ReadonlyArray<string>,
  catalog: Catalog,
  language: string,
): CatalogFaults {
  const isUsed = new Set(used);
  const wrong = Object.entries(catalog).flatMap(([english, translation]) => {
    const why = whyWrong(english, translation, language);
    return why === undefined ? [] : [{ english, why }];
  });
  return {
    missing: used.filter((english) => !Object.hasOwn(catalog, english)),
    unused: Object.keys(catalog).filter((english) => !isUsed.has(english)),
    wrong,
  };
}
