import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Stream from "effect/Stream";
import type { PortConflict, Surrounding } from "../src/domain/project/surrounding.ts";
import type { SessionId } from "../src/domain/session/session.ts";

/** What is around each session: its checkout, its dev servers, and a port that stood in its way. */
export class Surroundings extends Context.Service<
  Surroundings,
  {
    /** Looks again first. */
    of(session: SessionId): Effect.Effect<Surrounding>;
    /** The offer as it was last shown. */
    conflictOf(session: SessionId): PortConflict | null;
    /** Brings every offer about this port up to date: it goes, or names the new holder. */
    recheckPort(port: number): Effect.Effect<void>;
    /** Withdraws a session's offer to free a port. */
    dismissConflict(session: SessionId): Effect.Effect<void>;
    /** Every session's at once, then at each change. It is kept true only while a window is open. */
    readonly changes: Stream.Stream<ReadonlyArray<Surrounding>>;
  }
>()("ember/Surroundings") {}
