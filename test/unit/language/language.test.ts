import { describe, expect, it } from "vitest";
import { describeDuration } from "../../../src/domain/blocks/duration.ts";
import { catalogFaults } from "../../../src/domain/language/catalogFaults.ts";
import { chooseLocale } from "../../../src/domain/language/language.ts";
import { Translator } from "../../../src/domain/language/Translator.ts";
import { formatCost, formatTokens } from "../../../src/domain/usage/format.ts";

const FILES = { one: "{count} файл", few: "{count} файла", many: "{count} файлов", other: "{count} файла" };
const russian = new Translator("ru", {
  window: { "{count} files": FILES, "Port {port}": "Порт {port}", Run: "Запустить" },
  tables: { Run: "Запуск" },
  messages: {
    "The host stopped": "Хост остановился",
    "There is no map {0}. {1}": "Карты {0} нет. {1}",
    "Make one with `ember map new`.": "Создайте её: `ember map new`.",
    "{0} is older than this machine.": "На {0} версия старее.",
    "No link. {0}": "Связи нет. {0}",
    "Running {0}": "Выполняется {0}",
    "Running {0} in {1}": "В {1} выполняется {0}",
  },
});
const plainSpaces = (text) => text.replace(/\s/g, " ");

describe("choosing the language", () => {
  it.each([
    ["system", ["el-GR", "en-US"], { language: "el", tag: "el-GR" }],
    ["system", ["de-DE", "ru"], { language: "ru", tag: "ru" }],
    ["system", ["en-GB"], { language: "en", tag: "en-GB" }],
    ["system", ["en-US@posix"], { language: "en", tag: "en" }],
    ["system", [], { language: "en", tag: "en" }],
    ["ru", ["en-GB"], { language: "ru", tag: "ru" }],
  ])("takes %s with the system in %j", (setting, preferred, locale) => {
    expect(chooseLocale(setting, preferred)).toEqual(locale);
  });
});

describe("translating", () => {
  it("gives each count its own plural and separators", () => {
    const said = [2, 5, 21, 12_001].map((count) => plainSpaces(russian.text("{count} files", { count })));
    expect(said).toEqual(["2 файла", "5 файлов", "21 файл", "12 001 файл"]);
    expect(russian.text("{count} files", { count: "12K" })).toBe("12K файлов");
  });

  it("leaves other numbers, unknown strings and values as they are", () => {
    expect(russian.text("Port {port}", { port: 41_000 })).toBe("Порт 41000");
    expect(russian.text("Port {port}", { port: "{count} $& <b>" })).toBe("Порт {count} $& <b>");
    expect(russian.text("constructor")).toBe("constructor");
  });

  it("lets one word differ between the page and a table", () => {
    expect([russian.text("Run"), russian.finished("Run")]).toEqual(["Запустить", "Запуск"]);
  });

  it.each([
    ["The host stopped", "Хост остановился"],
    ["Running make in docs", "В docs выполняется make"],
    ["There is no map shop. Make one with `ember map new`.", "Карты shop нет. Создайте её: `ember map new`."],
    ["Git is upset. Make one with `ember map new`.", "Git is upset. Создайте её: `ember map new`."],
    ["Running {1} $&", "Выполняется {1} $&"],
    ["Running the tests showed nothing.", "Running the tests showed nothing."],
    ["No link. box is older than this machine.", "Связи нет. На box версия старее."],
    ["Running ls .", "Выполняется ls ."],
    ["I fixed the login.", "I fixed the login."],
  ])("recognises the host's %j", (english, translation) => {
    expect(russian.finished(english)).toBe(translation);
  });

  it("writes figures as the language does", () => {
    const figures = [formatCost(1.5, "ru"), formatTokens(12_400, "ru"), describeDuration(2500, "ru")];
    expect(figures.map(plainSpaces)).toEqual(["1,50 $", "12,4 тыс.", "2,5 с"]);
  });
});

describe("checking a catalog", () => {
  it("names what is missing and what is unused", () => {
    expect(catalogFaults(["Save", "toString"], { Save: "Сохранить", Old: "Старое" }, "ru")).toEqual({
      missing: ["toString"],
      unused: ["Old"],
      wrong: [],
    });
  });

  it.each([
    ["Port {port}", "Порт {порт}", "placeholders: {port}"],
    ["Run `ember init`", "Запустите `эмбер инит`", "backticks"],
    ["{count} files", { one: "{count} файл", other: "{count} файла" }, "few, many, one, other"],
    ["Save", FILES, "one string"],
    ["Save", " ", "empty"],
  ])("refuses a bad translation of %j", (english, translation, why) => {
    const { wrong } = catalogFaults([english], { [english]: translation }, "ru");
    expect(wrong).toEqual([{ english, why: expect.stringContaining(why) }]);
  });
});
