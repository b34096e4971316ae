import * as Effect from "effect/Effect";
import { joinBaselines } from "../../src/domain/loop/run/baseline.ts";
import { subjectOf } from "../../src/domain/loop/run/journal.ts";
import { ALL_BUT_OWN } from "./Checkout.ts";
import type { SliceInHand } from "./SliceInHand.ts";

/** A fix is held to its first attempt's. Any slice is held to the last attempt's, until the code changes. */
export const inheritedBaseline = Effect.fnUntraced(function* ({ checkout, journal }: SliceInHand) {
  const last = journal.before.history.at(-1)?.baseline;
  const comparison =
    last &&
    (yield* checkout.ask([
      "diff-tree",
      "-r",
      "--quiet",
      "--end-of-options",
      last.commit,
      "HEAD",
      ...ALL_BUT_OWN,
    ]));
  return joinBaselines(subjectOf(journal).slice.baseline, comparison === undefined ? undefined : last);
});
