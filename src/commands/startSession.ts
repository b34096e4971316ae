import * as Effect from "effect/Effect";
import { Chat, type ChatRequest } from "../../services/Chat.ts";
import { Jobs } from "../../services/Jobs.ts";
import { Processes } from "../../services/Processes.ts";
import type { Session } from "../../services/Sessions.ts";
import { type TerminalRequest, Terminals } from "../../services/Terminals.ts";
import { Windows } from "../../services/Windows.ts";
import { type Caller, ownerOf } from "../domain/commands/caller.ts";
import type { SessionId } from "../domain/session/session.ts";
import { planningSession } from "./gate/planMode.ts";

/**
 * The environment for what a caller starts. Some CLIs give a tool server only a few variables, so a
 * login shell's fill the gaps.
 */
export const environmentFor = Effect.fnUntraced(function* ({ environment, via }: Caller) {
  if (environment !== undefined && via !== "mcp") {
    return environment;
  }
  return { ...(yield* (yield* Processes).environment()), ...environment };
});

/** A script that starts a session must not take the keyboard from whoever is typing. A window may. */
export function showToCaller(id: SessionId, { via }: Caller) {
  return via === "window" ? Windows.use(({ show }) => show(id)) : Effect.void;
}

const start = Effect.fnUntraced(function* <Failure>(create: Effect.Effect<Session, Failure>, caller: Caller) {
  const jobs = yield* Jobs;
  const owner = ownerOf(caller);

  // A sub-agent must be known as one, even if its parent has stopped listening.
  const session = yield* create.pipe(
    Effect.tap(({ id }) => (owner === undefined ? Effect.void : jobs.recordStart(id, owner))),
    Effect.uninterruptible,
  );
  yield* showToCaller(session.id, caller);
  return session;
});

export const startSession = Effect.fnUntraced(function* (request: TerminalRequest) {
  return yield* start((yield* Terminals).create(request), request.caller);
});

/** One that an agent in plan mode starts inherits the mode. */
export const startChat = Effect.fnUntraced(function* (request: ChatRequest) {
  const plansFor = yield* planningSession(request.caller);
  const planning = request.planning === true || plansFor !== undefined;
  return yield* start((yield* Chat).create({ ...request, planning, plansFor }), request.caller);
});
