import * as Effect from "effect/Effect";
import type * as Schema from "effect/Schema";
import { Bridge } from "../../services/Bridge.ts";
import { Windows } from "../../services/Windows.ts";
import { commandTable } from "../domain/commands/table.ts";
import type { Handlers } from "./handlers.ts";

/** A window command from the CLI is passed to the window that last had focus. */
const forwarded = commandTable
  .filter((spec) => spec.runs === "window")
  .map(({ name }) => {
    const forward = Effect.fnUntraced(function* (input: Schema.Json) {
      yield* (yield* Windows).tell({ kind: "run", command: name, input });
      return {};
    });
    return [name, forward];
  });

export const windowHandlers: Handlers<Bridge | Windows> = {
  ...(Object.fromEntries(forwarded) as Handlers<Windows>),

  url: Effect.fnUntraced(function* () {
    return { url: yield* (yield* Bridge).newLink };
  }),

  "window report": Effect.fnUntraced(function* (presence) {
    yield* (yield* Windows).report(presence);
    return {};
  }),
};
