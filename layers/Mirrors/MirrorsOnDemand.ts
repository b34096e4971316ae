import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Mirrors } from "../../services/Mirrors.ts";

/** In-process mirrors whose code is loaded at first use, since most local commands need none. */
export const MirrorsOnDemand: Layer.Layer<Mirrors> = Layer.succeed(Mirrors, {
  open: Effect.fnUntraced(function* (options) {
    const { MirrorsInProcess } = yield* Effect.promise(() => import("./MirrorsInProcess.ts"));
    return yield* (yield* Effect.provide(Mirrors, MirrorsInProcess)).open(options);
  }),
});
