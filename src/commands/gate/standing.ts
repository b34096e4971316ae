/** Who an agent is, and whose the session is that it acts on. */
import * as Effect from "effect/Effect";
import { Config } from "../../../services/Config.ts";
import { Jobs } from "../../../services/Jobs.ts";
import { Permissions } from "../../../services/Permissions.ts";
import type { Session } from "../../../services/Sessions.ts";
import { Terminals } from "../../../services/Terminals.ts";
import { type Caller, ownerOf } from "../../domain/commands/caller.ts";
import type { Ownership, Standing } from "../../domain/permission/rules.ts";
import type { SessionId } from "../../domain/session/session.ts";
import { isSameOwner } from "../../domain/work/owner.ts";

function panesOf(session: SessionId) {
  return Terminals.use(({ find }) => find(session)).pipe(
    Effect.map((terminal) => terminal.panes()),
    Effect.orElseSucceed(() => []),
  );
}

export const hasPersonsPane = Effect.fnUntraced(function* ({ id, driver }: Session) {
  return driver.hasPersonsPane?.() ?? (yield* panesOf(id)).some((pane) => !pane.startedByAgent);
});

/** A new session can call before its origin is recorded. Until then it has the fewer rights. */
const isSubAgent = Effect.fnUntraced(function* (session: SessionId) {
  const origin = yield* (yield* Jobs).originOf(session);
  return origin?.isSubAgent ?? (yield* panesOf(session)).some((pane) => pane.startedByAgent);
});

export const standingIn = Effect.fnUntraced(function* (session: SessionId | null) {
  const mode = (yield* (yield* Config).settings).agents.permission;
  if (session === null) {
    return { role: "stray", mode, grants: [] } satisfies Standing;
  }
  const role = (yield* isSubAgent(session)) ? "sub-agent" : "agent";
  return { role, mode, grants: yield* (yield* Permissions).grantsOf(session) } satisfies Standing;
});

const ORCHESTRATOR: Standing = { role: "orchestrator", mode: "trusted", grants: [] };

export function standingOf(caller: Caller) {
  return caller.isOrchestrator ? Effect.succeed(ORCHESTRATOR) : standingIn(caller.session);
}

export const ownershipOf = Effect.fnUntraced(function* (session: Session, caller: Caller) {
  const origin = yield* (yield* Jobs).originOf(session.id);
  const owner = ownerOf(caller);
  if (origin === undefined || owner === undefined || !isSameOwner(origin.startedBy, owner)) {
    return "foreign" satisfies Ownership;
  }
  return (yield* hasPersonsPane(session)) ? "shared" : "own";
});
