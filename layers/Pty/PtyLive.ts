import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { type Launch, Processes, SpawnFailed } from "../../services/Processes.ts";
import { Pty, type PtyListener, type PtyProcess } from "../../services/Pty.ts";
import type { Size } from "../../src/domain/terminal/screen.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { RunningPty } from "./RunningPty.ts";

function spawnFailed(launch: Launch, cause: unknown): SpawnFailed {
  const reason = reasonOf(cause);
  return new SpawnFailed({
    message: `Could not open a terminal for ${launch.file} (${reason}). Run "ember doctor" to see why.`,
  });
}

const make = Effect.gen(function* () {
  const processes = yield* Processes;

  const end = Effect.fnUntraced(function* (running: RunningPty, mark: string) {
    // A program that cannot print its last words cannot exit either.
    running.resume();
    if (running.pid > 0) {
      yield* processes.endTree({ pid: running.pid, mark, exited: running.hasExited });
    }
    running.close();
  });

  const spawn = Effect.fnUntraced(function* (launch: Launch, size: Size, listener: PtyListener) {
    const { environment, mark } = processes.markTree(launch.environment);
    const running = yield* Effect.acquireRelease(
      Effect.try({
        try: () => new RunningPty({ ...launch, environment }, size, listener),
        catch: (cause) => spawnFailed(launch, cause),
      }),
      (started) => end(started, mark),
    );
    yield* processes.recordTree({ pid: running.pid, mark });

    return {
      get pid() {
        return running.pid;
      },
      write: (bytes) => running.write(bytes),
      resize: (next) => running.resize(next),
      pause: () => running.pause(),
      resume: () => running.resume(),
      inspect: Effect.suspend(() => (running.hasExited ? Effect.undefined : processes.inspect(running.pid))),
    } satisfies PtyProcess;
  });

  return Pty.of({ spawn });
});

export const PtyLive = Layer.effect(Pty, make);
