import * as Effect from "effect/Effect";
import { type TerminalRequest, Terminals } from "../../services/Terminals.ts";
import { Windows } from "../../services/Windows.ts";

/** A script that starts a session must not take the keyboard from whoever is typing. A window may. */
export const startSession = Effect.fnUntraced(function* (request: TerminalRequest) {
  const session = yield* (yield* Terminals).create(request);
  if (request.caller.via === "window") {
    yield* (yield* Windows).show(session.id);
  }
  return session;
});
