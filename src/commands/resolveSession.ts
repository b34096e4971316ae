import * as Effect from "effect/Effect";
import { Sessions } from "../../services/Sessions.ts";
import type { Caller } from "../domain/commands/caller.ts";

export function resolveSession(reference: string | undefined, caller: Caller) {
  return Effect.flatMap(Sessions, (sessions) => sessions.resolve(reference, caller));
}
