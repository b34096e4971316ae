import { batch, effect, signal } from "@preact/signals";
import { CATALOG_NAMES, type Catalog, type Catalogs } from "../../domain/language/catalog.ts";
import { chooseLocale, Language, type Locale } from "../../domain/language/language.ts";
import { Translator } from "../../domain/language/Translator.ts";
import { isLoaded } from "./host.ts";
import { settings } from "./settings.ts";
import { locale, translator } from "./translate.ts";

/** The setting as it last was, so that the window does not flash another language while it loads. */
const LAST_SETTING_KEY = "ember.v1.language";
const FOLDER = "../../../resources/translations";

const files = import.meta.glob<Catalog>("../../../resources/translations/*/*.json", { import: "default" });
const systemLanguages = signal(navigator.languages);

/** English has no files. Nor has any language while its host is out of reach. */
async function loadCatalogs(language: Language): Promise<Catalogs> {
  const entries = CATALOG_NAMES.map(async (name) => {
    const catalog = await files[`${FOLDER}/${language}/${name}.json`]?.().catch(() => undefined);
    return [name, catalog ?? {}];
  });
  return Object.fromEntries(await Promise.all(entries)) as Catalogs;
}

function setting(): Language | "system" {
  if (isLoaded.value) {
    localStorage.setItem(LAST_SETTING_KEY, settings.value.window.language);
    return settings.value.window.language;
  }
  return (
    Language.literals.find((language) => language === localStorage.getItem(LAST_SETTING_KEY)) ?? "system"
  );
}

/** Keeps the window in the language of its setting. It resolves when the first one can be shown. */
export function followLanguage(): Promise<void> {
  let wanted: Locale | undefined;
  addEventListener("languagechange", () => {
    systemLanguages.value = navigator.languages;
  });

  return new Promise((resolve) => {
    effect(() => {
      const chosen = chooseLocale(setting(), systemLanguages.value);
      if (chosen.tag === wanted?.tag) {
        return;
      }
      wanted = chosen;
      void loadCatalogs(chosen.language).then((catalogs) => {
        if (wanted === chosen) {
          speak(chosen, catalogs);
          resolve();
        }
      });
    });
  });
}

function speak({ language, tag }: Locale, catalogs: Catalogs): void {
  document.documentElement.lang = language;
  batch(() => {
    locale.value = tag;
    translator.value = new Translator(tag, catalogs);
  });
}
