/**
 * Text that will be given to `t`. Any string may be assigned to it. The mark is for `npm run strings`,
 * which lists each literal that is written where this type is expected.
 */
export type English = string & { readonly isEnglish?: true };

/** Words that depend on `{count}` have a form for each of the language's plural categories. */
export type Translation = string | Partial<Record<Intl.LDMLPluralRule, string>>;

/** Translations by their English text. */
export type Catalog = Readonly<Record<string, Translation>>;

/**
 * A language has a file for each. `window` holds what the page's code gives to `t`, `tables` the words of
 * commands and settings, and `messages` the sentences that the host sends, with `{0}` for what varies.
 */
export const CATALOG_NAMES = ["window", "tables", "messages"] as const;
export type CatalogName = (typeof CATALOG_NAMES)[number];
export type Catalogs = Readonly<Record<CatalogName, Catalog>>;

export const PLACEHOLDER = /\{(\w+)\}/g;
