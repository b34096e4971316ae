import * as Effect from "effect/Effect";
import { Workspaces } from "../../services/Workspaces.ts";
import { readSettings } from "../../src/domain/workspace/readSettings.ts";
import { NO_SETTINGS, SETTINGS_FILES } from "../../src/domain/workspace/settings.ts";
import type { Checkout } from "./Checkout.ts";
import { readWorkingFile } from "./files.ts";

/** The repository's own. A file that cannot be read does not stop a push or a merge. */
export const settingsOf = Effect.fnUntraced(
  function* (checkout: Checkout) {
    if (checkout.workspace !== undefined) {
      return yield* (yield* Workspaces).settings(checkout.workspace.id);
    }
    for (const { file } of SETTINGS_FILES) {
      const content = yield* Effect.orElseSucceed(readWorkingFile(checkout, file), () => undefined);
      if (content?.kind === "text") {
        return yield* Effect.fromResult(readSettings(file, content.text));
      }
    }
    return NO_SETTINGS;
  },
  Effect.orElseSucceed(() => NO_SETTINGS),
);

/** Nobody reads a brief before it goes, so a fork has no say in it. */
export function promptsOf(checkout: Checkout) {
  return Effect.map(settingsOf(checkout), ({ prompts }) => (checkout.workspace?.fork ? {} : prompts));
}
