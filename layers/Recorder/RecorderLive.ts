import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import type * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { type Pane, Panes } from "../../services/Panes.ts";
import { Recorder } from "../../services/Recorder.ts";
import { Sessions } from "../../services/Sessions.ts";
import { limits } from "../../src/domain/limits.ts";
import { TapeLoop } from "./TapeLoop.ts";

export const RecorderLive: Layer.Layer<Recorder, never, Panes | Sessions> = Layer.effect(
  Recorder,
  Effect.gen(function* () {
    const panes = yield* Panes;
    const sessions = yield* Sessions;
    const clock = yield* Clock.Clock;
    const loops = new WeakMap<Pane, TapeLoop>();

    /** It goes on after the agent has left, since the fault may be that Ember thinks so. */
    function keepRecording(pane: Pane): Effect.Effect<void> {
      const loop = new TapeLoop(pane, clock, limits.keptOutputBytes / 2);
      loops.set(pane, loop);

      const turnOver = Effect.forever(Effect.andThen(loop.full.await, loop.cut()));
      return loop
        .start()
        .pipe(Effect.andThen(turnOver), Effect.scoped, Effect.forkIn(pane.scope), Effect.asVoid);
    }

    yield* sessions.changes.pipe(
      Stream.runForEach((cards) => {
        const open = cards.flatMap((card) => card.panes).flatMap((id) => panes.find(id) ?? []);
        const unrecorded = open.filter((pane) => pane.tracker().agent !== null && !loops.has(pane));
        return Effect.forEach(unrecorded, keepRecording, { discard: true });
      }),
      Effect.forkScoped,
    );

    const record = Effect.fnUntraced(function* (pane: Pane, further: Duration.Duration) {
      const closed = yield* Deferred.make<void>();
      const watch = yield* Effect.acquireRelease(Scope.fork(pane.scope), (scope, exit) =>
        Scope.close(scope, exit),
      );
      yield* Scope.addFinalizer(watch, Deferred.succeed(closed, undefined));

      const loop = new TapeLoop(pane, clock, limits.recordedOutputBytes);
      yield* loop.start(loops.get(pane));
      yield* Effect.raceAll([Effect.sleep(further), Deferred.await(closed), loop.full.await]);
      return loop.tape();
    }, Effect.scoped);

    return Recorder.of({ record });
  }),
);
