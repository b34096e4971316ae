/** Begins a slice, and takes one from whichever step its journal names to its end. */
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { Foreground } from "../../services/Foreground.ts";
import { LoopFiles } from "../../services/LoopFiles.ts";
import { type LoopWorkspace, STEP_WORDS, type Step } from "../../src/domain/loop/run/activity.ts";
import { among } from "../../src/domain/loop/run/changes.ts";
import { newJournal, subjectOf } from "../../src/domain/loop/run/journal.ts";
import { stateWhileRunning } from "../../src/domain/loop/run/settle.ts";
import type { LoopState } from "../../src/domain/loop/state.ts";
import type { Checkout } from "./Checkout.ts";
import type { Run } from "./Run.ts";
import { SliceInHand } from "./SliceInHand.ts";
import { commit, leftBranch } from "./steps/commit.ts";
import { evaluate } from "./steps/evaluate.ts";
import { record } from "./steps/record.ts";
import { revert } from "./steps/revert.ts";
import { check, preflight } from "./steps/verify.ts";
import { work } from "./steps/work.ts";

/** Where slices are taken one after another: the loop's own checkout, or a workspace. */
export interface Lane {
  readonly checkout: Checkout;
  readonly workspace: LoopWorkspace | null;
}

const STEPS = { preflight, work, commit, checks: check, evaluate, revert };

/** These move the branch or judge it, and a person may have switched since the last step. */
const NEEDS_BRANCH: ReadonlyArray<Step> = ["evaluate", "revert", "record"];

export const beginSlice = Effect.fnUntraced(function* (
  run: Run,
  { checkout, workspace }: Lane,
  before: LoopState,
  sliceId: string,
) {
  const files = yield* LoopFiles;
  const { id: runId, terms, store, root } = run.facts;
  const head = yield* checkout.head();
  const changes = yield* checkout.changes();
  const isLeftover = among(yield* store.leftovers(workspace));

  const journal = newJournal({
    runId,
    terms,
    workspace,
    sliceId,
    before,
    branch: head.branch,
    base: head.commit,
    prdText: yield* files.readPrd(checkout.root, subjectOf({ before, sliceId }).prd),
    bystanders: changes
      .filter(({ path, isUntracked }) => isUntracked && isLeftover(path))
      .map(({ path }) => ({ path, changedAt: null })),
  });
  const slice = new SliceInHand(run, checkout, journal);
  yield* slice.save();
  yield* files.restoreState(checkout.root, stateWhileRunning(journal, root));
  return slice;
}, Effect.uninterruptible);

const announce = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { id, title, run, checkout } = slice;
  const { step, base, workspace } = slice.journal;
  const now = yield* Clock.currentTimeMillis;
  const startedAt = run.inHand.get(id)?.startedAt ?? now;
  run.inHand.set(id, {
    id,
    title,
    root: checkout.root,
    workspace,
    base,
    step,
    startedAt,
    stepStartedAt: now,
  });
  if (step !== "record") {
    yield* slice.tell("step", STEP_WORDS[step]);
    yield* (yield* Foreground).show("working", `${id}: ${STEP_WORDS[step]}`);
  }
});

export const finishSlice = Effect.fnUntraced(
  function* (slice: SliceInHand) {
    yield* slice.tell("notice", slice.title);
    for (;;) {
      const { step, branch, ending } = slice.journal;
      yield* announce(slice);
      if (NEEDS_BRANCH.includes(step) && (yield* slice.checkout.head()).branch !== branch) {
        return yield* leftBranch(slice);
      }
      if (step !== "record") {
        yield* STEPS[step](slice);
      } else if (ending === null) {
        return yield* Effect.die(new Error(`${slice.id} has no ending to record`));
      } else {
        return yield* Effect.uninterruptible(record(slice, ending));
      }
    }
  },
  (steps, slice) =>
    Effect.onExit(steps, (exit) => {
      const { run, id } = slice;
      const live = run.inHand.get(id);
      run.inHand.delete(id);
      run.waits.delete(id);
      if (Exit.isSuccess(exit) || run.attempts.some((attempt) => attempt.id === id)) {
        return Effect.void;
      }

      run.unfinished.push(...(live ? [live] : []));
      const where = `It stopped at the step "${STEP_WORDS[slice.journal.step]}", and is not done.`;
      run.attempts.push(
        slice.attempt(
          "interrupted",
          `${where} \`ember resume\` finishes it, and \`ember resume --discard\` abandons it.`,
        ),
      );
      // What it has cost so far.
      return Effect.ignore(slice.save());
    }),
);
