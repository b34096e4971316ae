/**
 * On Linux, starting a program copies the host's page tables, which stops every terminal for several
 * milliseconds. So while commands come thick and fast, as git's do when many agents take turns, a small
 * process runs them in the host's place. It leaves once they have stopped.
 */
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { type Finished, type Peer, SpawnFailed } from "../../services/Processes.ts";
import { runChild, spawnPeer } from "./children.ts";
import { endTree } from "./endTree.ts";
import type { Errand, Order, Outcome, Reply } from "./errands.ts";

/** The build puts the bundled deputy beside the host; tests run the source. */
const DEPUTY_FILE = import.meta.url.endsWith(".ts") ? "./deputyWorker.ts" : "./deputyWorker.js";

const IDLE_MILLISECONDS = 20_000;
/** One that keeps dying must not be started for every command. */
const REHIRE_MILLISECONDS = 3000;
/** The deputy keeps to an errand's time itself, and ending a tree takes it a few seconds at most. */
const GRACE_MILLISECONDS = 10_000;

/** So many commands within so long call for a deputy. */
export interface Rush {
  readonly commands: number;
  readonly milliseconds: number;
}

/** More than the checkpoint of one turn takes. */
export const RUSH: Rush = { commands: 30, milliseconds: 3000 };

export type RunErrand = (errand: Errand) => Effect.Effect<Finished, SpawnFailed>;

const NO_PID = -1;
const LOST = { failure: "The process that ran this command for Ember has stopped. Try again." };

export const runHere: RunErrand = ({ launch, timeoutMilliseconds, options, mark }) =>
  runChild(launch, timeoutMilliseconds, options, mark);

/** By the real clock, as the deputy runs. */
function pause(milliseconds: number): Effect.Effect<void> {
  return Effect.promise((signal) => delay(milliseconds, undefined, { signal }));
}

class Deputy {
  isReady = false;
  private readonly peer: Peer;
  private readonly awaited = new Map<number, Deferred.Deferred<Outcome>>();
  private lastId = 0;

  constructor(peer: Peer) {
    this.peer = peer;
  }

  /** Ends when it has died, or has had nothing to do for a while. */
  serve(): Effect.Effect<void> {
    const listen = Stream.runForEach(Stream.splitLines(this.peer.stdout), (line) =>
      Effect.sync(() => this.take(JSON.parse(line) as Reply)),
    );
    const untilIdle = Effect.gen({ self: this }, function* () {
      for (let seen = -1; seen !== this.lastId || this.awaited.size > 0; ) {
        seen = this.lastId;
        yield* pause(IDLE_MILLISECONDS);
      }
      this.isReady = false;
    });
    return Effect.ensuring(
      Effect.raceFirst(listen, untilIdle),
      Effect.sync(() => this.dismiss()),
    );
  }

  run(errand: Errand): Effect.Effect<Finished, SpawnFailed> {
    const id = ++this.lastId;
    const answer = Deferred.makeUnsafe<Outcome>();
    const within = (milliseconds: number) =>
      Effect.raceFirst(Deferred.await(answer), Effect.as(pause(milliseconds), LOST));

    return Effect.acquireUseRelease(
      Effect.sync(() => {
        this.awaited.set(id, answer);
        this.send({ id, errand });
      }),
      () =>
        Effect.flatMap(within(errand.timeoutMilliseconds + GRACE_MILLISECONDS), (outcome) =>
          "finished" in outcome
            ? Effect.succeed(outcome.finished)
            : new SpawnFailed({ message: outcome.failure }),
        ),
      () =>
        Effect.gen({ self: this }, function* () {
          if (!Deferred.isDoneUnsafe(answer)) {
            this.send({ id });
          }
          const outcome = yield* within(GRACE_MILLISECONDS);
          this.awaited.delete(id);
          if (outcome === LOST) {
            // Nobody else is left to end it. With no pid to go by, its mark finds it.
            yield* Effect.promise(() => endTree({ pid: NO_PID, mark: errand.mark, exited: true }));
          }
        }),
    );
  }

  private send(order: Order): void {
    this.peer.write(`${JSON.stringify(order)}\n`);
  }

  private take(reply: Reply): void {
    if (reply === "ready") {
      this.isReady = true;
      return;
    }
    const answer = this.awaited.get(reply.id);
    if (answer !== undefined) {
      Deferred.doneUnsafe(answer, Effect.succeed(reply.outcome));
    }
  }

  private dismiss(): void {
    this.isReady = false;
    for (const id of this.awaited.keys()) {
      this.take({ id, outcome: LOST });
    }
  }
}

/** Runs commands here until there is a rush and a deputy is ready. */
export const runnerWithDeputy = Effect.fnUntraced(function* (
  rush: Rush,
): Effect.fn.Return<RunErrand, never, Scope.Scope> {
  const fork = yield* FiberSet.makeRuntime();
  const script = fileURLToPath(new URL(DEPUTY_FILE, import.meta.url));
  let deputy: Deputy | undefined;
  let isEmploying = false;
  let recent: ReadonlyArray<number> = [];

  const employ = Effect.gen(function* () {
    deputy = new Deputy(
      yield* spawnPeer({ file: process.execPath, args: [script], cwd: "/", environment: {} }),
    );
    yield* deputy.serve();
  }).pipe(
    Effect.scoped,
    Effect.ignore,
    Effect.andThen(pause(REHIRE_MILLISECONDS)),
    Effect.ensuring(
      Effect.sync(() => {
        isEmploying = false;
      }),
    ),
  );

  return (errand) =>
    Effect.suspend(() => {
      if (deputy?.isReady) {
        return deputy.run(errand);
      }
      const now = performance.now();
      recent = [...recent, now].filter((at) => now - at < rush.milliseconds).slice(-rush.commands);
      if (recent.length === rush.commands && !isEmploying) {
        isEmploying = true;
        fork(employ);
      }
      return runHere(errand);
    });
});
