import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type * as Stream from "effect/Stream";
import type { Agent } from "../src/domain/agent/agent.ts";
import type { Place } from "../src/domain/attach/attach.ts";
import type { SessionId } from "../src/domain/session/session.ts";
import type { State } from "../src/domain/status/status.ts";
import type { Finding } from "../src/domain/usage/meter.ts";
import type { UsageSnapshot } from "../src/domain/usage/usage.ts";

export interface LaunchToMeter {
  readonly session: SessionId;
  /** This agent's own. */
  state(): State;
  /** Tells whenever that may have changed. Gives the function that stops it. */
  onChange(listener: () => void): () => void;
  readonly agent: Agent;
  readonly place: Place;
  /** Its command line takes up an earlier conversation. */
  readonly resumes: boolean;
  /** Has the rest of its transcript handed over, as far as that is written. */
  readonly catchUp: Effect.Effect<void>;
}

/** `Hooks` reads each transcript once, and passes it on through this. */
export interface MeteredLaunch {
  /**
   * It is now in this conversation, of which only what was written `since` is its own doing. Gives
   * what takes the records of that transcript.
   */
  enter(conversation: string, since: number): (records: ReadonlyArray<unknown>, file: string) => void;
  hook(event: string, payload: unknown): void;
  /** For a chat, whose runtime tells all that a transcript would. */
  take(findings: ReadonlyArray<Finding>): void;
}

/** What the agents in each session have used and done, and how much of each plan is left. */
export class Usage extends Context.Service<
  Usage,
  {
    /** Counts what one launch does from now until the scope closes. */
    meter(launch: LaunchToMeter): Effect.Effect<MeteredLaunch, never, Scope.Scope>;
    /** Reads what has been written so far first. */
    readonly current: Effect.Effect<UsageSnapshot>;
    /** At once, then at each change. A slow reader gets only the latest. */
    readonly changes: Stream.Stream<UsageSnapshot>;
  }
>()("ember/Usage") {}
