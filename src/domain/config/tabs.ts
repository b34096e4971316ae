import { capitalize } from "effect/String";
import type { JsonSchema } from "../commands/jsonSchema.ts";
import { listSettings, type SettingPath, sameWord } from "./shape.ts";

export interface SettingEntry {
  readonly path: SettingPath;
  /** The path as `ember set` takes it. */
  readonly key: string;
  readonly group: string;
  readonly label: string;
  readonly shape: JsonSchema;
}

export interface SettingsTab {
  readonly id: string;
  readonly entries: ReadonlyArray<SettingEntry>;
}

/** Groups that share another's tab. Any other group, one added later included, is a tab of its own. */
const SHARED_TABS = new Map([
  ["themes", "theme"],
  ["cursor", "motion"],
  ["effects", "motion"],
  ["scroll", "motion"],
  ["sidebar", "window"],
  ["workspaces", "window"],
  ["editor", "terminal"],
  ["shell", "terminal"],
  ["shellIntegration", "terminal"],
  ["profiles", "terminal"],
  ["agents", "agent"],
  ["orchestrator", "agent"],
]);

/** `outputMotionMaxRate` becomes "Output motion max rate". */
export function labelFor(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase();
  return capitalize(words)
    .replace(/\bui\b/i, "UI")
    .replace("Github", "GitHub");
}

export function settingEntries(shape?: JsonSchema): SettingEntry[] {
  return listSettings(shape).map((setting) => ({
    ...setting,
    key: setting.path.join("."),
    group: setting.path[0] ?? "",
    label: labelFor(setting.path.at(-1) ?? ""),
  }));
}

export function settingsTabs(entries: ReadonlyArray<SettingEntry>): SettingsTab[] {
  const tabOf = ({ group, path }: SettingEntry) =>
    SHARED_TABS.get(group) ?? (path.length > 1 ? group : "more");
  const ids = [...new Set(entries.map(tabOf))];
  return ids.map((id) => ({ id, entries: entries.filter((entry) => tabOf(entry) === id) }));
}

/** Machines are kept in `state.db` and not in the config, so their tab has no entries. */
export const MACHINES_TAB: SettingsTab = { id: "machines", entries: [] };

/** The tab that a word names, in the singular or the plural, or the tab that holds that group. */
export function findTab(tabs: ReadonlyArray<SettingsTab>, word: string): SettingsTab | undefined {
  const isNamed = (name: string) => sameWord(name, word) || sameWord(`${name}s`, word);
  return tabs.find(({ id, entries }) => isNamed(id) || entries.some(({ group }) => isNamed(group)));
}

/** The settings whose key, label, description or choices hold every word of the query, as shown or in English. */
export function searchSettings(
  entries: ReadonlyArray<SettingEntry>,
  query: string,
  translate: (english: string) => string = String,
): SettingEntry[] {
  const words = query.toLowerCase().split(/\s+/);
  return entries.filter(({ key, label, shape }) => {
    const english = [label, shape.description ?? "", ...(shape.enum ?? [])];
    const text = [key, ...english, ...english.map((words) => translate(words))].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
