import * as Schema from "effect/Schema";
import { expect, test } from "vitest";
import { toJsonSchema } from "../../src/domain/commands/jsonSchema.ts";
import { findTab, searchSettings, settingEntries, settingsTabs } from "../../src/domain/config/tabs.ts";
import { ligatureRanges } from "../../src/domain/fonts/ligatureRanges.ts";

test("settings that are added later get a tab and a label by themselves", () => {
  const later = Schema.Struct({
    voice: Schema.Struct({ wordsPerMinute: Schema.Finite }),
    quiet: Schema.Boolean,
  });
  expect(settingsTabs(settingEntries(toJsonSchema(later)))).toMatchObject([
    { id: "voice", entries: [{ key: "voice.wordsPerMinute", label: "Words per minute" }] },
    { id: "more", entries: [{ key: "quiet" }] },
  ]);
});

test("a tab is found by its name, its plural, or a group on it", () => {
  const tabs = settingsTabs(settingEntries());
  const found = ["Font", "agents", "cursor", "nothing"].map((word) => findTab(tabs, word)?.id);
  expect(found).toEqual(["font", "agent", "motion", undefined]);
});

test("search wants every word, and looks at the choices too", () => {
  const keys = (query) => searchSettings(settingEntries(), query).map(({ key }) => key);
  expect(keys("Trail  opacity")).toEqual(["cursor.trailOpacity"]);
  expect(keys("mica")).toEqual(["window.material"]);
});

test("short runs of symbols are joined for ligatures, and a rule is not", () => {
  expect(ligatureRanges("a => b - c !== -------")).toEqual([
    [2, 4],
    [11, 14],
  ]);
});
