import * as Result from "effect/Result";
import type * as Schema from "effect/Schema";
import type { JsonSchema } from "../commands/jsonSchema.ts";
import { describeUnknown, memberOf, type SettingPath, settingsShape } from "./shape.ts";

/** Splits `font.size`. A name that holds a dot goes in double quotes: `profiles."python3.13".command`. */
export function splitPath(text: string): SettingPath {
  return [...text.trim().matchAll(/"([^"]*)"|[^.]+/g)].map((match) => match[1] ?? match[0]);
}

/** The setting or group at a path written in any letter case, or why there is none. */
export function resolvePath(
  typed: SettingPath,
): Result.Result<{ path: SettingPath; shape: JsonSchema }, string> {
  const path: string[] = [];
  let shape = settingsShape;
  for (const key of typed) {
    const member = memberOf(shape, key);
    if (member === undefined) {
      return Result.fail(describeUnknown(path, key));
    }
    path.push(member.key);
    shape = member.shape;
  }
  return Result.succeed({ path, shape });
}

export function valueAt(root: unknown, path: SettingPath): Schema.Json | undefined {
  let value = root;
  for (const key of path) {
    const holdsKey = typeof value === "object" && value !== null && Object.hasOwn(value, key);
    value = holdsKey ? (value as Record<string, unknown>)[key] : undefined;
  }
  return value as Schema.Json | undefined;
}

export function startsWith(path: SettingPath, prefix: SettingPath): boolean {
  return prefix.every((key, index) => path[index] === key);
}
