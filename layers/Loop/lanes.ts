/** Takes slices, one after another in each lane, until none is left or the run must stop. */
import * as Effect from "effect/Effect";
import { Foreground } from "../../services/Foreground.ts";
import type { StartRequest } from "../../services/Loop.ts";
import { LoopFiles } from "../../services/LoopFiles.ts";
import { readySlices } from "../../src/domain/loop/order.ts";
import type { LoopWorkspace } from "../../src/domain/loop/run/activity.ts";
import { branchesNeeded, buildableSlices } from "../../src/domain/loop/run/choose.ts";
import type { LoopState, Slice } from "../../src/domain/loop/state.ts";
import { counted } from "../../src/domain/text/counted.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { someOf } from "../../src/domain/workspace/names.ts";
import { refuseOtherAgents } from "./admission.ts";
import type { Checkout } from "./Checkout.ts";
import { refusal } from "./disk.ts";
import type { Run } from "./Run.ts";
import { beginSlice, finishSlice, type Lane } from "./takeSlice.ts";
import { enterWorkspace, openWorkspaces } from "./workspaces.ts";

const PAUSE_POLL_MILLISECONDS = 100;

export interface Agenda {
  readonly request: StartRequest;
  readonly origin: Checkout;
  readonly state: LoopState;
  /** Workspaces' branches that the checkout has not merged. */
  readonly unmerged: ReadonlySet<string>;
  /** The one that `run --slice` names. */
  readonly named: Slice | undefined;
}

export function orHalt<Services>(
  run: Run,
  work: Effect.Effect<unknown, { readonly message: string }, Services>,
) {
  return Effect.catch(Effect.asVoid(work), ({ message }) =>
    Effect.sync(() => run.halt({ kind: "obstacle", reason: message })),
  );
}

/** Says whether it had to wait. */
const waitWhilePaused = Effect.fnUntraced(function* (run: Run) {
  if (run.control !== "pause") {
    return false;
  }
  yield* run.tell("notice", null, "Paused. To go on: ember loop continue");
  yield* (yield* Foreground).show("idle", "The loop is paused");
  while (run.control === "pause") {
    yield* Effect.sleep(PAUSE_POLL_MILLISECONDS);
  }
  return true;
});

/** Claims one of the run's slices, or halts it. */
function mayTakeSlice(run: Run): boolean {
  const { caps, command } = run.facts;
  const reason = `Stopped at the cap of ${counted(caps.slices, "slice")} (--max-slices).`;
  const atSliceCap =
    command === "afk"
      ? ({ kind: "maxSlices", reason } as const)
      : ({ kind: "finished", reason: "`ember run` takes the next slice." } as const);
  const stop = run.exhausted() ?? (run.slicesTaken >= caps.slices ? atSliceCap : run.cannotAfford());
  if (stop !== undefined) {
    run.halt(stop);
  }
  return run.stop === undefined;
}

/** Between slices, an edit of a tracked file can only be a person's. */
const refuseIntrusion = Effect.fnUntraced(function* ({ checkout }: Lane) {
  yield* refuseOtherAgents(checkout.root);
  const edited = (yield* checkout.changes())
    .filter(({ isUntracked }) => !isUntracked)
    .map(({ path }) => path);
  if (edited.length > 0) {
    return yield* refusal(
      `Stopped, since ${oneLine(someOf(edited))} in ${oneLine(checkout.root)} has uncommitted changes. Commit or stash them.`,
    );
  }
});

const workLane = Effect.fnUntraced(function* (
  run: Run,
  lane: Lane,
  isVetted: boolean,
  next: (state: LoopState) => Slice | undefined,
) {
  const files = yield* LoopFiles;
  const { root } = lane.checkout;
  for (let isFirst = true; ; isFirst = false) {
    let state = yield* files.readState(root);
    if (next(state) === undefined || !mayTakeSlice(run)) {
      return;
    }
    // A pause is the time to edit a PRD.
    if ((yield* waitWhilePaused(run)) && lane.workspace === null) {
      state = (yield* files.sync(root)).state;
    }
    yield* isFirst && isVetted ? Effect.void : refuseIntrusion(lane);

    const slice = next(state);
    if (slice === undefined || !mayTakeSlice(run)) {
      return;
    }
    run.slicesTaken += 1;
    yield* finishSlice(yield* beginSlice(run, lane, { ...state, currentRun: null }, slice.id));
  }
});

function chooser({ named, unmerged }: Agenda, branch: string | undefined, onlyPrd?: string) {
  const others = new Set([...unmerged].filter((name) => name !== branch));
  return (state: LoopState): Slice | undefined =>
    named === undefined
      ? buildableSlices(state, others).find(({ prdId }) => onlyPrd === undefined || prdId === onlyPrd)
      : [state.slices[named.id]].find((slice) => slice?.status === "pending");
}

export function firstInCheckout(agenda: Agenda): Slice | undefined {
  return chooser(agenda, undefined)(agenda.state);
}

export function workInCheckout(run: Run, agenda: Agenda) {
  return workLane(run, { checkout: agenda.origin, workspace: null }, true, chooser(agenda, undefined));
}

/** Each PRD that can start now, with the earlier workspace that holds its groundwork, if one does. */
function openings({ state, named, unmerged }: Agenda, open: ReadonlyMap<string, LoopWorkspace>) {
  const prdIds = new Set((named === undefined ? readySlices(state) : [named]).map(({ prdId }) => prdId));
  const used = new Set<string>();
  return [...prdIds].flatMap((prdId) => {
    const [branch, ...others] = branchesNeeded(state, prdId, unmerged);
    if (branch === undefined) {
      return [{ prdId, earlier: undefined as LoopWorkspace | undefined }];
    }
    const earlier = others.length === 0 && !used.has(branch) ? open.get(branch) : undefined;
    used.add(branch);
    return earlier === undefined ? [] : [{ prdId, earlier }];
  });
}

export const workInWorkspaces = Effect.fnUntraced(function* (run: Run, agenda: Agenda) {
  const { origin, state, request } = agenda;
  const all = openings(agenda, yield* openWorkspaces(origin, agenda.unmerged));
  const isParallel = request.parallel !== undefined;

  const workOn = Effect.fnUntraced(function* ({ prdId, earlier }: (typeof all)[number]) {
    if (mayTakeSlice(run)) {
      const lane = yield* enterWorkspace(run, origin, state.prds[prdId]?.filename ?? prdId, earlier);
      yield* workLane(
        run,
        lane,
        earlier === undefined,
        chooser(agenda, lane.workspace.branch, isParallel ? prdId : undefined),
      );
    }
  }, Effect.scoped);

  if (all.length === 0 && agenda.named !== undefined) {
    return yield* refusal(
      `${agenda.named.id} builds on a branch that has no open workspace. Merge or restore that first.`,
    );
  }
  run.purse.lanes = Math.min(request.parallel ?? 1, all.length);
  yield* Effect.forEach(isParallel ? all : all.slice(0, 1), (opening) => orHalt(run, workOn(opening)), {
    concurrency: request.parallel ?? 1,
    discard: true,
  });
});
