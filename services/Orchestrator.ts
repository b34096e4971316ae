import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Stream from "effect/Stream";
import type { Environment } from "../src/domain/host/localProtocol.ts";
import type { Conversation, Turn } from "../src/domain/orchestrator/conversation.ts";
import type { StoreFailed } from "./Store.ts";

/** No turn was added: the message is too long, too many wait, or there is nothing to go on with. */
export class TurnRefused extends Data.TaggedError("TurnRefused")<{ readonly message: string }> {}

/** How a person's turn is taken. Those that reports start after it are taken the same way. */
export interface TurnOptions {
  /** Without it, the settings choose. */
  readonly agent?: string | undefined;
  /** For the run, and for the sessions that it starts. Without it, a login shell's. It is never stored. */
  readonly environment?: Environment | undefined;
  /** Where the person is. */
  readonly folder: string;
  /** A command line waits for the reply. */
  readonly isAwaited: boolean;
}

export interface AddedTurn {
  readonly id: number;
  readonly ended: Effect.Effect<Turn>;
}

/**
 * The agent that runs the others, and the one conversation with it. Turns are taken one at a time, in
 * order. A job of its own that ends unseen starts a turn by itself.
 */
export class Orchestrator extends Context.Service<
  Orchestrator,
  {
    say(text: string, options: TurnOptions): Effect.Effect<AddedTurn, TurnRefused>;
    /** Takes the last turn again, if it failed or was stopped. */
    retry(options: TurnOptions): Effect.Effect<AddedTurn, TurnRefused>;
    /** Starts a turn with the reports that are held. */
    resume(options: TurnOptions): Effect.Effect<AddedTurn, TurnRefused>;
    /** Stops that turn, or else the one that runs, and gives its id. Null if there was none to stop. */
    stop(turn?: number): Effect.Effect<number | null>;
    readonly clear: Effect.Effect<void, StoreFailed>;
    /** Notes that the running turn has been given words of these other machines. */
    hear(machines: ReadonlyArray<string>): Effect.Effect<void>;

    readonly conversation: Effect.Effect<Conversation>;
    /** The conversation at once, then at each change. A slow reader gets only the latest. */
    readonly changes: Stream.Stream<Conversation>;
  }
>()("ember/Orchestrator") {}
