import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";

/** The terminal of a command that runs for long in the CLI's own process. */
export class Foreground extends Context.Service<
  Foreground,
  {
    /** Prints a line now: on standard output, or under `--json` on standard error. */
    say(line: string): Effect.Effect<void>;
    /** Sets the state and the reason on the card of the session that this runs in, if it runs in one. */
    show(state: "working" | "idle" | "done" | "error", reason: string): Effect.Effect<void>;
    /** Ends at Ctrl+C, SIGTERM or its terminal's hang-up. While nothing waits on it, those end the process as usual. */
    readonly interrupted: Effect.Effect<void>;
  }
>()("ember/Foreground") {}
