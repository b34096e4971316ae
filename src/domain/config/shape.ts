import { type JsonSchema, toJsonSchema } from "../commands/jsonSchema.ts";
import { nearest } from "../text/nearest.ts";
import { oneLine } from "../text/oneLine.ts";
import { Settings } from "./settings.ts";

export type SettingPath = ReadonlyArray<string>;

/** The settings as JSON Schema: what the reader, the messages, the docs and the Settings page walk. */
export const settingsShape: JsonSchema = toJsonSchema(Settings);

export function sameWord(first: string, second: string): boolean {
  return first.toLowerCase() === second.toLowerCase();
}

/** The member that `key` names, in its proper spelling. Names that the user chooses keep their case. */
export function memberOf(shape: JsonSchema, key: string): { key: string; shape: JsonSchema } | undefined {
  if (shape.properties) {
    const entry = Object.entries(shape.properties).find(([name]) => sameWord(name, key));
    return entry && { key: entry[0], shape: entry[1] };
  }
  const isRecord = typeof shape.additionalProperties === "object" && key !== "__proto__";
  return isRecord ? { key, shape: shape.additionalProperties as JsonSchema } : undefined;
}

export function shapeAt(path: SettingPath): JsonSchema | undefined {
  let shape: JsonSchema | undefined = settingsShape;
  for (const key of path) {
    shape = shape && (shape.items ?? memberOf(shape, key)?.shape);
  }
  return shape;
}

/** Every setting, in order. A map of the user's own names, such as `profiles`, counts as one. */
export function listSettings(
  shape = settingsShape,
  path: SettingPath = [],
): Array<{ path: SettingPath; shape: JsonSchema }> {
  if (!shape.properties) {
    return [{ path, shape }];
  }
  return Object.entries(shape.properties).flatMap(([key, member]) => listSettings(member, [...path, key]));
}

/** What a setting allows, worded to follow "must be". */
export function describeAllowed(shape: JsonSchema): string {
  if (shape.enum) {
    return `one of ${shape.enum.join(", ")}`;
  }
  const range = shape.maximum === undefined ? "" : ` from ${shape.minimum} to ${shape.maximum}`;
  switch (shape.type) {
    case "number":
      return `a number${range}`;
    case "integer":
      return `a whole number${range}`;
    case "boolean":
      return "true or false";
    case "string":
      return shape.title ?? (shape.minLength ? "text that is not empty" : "text");
    case "array":
      return shape.maxItems ? `a list of ${shape.maxItems} in [ ]` : "a list in [ ]";
    default:
      return shape.properties
        ? `an object with ${Object.keys(shape.properties).join(", ")}`
        : "an object in { }";
  }
}

export function showPath(path: SettingPath): string {
  return oneLine(path.map((key) => (key.includes(".") ? JSON.stringify(key) : key)).join("."), 120);
}

/** Says that `key` is not a member of the group at `parent`, and what may have been meant. */
export function describeUnknown(parent: SettingPath, key: string): string {
  const unknown = `There is no setting ${showPath([...parent, key])}.`;
  const everyPath = listSettings().map(({ path }) => path);
  const dotted = everyPath.find((path) => sameWord(path.join("."), [...parent, key].join(".")));
  if (dotted) {
    return `${unknown} Write it as "${dotted[0]}": { "${dotted[1]}": … }.`;
  }

  const siblings = Object.keys(shapeAt(parent)?.properties ?? {});
  const sibling = nearest(key, siblings);
  const elsewhere = everyPath.find((path) =>
    [path.at(-1) ?? "", path.join("")].some((name) => sameWord(name, key)),
  );
  const meant = sibling === undefined ? elsewhere : [...parent, sibling];
  if (meant) {
    return `${unknown} Did you mean ${showPath(meant)}?`;
  }
  return siblings.length > 0 && parent.length > 0
    ? `${unknown} ${showPath(parent)} has ${siblings.join(", ")}.`
    : `${unknown} "ember get" lists them all.`;
}
