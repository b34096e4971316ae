/**
 * Compares the translations with the strings in the code. With `--tidy` it first drops the unused ones and
 * sorts each file.
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CATALOG_NAMES, type Catalog, type CatalogName } from "../src/domain/language/catalog.ts";
import { catalogFaults } from "../src/domain/language/catalogFaults.ts";
import { Language } from "../src/domain/language/language.ts";
import { projectRoot } from "./build/paths.ts";
import { hostMessages } from "./strings/hostMessages.ts";
import type { Strings } from "./strings/project.ts";
import { tableStrings } from "./strings/tableStrings.ts";
import { windowStrings } from "./strings/windowStrings.ts";

const { values: flags } = parseArgs({ options: { tidy: { type: "boolean" } } });

function readCatalog(file: string, strings: Strings): Catalog {
  const path = join(projectRoot, file);
  const catalog: Catalog = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  if (!flags.tidy) {
    return catalog;
  }

  const kept = Object.entries(catalog).filter(([english]) => strings.has(english));
  const tidy = Object.fromEntries(kept.toSorted(([one], [other]) => (one < other ? -1 : 1)));
  writeFileSync(path, `${JSON.stringify(tidy, null, 2)}\n`);
  return tidy;
}

function faultsOf(language: Language, name: CatalogName, strings: Strings): string[] {
  const file = `resources/translations/${language}/${name}.json`;
  const { missing, unused, wrong } = catalogFaults([...strings.keys()], readCatalog(file, strings), language);
  return [
    ...missing.map((english) => `${file} lacks ${JSON.stringify(english)}, from ${strings.get(english)}`),
    ...unused.map((english) => `${file} has ${JSON.stringify(english)}, which nothing uses`),
    ...wrong.map(({ english, why }) => `${file} is wrong about ${JSON.stringify(english)}: ${why}`),
  ];
}

const page = windowStrings();
const used = { window: page.strings, tables: tableStrings(), messages: hostMessages(page.strings) };
const translated = Language.literals.filter((language) => language !== "en");
const faults = [
  ...page.faults,
  ...translated.flatMap((language) => CATALOG_NAMES.flatMap((name) => faultsOf(language, name, used[name]))),
];

if (faults.length > 0) {
  console.error([...faults, "docs/languages.md says how to add a string."].join("\n"));
  process.exitCode = 1;
}
