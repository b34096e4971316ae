import * as Effect from "effect/Effect";
import type { Foreground } from "../../../services/Foreground.ts";
import { FullScreen } from "../../../services/FullScreen.ts";
import type { Git } from "../../../services/Git.ts";
import type { LoopFiles } from "../../../services/LoopFiles.ts";
import type { LoopRuns } from "../../../services/LoopRuns.ts";
import type { Handlers } from "../handlers.ts";
import { checkoutOf } from "./place.ts";
import { readSnapshot } from "./snapshot.ts";

export const dashHandlers: Handlers<Foreground | FullScreen | Git | LoopFiles | LoopRuns> = {
  dash: Effect.fnUntraced(function* (_input, caller) {
    const snapshot = yield* readSnapshot(yield* checkoutOf(caller));
    if (!(yield* FullScreen).isAvailable) {
      return snapshot;
    }
    // Its grammars would slow the start of every other local command.
    const { showDash } = yield* Effect.promise(() => import("./showDash.ts"));
    yield* showDash(snapshot);
    return null;
  }),
};
