import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Schema from "effect/Schema";
import type * as Stream from "effect/Stream";
import type { RunError } from "../src/domain/run/errors.ts";
import type { ProgressEvent, RunEvent, RunResult, RunUsage } from "../src/domain/run/events.ts";
import type { RunRequest } from "../src/domain/run/request.ts";

/**
 * Runs one headless turn of any agent. Runs past the limit wait their turn. Interrupting a run, or
 * its timeout, ends its whole process tree.
 */
export class AgentRunner extends Context.Service<
  AgentRunner,
  {
    /** Ends with one `result`, or fails. A slow reader holds the run up; nothing is dropped. */
    stream(request: RunRequest): Stream.Stream<RunEvent, RunError>;
    /** For a caller that wants only the result. */
    run(request: RunRequest): Effect.Effect<RunResult, RunError>;
    /**
     * Asks for JSON that fits the schema. An answer that does not is sent back once, in a second run
     * that has no right to change anything. The usage is that of both. `onProgress` hears the first.
     * `reply` is the whole text that the answer was taken from.
     */
    structured<Answer>(
      request: RunRequest,
      schema: Schema.Codec<Answer, unknown>,
      onProgress?: (event: ProgressEvent) => Effect.Effect<unknown>,
    ): Effect.Effect<{ readonly answer: Answer; readonly reply: string; readonly usage: RunUsage }, RunError>;
  }
>()("ember/AgentRunner") {}
