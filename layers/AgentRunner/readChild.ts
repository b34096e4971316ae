import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Pull from "effect/Pull";
import * as Stream from "effect/Stream";
import type { Child } from "../../services/Processes.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { BadOutput } from "../../src/domain/run/errors.ts";
import type { RunOutput } from "../../src/domain/run/RunOutput.ts";
import type { Exit } from "../../src/domain/terminal/signals.ts";
import type { Emit } from "./runnerOver.ts";

/** A job that the CLI left running may hold its pipes open for ever. */
const QUIET_AFTER_EXIT = "1 second";

/** Feeds a child's output to `output`, and emits the events, until the child has exited. */
export function readChild(
  agent: Agent,
  child: Child,
  output: RunOutput,
  emit: Emit,
): Effect.Effect<Exit, BadOutput> {
  let printedBytes = 0;
  const quiet = child.exit.pipe(Effect.andThen(Effect.sleep(QUIET_AFTER_EXIT)), Effect.andThen(Cause.done()));

  function read(pipe: Stream.Stream<string>, take: (text: string) => Effect.Effect<void>) {
    return Effect.gen(function* () {
      const pull = yield* Stream.toPull(pipe);
      while (true) {
        const text = (yield* Effect.raceFirst(pull, quiet)).join("");
        printedBytes += Buffer.byteLength(text);
        if (printedBytes > limits.runOutputBytes) {
          const limit = describeBytes(limits.runOutputBytes);
          const message = `${agent.name} printed over ${limit}, and was stopped. Ask for less in one run.`;
          return yield* new BadOutput({ message });
        }
        yield* take(text);
      }
    }).pipe(
      Pull.catchDone(() => Effect.void),
      Effect.scoped,
    );
  }

  const pipes = [
    read(child.stdout, (text) => Effect.forEach(output.readStdout(text), emit, { discard: true })),
    read(child.stderr, (text) => Effect.sync(() => output.readStderr(text))),
  ];
  return Effect.andThen(Effect.all(pipes, { concurrency: "unbounded" }), child.exit);
}
