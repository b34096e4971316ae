/** `resume`. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { ResumeRequest } from "../../services/Loop.ts";
import { LoopFiles } from "../../services/LoopFiles.ts";
import { LoopRuns } from "../../services/LoopRuns.ts";
import { Processes } from "../../services/Processes.ts";
import { LoopWorkspace } from "../../src/domain/loop/run/activity.ts";
import type { Journal } from "../../src/domain/loop/run/journal.ts";
import type { LoopReport } from "../../src/domain/loop/run/report.ts";
import { isUnfinished, withNothingRunning } from "../../src/domain/loop/run/settle.ts";
import { openCheckout, refuseHalfDone, refuseOtherAgents } from "./admission.ts";
import { JournalStore } from "./JournalStore.ts";
import { orHalt } from "./lanes.ts";
import { recover } from "./recover.ts";
import { SliceInHand } from "./SliceInHand.ts";
import { newRun } from "./start.ts";
import { stoppedAt } from "./stoppedAt.ts";
import { supervise } from "./supervise.ts";
import { finishSlice } from "./takeSlice.ts";
import { leaveInReview } from "./workspaces.ts";

const isWorkspaces = Schema.is(Schema.Array(LoopWorkspace));

/** Those of the interrupted run, with or without a slice in hand. */
const workspacesOf = Effect.fnUntraced(function* (root: string) {
  const state = yield* Effect.orElseSucceed((yield* LoopFiles).readState(root), () => undefined);
  const workspaces = state?.currentRun?.workspaces;
  return isWorkspaces(workspaces) ? workspaces : [];
});

/** In a loop's workspace, the journal is with the checkout that the loop was started in. */
const originOf = Effect.fnUntraced(function* (folder: string) {
  const files = yield* LoopFiles;
  const root = yield* files.locate(folder);
  const state = yield* Effect.orElseSucceed(files.readState(root), () => undefined);
  const origin = state?.currentRun?.origin;
  if (typeof origin !== "string") {
    return root;
  }
  const activity = yield* (yield* LoopRuns).activity(origin);
  const isOwed = yield* Effect.orElseSucceed(Effect.map(files.readState(origin), isUnfinished), () => false);
  return activity !== null && isOwed ? origin : root;
});

/** Another tool's run has no journal, and nor has one that was killed between two slices in a workspace. */
const withoutJournal = Effect.fnUntraced(function* (root: string) {
  const files = yield* LoopFiles;
  const wasUnfinished = isUnfinished(yield* files.readState(root));
  const workspaces = yield* workspacesOf(root);
  const warnings = yield* leaveInReview(workspaces);
  if (wasUnfinished) {
    yield* files.updateState(root, withNothingRunning);
  }
  const reason = wasUnfinished
    ? "The interrupted run left no slice to finish, and any that it had begun is pending again. No file or commit was touched."
    : "There is nothing to resume.";
  const stop = { kind: "finished", reason } as const;
  return {
    outcome: "finished",
    stop,
    slices: [],
    undone: [],
    workspaces,
    costUsd: null,
    milliseconds: 0,
    warnings,
  } satisfies LoopReport as LoopReport;
});

export const resume = Effect.fnUntraced(function* (request: ResumeRequest) {
  const runs = yield* LoopRuns;
  const root = yield* originOf(request.folder);
  const held = yield* runs.hold(root);
  const store = new JournalStore(held.journals);
  const journals = yield* store.all();
  const [first] = journals;
  if (first === undefined) {
    return yield* withoutJournal(root);
  }

  yield* (yield* Processes).endStrays();
  const lastWritten = stoppedAt(yield* runs.activity(root));
  const run = yield* newRun({ command: "resume", root, terms: first.terms, store }, journals.length, request);
  const isDiscarded = request.discard === true;

  const pickUp = Effect.fnUntraced(function* (journal: Journal) {
    const slice = new SliceInHand(run, yield* openCheckout(root, journal.workspace), journal);
    yield* journal.workspace === null ? Effect.void : runs.hold(journal.workspace.path);
    yield* refuseOtherAgents(slice.checkout.root);
    yield* journal.workspace === null ? refuseHalfDone(held.gitFolder) : Effect.void;
    yield* recover(slice, lastWritten, isDiscarded);
    return slice;
  });
  const slices = yield* Effect.forEach(journals, pickUp);
  run.slicesTaken = slices.length;
  run.purse.lanes = slices.length;
  run.workspaces.push(...(yield* workspacesOf(root)));

  const finishAll = Effect.forEach(slices, (slice) => orHalt(run, finishSlice(slice)), {
    concurrency: "unbounded",
  });
  const origin = yield* openCheckout(root, null);
  return yield* supervise(run, held, origin, finishAll);
}, Effect.scoped);
