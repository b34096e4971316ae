/** Runs the dashboard until it is quit. Reading goes on beside the keys, so a slow git holds none up. */
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";
import { Foreground } from "../../../services/Foreground.ts";
import { FullScreen } from "../../../services/FullScreen.ts";
import { LoopRuns } from "../../../services/LoopRuns.ts";
import { viewOf } from "../../domain/loop/dash/diffView.ts";
import { press } from "../../domain/loop/dash/keys.ts";
import { type Dash, isSameWork, startDash, workOf } from "../../domain/loop/dash/model.ts";
import { paint } from "../../domain/loop/dash/paint.ts";
import { drawDash } from "../../domain/loop/dash/screen.ts";
import { isLive, type LoopActivity } from "../../domain/loop/run/activity.ts";
import type { LoopSnapshot } from "../../domain/loop/snapshot.ts";
import { readSnapshot, readWork } from "./snapshot.ts";

/** The activity is one small file. The PRDs, the state and the working tree cost more to read. */
const ACTIVITY_MILLISECONDS = 250;
const FILES_MILLISECONDS = 2000;

/** When this changes, the state has most likely changed too. */
function stageOf(activity: LoopActivity | null): string {
  return [activity?.runId, activity?.state, activity?.slices.map(({ id, step }) => `${id} ${step}`)].join();
}

export const showDash = Effect.fnUntraced(function* (first: LoopSnapshot) {
  const { root } = first;
  const runs = yield* LoopRuns;
  const screen = yield* (yield* FullScreen).open;
  const toDraw = yield* Queue.dropping<void>(1);
  const toDiff = yield* Queue.dropping<void>(1);
  let dash = startDash(first);

  function change(changes: Partial<Dash>): void {
    const before = workOf(dash);
    dash = { ...dash, ...changes };
    if (!isSameWork(before, workOf(dash))) {
      dash = { ...dash, diffTop: 0, diffLeft: 0 };
      Queue.offerUnsafe(toDiff, undefined);
    }
    Queue.offerUnsafe(toDraw, undefined);
  }

  const draw = Effect.gen(function* () {
    const display = yield* screen.display;
    const lines = drawDash(dash, { width: display.columns, height: display.rows }, Date.now());
    yield* screen.draw(lines.map((line) => paint(line, display)));
    yield* Queue.take(toDraw);
  });

  let readAt = Date.now();
  const follow = Effect.gen(function* () {
    yield* Effect.sleep(isLive(dash.snapshot.activity) ? ACTIVITY_MILLISECONDS : FILES_MILLISECONDS / 2);
    const activity = yield* runs.activity(root);
    const known = dash.snapshot.activity;
    if (stageOf(activity) !== stageOf(known) || Math.abs(Date.now() - readAt) >= FILES_MILLISECONDS) {
      readAt = Date.now();
      // A file that is half saved must not end the watch, or hide what was known.
      const snapshot = yield* Effect.catch(readSnapshot(root), ({ message }) =>
        Effect.succeed({ ...dash.snapshot, activity, faults: [message] }),
      );
      change({ snapshot });
    } else if (activity?.updatedAt !== known?.updatedAt) {
      change({ snapshot: { ...dash.snapshot, activity } });
    }
  });

  const diff = Effect.gen(function* () {
    const work = workOf(dash);
    if (work !== null) {
      const view = viewOf(yield* readWork(work));
      change({ diff: { work, view } });
    }
    const asked = Queue.take(toDiff);
    yield* work?.commit === null ? Effect.timeoutOption(asked, FILES_MILLISECONDS) : asked;
  });

  /** Gives whether to go on. */
  const hear = Effect.fnUntraced(function* (key: string | undefined) {
    const { columns, rows } = yield* screen.display;
    const pressed =
      key === undefined ? { dash } : press(dash, key, { width: columns, height: rows }, Date.now());
    change(pressed.dash);
    if (pressed.asks !== undefined && pressed.asks !== "quit") {
      yield* Effect.catch(runs.ask(root, pressed.asks), ({ message }) =>
        Effect.sync(() => change({ trouble: message })),
      );
    }
    return pressed.asks !== "quit";
  });

  yield* Effect.raceAllFirst([
    Stream.runForEachWhile(screen.events, (event) => hear(event.kind === "key" ? event.key : undefined)),
    (yield* Foreground).interrupted,
    Effect.forever(draw),
    Effect.forever(follow),
    Effect.forever(diff),
  ]);
}, Effect.scoped);
