import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Loop } from "../../services/Loop.ts";
import { awakeClock } from "./awakeClock.ts";
import { refusal } from "./disk.ts";
import { restoreTerms } from "./restoreTerms.ts";
import { resume } from "./resume.ts";
import { start } from "./start.ts";

type Needed = Effect.Services<ReturnType<typeof start> | ReturnType<typeof resume>>;

const make = Effect.gen(function* () {
  const services = yield* Effect.context<Needed>();

  function perform<Result>(command: Effect.Effect<Result, { readonly message: string }, Needed>) {
    return Clock.clockWith((clock) =>
      command.pipe(
        Effect.mapError(({ message }) => refusal(message)),
        Effect.provideService(Clock.Clock, awakeClock(clock)),
        Effect.provide(services),
      ),
    );
  }

  return Loop.of({
    start: (request, sightings) => perform(start(request, sightings)),
    resume: (request) => perform(resume(request)),
    restoreTerms: (root, held) => perform(restoreTerms(root, held)),
  });
});

export const LoopLive = Layer.effect(Loop, make);
