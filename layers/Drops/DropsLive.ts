import { join } from "node:path";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Semaphore from "effect/Semaphore";
import { DropRefused, Drops } from "../../services/Drops.ts";
import { Home } from "../../services/Home.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { DropFolder } from "./DropFolder.ts";

const SWEEP_INTERVAL = "6 hours";

function toRefusal(error: unknown): DropRefused {
  if (error instanceof DropRefused) {
    return error;
  }
  const reason = reasonOf(error);
  return new DropRefused({ message: `Cannot keep a copy of the file: ${reason}. Type its path instead.` });
}

export const DropsLive: Layer.Layer<Drops, never, Home> = Layer.effect(
  Drops,
  Effect.gen(function* () {
    const folder = new DropFolder(join((yield* Home).paths.root, "drops"));
    const turns = yield* Semaphore.make(1);

    const inTurn = <Value>(work: (now: number) => Promise<Value>) =>
      turns.withPermit(
        Effect.flatMap(Clock.currentTimeMillis, (now) =>
          Effect.tryPromise({ try: () => work(now), catch: toRefusal }),
        ),
      );

    yield* inTurn((now) => folder.sweep(now)).pipe(
      Effect.ignore,
      Effect.andThen(Effect.sleep(SWEEP_INTERVAL)),
      Effect.forever,
      Effect.forkScoped,
    );
    return Drops.of({ store: (piece) => inTurn((now) => folder.store(piece, now)) });
  }),
);
