/** What goes on around a run's slices: it is published, steered, kept awake, and at last reported. */
import * as Effect from "effect/Effect";
import { Foreground } from "../../services/Foreground.ts";
import { LoopFiles } from "../../services/LoopFiles.ts";
import type { HeldCheckout } from "../../services/LoopRuns.ts";
import {
  type LoopReport,
  outcomeOf,
  presentReport,
  type Stop,
  undoneIn,
} from "../../src/domain/loop/run/report.ts";
import { branchFates } from "./branches.ts";
import type { Checkout } from "./Checkout.ts";
import { keepAwake } from "./keepAwake.ts";
import { orHalt } from "./lanes.ts";
import type { Run } from "./Run.ts";
import { leaveInReview } from "./workspaces.ts";

const PUBLISH_MILLISECONDS = 250;

const INTERRUPTED: Stop = { kind: "interrupted", reason: "The loop was interrupted." };

/** Ends when the loop is asked to stop. */
const attend = Effect.fnUntraced(function* (run: Run, held: HeldCheckout) {
  while (run.control !== "stop") {
    yield* Effect.sleep(PUBLISH_MILLISECONDS);
    // Time is counted up to here under the control that held until now.
    run.milliseconds();
    run.control = yield* held.control;
    yield* held.publish(run.activity());
  }
});

const closeWorkspaces = Effect.fnUntraced(function* (run: Run) {
  const { store, root } = run.facts;
  const unfinished = (yield* store.all()).map(({ workspace }) => workspace?.id);
  if (unfinished.length === 0) {
    yield* (yield* LoopFiles).updateState(root, (state) => ({ ...state, currentRun: null }));
  }
  const warnings = yield* leaveInReview(run.workspaces.filter(({ id }) => !unfinished.includes(id)));
  yield* Effect.forEach(warnings, (warning) => run.warn(warning));
});

const undone = Effect.fnUntraced(function* (origin: Checkout) {
  const state = yield* (yield* LoopFiles).readState(origin.root);
  return undoneIn(state, (yield* branchFates(origin, state)).unmerged);
});

function finished({ facts }: Run, left: LoopReport["undone"]): Stop {
  const canGoOn = left.some(({ stage }) => stage === "ready");
  const isStuck = left.some(({ stage }) => stage === "blocked" || stage === "failed" || stage === "unproven");
  const reasons = [
    left.length === 0 && "Every criterion is done.",
    canGoOn && `\`ember ${facts.command === "run" ? "run" : "afk"}\` goes on.`,
    left.length > 0 && !canGoOn && "No slice is ready.",
    isStuck && "`ember reset` returns the stuck ones to pending.",
  ];
  return { kind: "finished", reason: reasons.filter(Boolean).join(" ") };
}

export const reportOf = Effect.fnUntraced(function* (run: Run, origin: Checkout) {
  const left = yield* Effect.catch(undone(origin), ({ message }) =>
    Effect.sync((): LoopReport["undone"] => {
      run.halt({ kind: "obstacle", reason: message });
      return [];
    }),
  );
  const stop = run.stop === undefined || run.stop.kind === "finished" ? finished(run, left) : run.stop;
  return {
    outcome: outcomeOf(run.attempts, stop),
    stop,
    slices: run.attempts,
    undone: left,
    workspaces: run.workspaces,
    costUsd: run.purse.spentUsd,
    milliseconds: run.milliseconds(),
    warnings: [...run.warnings],
  } satisfies LoopReport;
});

export const supervise = Effect.fnUntraced(function* <Services>(
  run: Run,
  held: HeldCheckout,
  origin: Checkout,
  slices: Effect.Effect<unknown, { readonly message: string }, Services>,
) {
  const foreground = yield* Foreground;
  yield* held.publish(run.activity());
  const sleepless = Effect.andThen(keepAwake, () =>
    run.facts.command === "afk"
      ? run.tell("notice", null, "Ember cannot keep this machine awake. If it sleeps, the loop waits.")
      : Effect.void,
  );
  const stopped = Effect.raceFirst(attend(run, held), foreground.interrupted).pipe(
    Effect.map(() => run.halt(INTERRUPTED)),
  );
  yield* Effect.raceAllFirst([orHalt(run, slices), stopped, Effect.andThen(sleepless, Effect.never)]);

  yield* run.workspaces.length > 0 ? orHalt(run, closeWorkspaces(run)) : Effect.void;
  const report = yield* reportOf(run, origin);
  const { outcome, stop } = report;
  const ending = { outcome, reason: stop.reason, report: presentReport(report) };
  yield* held.publish({ ...run.activity(), state: "ended", slices: run.unfinished, ending });

  yield* foreground.say("");
  return report;
});
