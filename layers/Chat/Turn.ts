import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import type { Checkpoints } from "../../services/Checkpoints.ts";
import type { ChatEvent } from "../../src/domain/chat/events.ts";
import type { Queued } from "../../src/domain/chat/state.ts";
import { limits } from "../../src/domain/limits.ts";
import { compose } from "./compose.ts";
import type { Journal } from "./Journal.ts";
import type { Runner, Running } from "./Runner.ts";
import type { Tables } from "./tables.ts";

export type Outcome = Omit<Extract<ChatEvent, { type: "turnEnded" }>, "type">;

export interface TurnParts {
  readonly journal: Journal;
  readonly runner: Runner;
  readonly tables: Tables;
  readonly checkpoints: Checkpoints["Service"];
  /** In the chat's scope. */
  fork<Value, Failure>(effect: Effect.Effect<Value, Failure>): Fiber.Fiber<Value, Failure>;
}

const STOPPED: Outcome = { outcome: "stopped" };

/** Takes one message to the CLI, and waits for however that ends. */
export class Turn {
  /** Null for a turn that the CLI began by itself. */
  readonly message: Queued | null;
  /** What the prompt carried of the record's `untold`. */
  told: ReadonlyArray<string> = [];
  readonly #parts: TurnParts;
  readonly #ended = Deferred.makeUnsafe<Outcome>();
  readonly #stopAsked = Deferred.makeUnsafe<void>();
  #isUnderWay: boolean;
  /** A turn that the CLI began by itself just before this one's prompt, which must wait for it. */
  #intruder: Deferred.Deferred<void> | null = null;

  constructor(parts: TurnParts, message: Queued | null) {
    this.#parts = parts;
    this.message = message;
    this.#isUnderWay = message === null;
  }

  get isStopping(): boolean {
    return Deferred.isDoneUnsafe(this.#stopAsked);
  }

  /** The CLI has been given its message, or began it by itself. */
  get isUnderWay(): boolean {
    return this.#isUnderWay;
  }

  /** The CLI is done with it, though its end may not be in the timeline yet. */
  get isOver(): boolean {
    return Deferred.isDoneUnsafe(this.#ended);
  }

  stop(): void {
    Deferred.doneUnsafe(this.#stopAsked, Effect.void);
  }

  takeStart(): void {
    this.#intruder ??= this.#isUnderWay ? null : Deferred.makeUnsafe();
  }

  takeEnd(outcome: Outcome): void {
    if (this.#isUnderWay) {
      Deferred.doneUnsafe(this.#ended, Effect.succeed(outcome));
    } else if (this.#intruder !== null) {
      Deferred.doneUnsafe(this.#intruder, Effect.void);
      this.#intruder = null;
    }
  }

  get run(): Effect.Effect<Outcome> {
    const { runner } = this.#parts;
    return Effect.gen({ self: this }, function* () {
      const stopped = Effect.as(Deferred.await(this.#stopAsked), null);
      const running =
        this.message === null ? runner.running : yield* Effect.raceFirst(this.#prepare, stopped);
      if (running === null) {
        return yield* Effect.as(this.#intruder === null ? Effect.void : runner.sleep, STOPPED);
      }

      const death = Effect.map(
        Deferred.await(running.gone),
        (error): Outcome => ({ outcome: "failed", error }),
      );
      const outcome = yield* Effect.raceAllFirst([
        this.#converse(running),
        death,
        this.#enforceStop(running),
      ]);
      if (outcome.outcome !== "failed") {
        return outcome;
      }
      if (this.isStopping) {
        return STOPPED;
      }
      // A runtime may notice a death first, but has less to say of it.
      return running.isSilent() ? yield* death : outcome;
    }).pipe(
      Effect.catch(({ message }) => Effect.succeed<Outcome>({ outcome: "failed", error: message })),
      Effect.tap((outcome) => Deferred.succeed(this.#ended, outcome)),
    );
  }

  /** A stop gives up the wait for the CLI, and lets it go on starting. */
  get #prepare() {
    const { runner, fork } = this.#parts;
    return Effect.gen({ self: this }, function* () {
      const starting = fork(runner.ready);
      yield* this.#saveFiles;
      return yield* Fiber.join(starting);
    });
  }

  get #saveFiles(): Effect.Effect<void> {
    const { journal, checkpoints } = this.#parts;
    return Effect.flatMap(checkpoints.holdTurn(journal.id, this.message?.text ?? ""), (checkpoint) => {
      const { openTurn } = journal.record;
      journal.update({ openTurn: openTurn && { ...openTurn, checkpoint: checkpoint?.id ?? null } });
      return journal.save;
    });
  }

  #converse(running: Running) {
    const { journal, runner, tables } = this.#parts;
    return Effect.gen({ self: this }, function* () {
      if (this.message === null) {
        yield* this.#saveFiles;
        return yield* Deferred.await(this.#ended);
      }

      const { prompt, told } = yield* compose(journal, tables, this.message, running.isBlank);
      yield* this.#intruder === null ? Effect.void : Deferred.await(this.#intruder);
      if (this.isStopping) {
        return STOPPED;
      }
      this.told = told;
      this.#isUnderWay = true;
      running.isBlank = false;
      yield* Effect.tapError(
        runner.call(() => running.connection.prompt(prompt)),
        () => Effect.sync(() => this.#discard(running)),
      );
      return yield* Deferred.await(this.#ended);
    });
  }

  /** Nobody knows what a CLI that failed to take a prompt is doing. */
  #discard(running: Running): void {
    if (!running.isSilent()) {
      this.#parts.fork(Effect.andThen(Deferred.await(this.#ended), this.#parts.runner.sleep));
    }
  }

  #enforceStop({ connection }: Running): Effect.Effect<Outcome> {
    const { runner } = this.#parts;
    const asking = Effect.andThen(Effect.ignore(runner.call(() => connection.stop)), Effect.never);
    return Deferred.await(this.#stopAsked).pipe(
      Effect.andThen(Effect.timeoutOption(asking, limits.chatStopSeconds * 1000)),
      Effect.andThen(runner.sleep),
      Effect.as(STOPPED),
    );
  }
}
