/** Runs the dashboard until it is quit. Reading goes on beside the keys, so a slow git holds none up. */

import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";
import { Foreground } from "../../../services/Foreground.ts";
import { FullScreen } from "../../../services/FullScreen.ts";
import { LoopRuns } from "../../../services/LoopRuns.ts";
import { viewOf } from "../../domain/loop/dash/diffView.ts";
import { press } from "../../domain/loop/dash/keys.ts";
import { type Dash, startDash } from "../../domain/loop/dash/model.ts";
import { paint } from "../../domain/loop/dash/paint.ts";
import { drawDash } from "../../domain/loop/dash/screen.ts";
import type { LoopSnapshot } from "../../domain/loop/snapshot.ts";
import { isSameWork, workOf } from "../../domain/loop/view/choice.ts";
import { followLoop, REREAD_MILLISECONDS, readWork } from "./snapshot.ts";

export const showDash = Effect.fnUntraced(function* (first: LoopSnapshot) {
  const { root } = first;
  const runs = yield* LoopRuns;
  // Otherwise its card would say that something is at work for as long as it is open.
  yield* (yield* Foreground).show("idle", "Showing the loop's dashboard");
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

  const diff = Effect.gen(function* () {
    const work = workOf(dash);
    if (work !== null) {
      const view = viewOf(yield* readWork(work));
      change({ diff: { work, view } });
    }
    const asked = Queue.take(toDiff);
    yield* work?.commit === null ? Effect.timeoutOption(asked, REREAD_MILLISECONDS) : asked;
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
    Stream.runForEach(followLoop(first), (snapshot) => Effect.sync(() => change({ snapshot }))),
    Effect.forever(diff),
  ]);
}, Effect.scoped);
