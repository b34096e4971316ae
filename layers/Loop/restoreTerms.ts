/** What `reset` owes to a slice that it forgets: nothing that its agent did to the terms may outlive it. */
import * as Effect from "effect/Effect";
import { LoopFiles } from "../../services/LoopFiles.ts";
import type { HeldCheckout } from "../../services/LoopRuns.ts";
import { LoopRuns } from "../../services/LoopRuns.ts";
import { stateWhileRunning } from "../../src/domain/loop/run/settle.ts";
import { changedAt } from "./disk.ts";
import { editedPaths, restore } from "./guard.ts";
import { JournalStore } from "./JournalStore.ts";
import { isChangedSince, stoppedAt } from "./stoppedAt.ts";

export const restoreTerms = Effect.fnUntraced(function* (root: string, held: HeldCheckout) {
  const store = new JournalStore(held.journals);
  const lastWritten = stoppedAt(yield* (yield* LoopRuns).activity(root));
  const warnings: string[] = [];

  // `reset` is also the way past a journal that cannot be read.
  for (const journal of yield* Effect.orElseSucceed(store.all(), () => [])) {
    const checkout = journal.workspace?.path ?? root;
    if ((yield* changedAt(checkout)) === undefined) {
      continue;
    }

    for (const path of yield* editedPaths(checkout, journal)) {
      if (!(yield* isChangedSince(checkout, path, lastWritten))) {
        warnings.push(...(yield* restore(checkout, journal, store, path)));
      }
    }
    // In the last step, the state may already hold the slice's result.
    if (journal.step !== "record") {
      yield* (yield* LoopFiles).restoreState(checkout, stateWhileRunning(journal, root));
    }
  }
  return warnings;
});
