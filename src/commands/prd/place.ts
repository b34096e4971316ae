import * as Effect from "effect/Effect";
import { LoopFiles } from "../../../services/LoopFiles.ts";
import { failed } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";

/** The top of the checkout that the caller is in. */
export const checkoutOf = Effect.fnUntraced(function* ({ cwd }: Caller) {
  if (cwd === null) {
    return yield* failed("This command works on the repository of the current folder. Run it in a terminal.");
  }
  return yield* (yield* LoopFiles).locate(cwd);
});
