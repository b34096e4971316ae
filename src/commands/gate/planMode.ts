/** Holds an agent in plan mode to it, in what it asks of Ember. Its own tools are its runtime's to hold. */
import * as Effect from "effect/Effect";
import { Sessions } from "../../../services/Sessions.ts";
import type { Caller } from "../../domain/commands/caller.ts";

/** The caller's session, if the caller is an agent in plan mode. */
export const planningSession = Effect.fnUntraced(function* ({ rights, session }: Caller) {
  const own = yield* (yield* Sessions).find(session);
  return rights === "agent" && own?.driver.isPlanning?.() ? own.id : undefined;
});
