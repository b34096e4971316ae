import type { Settings } from "../config/settings.ts";
import { listSettings, shapeAt } from "../config/shape.ts";
import { allThemes } from "../theme/catalog.ts";
import type { Suggestion, ValueKind } from "./suggest.ts";

export interface NamedAgent {
  readonly id: string;
  readonly name: string;
}

/** Settings whose value is a name from another list. */
const NAMING_SETTINGS = new Map<string, ValueKind>([
  ["theme.night", "theme"],
  ["theme.day", "theme"],
  ["shell.profile", "profile"],
  ["agent.default", "agent"],
]);

/** The values of a kind that follow from the settings and the agent list. Any other kind has none here. */
export function knownValues(
  kind: string,
  settings: Settings,
  agents: ReadonlyArray<NamedAgent>,
): Suggestion[] {
  switch (kind) {
    case "agent":
      return agents.map(({ id, name }) => ({ word: id, detail: name }));
    case "profile":
      return Object.entries(settings.profiles).map(([word, { command }]) => ({ word, detail: command }));
    case "theme":
      return allThemes(settings.themes).map(({ name, dark }) => ({
        word: name,
        detail: dark ? "night" : "day",
      }));
    case "setting":
      return listSettings().map(({ path, shape }) => ({
        word: path.join("."),
        detail: shape.description ?? "",
      }));
  }

  const setting = /^value of (.+)/.exec(kind)?.[1];
  if (setting === undefined) {
    return [];
  }
  const named = NAMING_SETTINGS.get(setting.toLowerCase());
  if (named !== undefined) {
    return knownValues(named, settings, agents);
  }
  const shape = shapeAt(setting.split("."));
  const choices = shape?.type === "boolean" ? ["true", "false"] : (shape?.enum ?? []);
  return choices.map((word) => ({ word, detail: "" }));
}
