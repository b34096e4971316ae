import * as Result from "effect/Result";
import type * as Schema from "effect/Schema";
import { editText } from "./editText.ts";
import { resolvePath, startsWith } from "./paths.ts";
import { type Fault, problemOf, readConfig } from "./readConfig.ts";
import type { ConfigProblem } from "./settings.ts";
import type { SettingPath } from "./shape.ts";

export interface SettingChange {
  readonly path: SettingPath;
  /** `undefined` takes the setting out of the file, so that its default applies. */
  readonly value: Schema.Json | undefined;
}

/** Either the change is at fault, or the file already was. */
export type ChangeFailure = { readonly refusal: string } | { readonly problem: ConfigProblem };

/** The text of `config.json` after all of the changes, or why none of them is made. */
export function changeConfig(
  text: string,
  changes: ReadonlyArray<SettingChange>,
): Result.Result<string, ChangeFailure> {
  const before = readConfig(text).faults;
  if (before[0]?.kind === "file") {
    return Result.fail({ problem: problemOf(text, before[0]) });
  }

  let changed = text;
  const paths: SettingPath[] = [];
  for (const change of changes) {
    const resolved = resolvePath(change.path);
    if (Result.isFailure(resolved)) {
      return Result.fail({ refusal: resolved.failure });
    }
    if (change.path.length === 0) {
      return Result.fail({ refusal: "Name a setting, such as font.size." });
    }
    paths.push(resolved.success.path);
    changed = editText(changed, resolved.success.path, change.value);
  }

  const after = readConfig(changed).faults;
  const known = new Set(before.map((fault) => fault.message));
  const isInNewValue = (fault: Fault) =>
    paths.some(
      (path) => startsWith(fault.path, path) && (fault.kind === "value" || fault.path.length > path.length),
    );
  const caused = after.find((fault) => !known.has(fault.message) || isInNewValue(fault));
  if (caused) {
    return Result.fail({ refusal: caused.message });
  }

  // While another value is wrong a change would have no effect, so only a repair goes through.
  const countWrong = (faults: ReadonlyArray<Fault>) => faults.filter(({ kind }) => kind === "value").length;
  if (before[0]?.kind === "value" && countWrong(after) >= countWrong(before)) {
    return Result.fail({ problem: problemOf(text, before[0]) });
  }
  return Result.succeed(changed);
}
