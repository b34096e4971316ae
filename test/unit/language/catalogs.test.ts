import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { askingWords, doingWords } from "../../../src/domain/chat/toolWords.ts";
import { commandTable } from "../../../src/domain/commands/table.ts";
import { CATALOG_NAMES } from "../../../src/domain/language/catalog.ts";
import { Translator } from "../../../src/domain/language/Translator.ts";
import { summaryOf } from "../../../src/domain/permission/describeCall.ts";
import { plainReasons } from "../../../src/domain/status/reasons.ts";

function translatorFor(language: string) {
  const read = (name) => JSON.parse(readFileSync(`resources/translations/${language}/${name}.json`, "utf8"));
  return new Translator(language, Object.fromEntries(CATALOG_NAMES.map((name) => [name, read(name)])));
}

function summary(command: string, input = {}) {
  const spec = commandTable.find(({ name }) => name === command);
  return summaryOf(spec, input, "X1");
}

test.each(["ru", "el"])("what a card or an approval says has no English left in %s", (language) => {
  const translator = translatorFor(language);
  const tools = ["command", "edit", "read", "search", "fetch", "subagent", "other"].map((kind) => ({
    kind,
    name: "X1",
    subject: "X2",
  }));
  const calls = [summary("send"), summary("close"), summary("spawn", { agent: "X1", name: "X2", on: "x3" })];
  const said = [
    ...Object.values(plainReasons),
    ...tools.flatMap((tool) => [doingWords(tool), askingWords(tool)]),
    ...calls.flatMap((call) => [call, `${call}?`, `Orchestrator, after hearing from x3: ${call}?`]),
  ];

  const translated = said.map((english) => translator.finished(english));
  expect(translated.filter((text) => /[a-z]{2}/.test(text))).toEqual([]);
});

test("a count's sentence takes its plural as a whole", () => {
  const russian = translatorFor("ru");
  for (const english of ["{count} comments went to {name}.", "{count} open"]) {
    const forms = [21, 25].map((count) => russian.text(english, { count, name: "X" }).replace(/\d+/, ""));
    expect(forms[0]).not.toBe(forms[1]);
  }
});
