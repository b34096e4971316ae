import * as Cause from "effect/Cause";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import { isConversationId } from "../../src/domain/attach/attach.ts";
import type { ChatEvent } from "../../src/domain/chat/events.ts";
import { originOf } from "../../src/domain/chat/origin.ts";
import type { ChatRecord } from "../../src/domain/chat/record.ts";
import { type Connection, type Origin, RuntimeFailed } from "../../src/domain/chat/runtime.ts";
import { limits } from "../../src/domain/limits.ts";
import { describeBug } from "../../src/domain/text/describeBug.ts";
import type { Journal } from "./Journal.ts";
import type { ChatAgent, Cli } from "./startCli.ts";

type Settings = Pick<ChatRecord, "planning" | "model" | "thinking">;

export interface Running extends Cli {
  readonly scope: Scope.Closeable;
  /** Says why, whether it died or was ended. */
  readonly gone: Deferred.Deferred<string>;
  /** What the CLI was last told. */
  settings: Settings;
  /** It began a new conversation, and has had no prompt yet. */
  isBlank: boolean;
}

export interface RunnerParts {
  readonly agent: ChatAgent;
  readonly journal: Journal;
  readonly scope: Scope.Scope;
  start(origin: Origin, emit: (event: ChatEvent) => void): Effect.Effect<Cli, RuntimeFailed, Scope.Scope>;
  emit(event: ChatEvent): void;
  /** The process has gone, and whatever it was asking with it. */
  lost(): void;
  run(effect: Effect.Effect<void>): void;
}

/** Keeps at most one process for a chat, in step with what the user has chosen. */
export class Runner {
  running: Running | null = null;
  isStarting = false;
  /** The id that the latest process gave. Until it has had a turn, there may be nothing to resume by it. */
  conversation: string | null = null;
  readonly #parts: RunnerParts;
  readonly #lock = Semaphore.makeUnsafe(1);

  constructor(parts: RunnerParts) {
    this.#parts = parts;
  }

  /** For use between turns. A CLI that cannot take a setting while it runs is started again. */
  get ready(): Effect.Effect<Running, RuntimeFailed> {
    return Effect.gen({ self: this }, function* () {
      // The user may change a setting while the CLI starts.
      while (this.running === null || this.running.isSilent() || !(yield* this.#apply(this.running))) {
        yield* this.#end(this.running);
        const started = yield* this.#start;
        if (started.isSilent()) {
          return yield* new RuntimeFailed({ message: yield* started.death });
        }
      }
      return this.running;
    }).pipe(this.#lock.withPermit);
  }

  get sleep(): Effect.Effect<void> {
    return this.#lock.withPermit(Effect.suspend(() => this.#end(this.running)));
  }

  /** Gives a call on the connection its time limit, and makes a failure of a fault in the runtime. */
  call(work: () => Effect.Effect<void, RuntimeFailed>): Effect.Effect<void, RuntimeFailed> {
    const message = `${this.#parts.agent.name} did not answer within ${limits.chatStartSeconds} seconds.`;
    return Effect.suspend(work).pipe(
      Effect.catchDefect(toFailure),
      Effect.timeoutOrElse({
        duration: limits.chatStartSeconds * 1000,
        orElse: () => new RuntimeFailed({ message }),
      }),
    );
  }

  /** Passes on an answer. A CLI that cannot take it would wait for ever, so it is ended. */
  reply(work: (connection: Connection) => Effect.Effect<void, RuntimeFailed> | undefined): void {
    const { running } = this;
    if (running !== null) {
      const replying = this.call(() => work(running.connection) ?? Effect.void);
      this.#parts.run(Effect.catch(replying, ({ message }) => this.#end(running, message)));
    }
  }

  get #start(): Effect.Effect<Running, RuntimeFailed> {
    const { agent, journal } = this.#parts;
    return Effect.gen({ self: this }, function* () {
      this.#setStarting(true);
      const origin = originOf(journal.record, agent.chat.capabilities);
      if (agent.chat.capabilities.branch === "lastTurn") {
        // By a later start, the original may have gone on.
        journal.update({ branchOf: null });
      }

      const afresh = ({ message }: RuntimeFailed) =>
        Effect.tap(this.#startFrom({ kind: "new" }), () =>
          Effect.sync(() =>
            journal.timeline.notice(
              `${agent.name} could not take up its conversation, so it will be told this timeline instead. ${message}`,
            ),
          ),
        );
      return yield* Effect.catch(this.#startFrom(origin), (failure) =>
        origin.kind === "new" ? Effect.fail(failure) : afresh(failure),
      );
    }).pipe(Effect.ensuring(Effect.sync(() => this.#setStarting(false))));
  }

  #startFrom(origin: Origin): Effect.Effect<Running, RuntimeFailed> {
    return Effect.gen({ self: this }, function* () {
      const scope = yield* Scope.fork(this.#parts.scope);
      const gone = yield* Deferred.make<string>();
      this.conversation = origin.kind === "resume" ? origin.conversation : null;
      const emit = (event: ChatEvent) => {
        if (!Deferred.isDoneUnsafe(gone)) {
          this.#take(event);
        }
      };
      const silence = Deferred.succeed(gone, "");

      const cli = yield* this.#parts.start(origin, emit).pipe(
        Scope.provide(scope),
        Effect.catchDefect(toFailure),
        Effect.onError(() => Effect.andThen(silence, Scope.close(scope, Exit.void))),
      );
      yield* Scope.addFinalizer(scope, silence);
      const running = { ...cli, scope, gone, settings: cli.start, isBlank: origin.kind === "new" };
      this.running = running;
      this.#parts.run(Effect.flatMap(cli.death, (why) => this.#end(running, why)));
      return running;
    });
  }

  #take(event: ChatEvent): void {
    if (event.type !== "conversation") {
      this.#parts.emit(event);
    } else if (isConversationId(event.id)) {
      this.conversation = event.id;
    }
  }

  /** Says whether the process now has every setting. */
  #apply(running: Running): Effect.Effect<boolean> {
    const { planning, model, thinking } = this.#parts.journal.record;
    const { connection, settings } = running;
    const unable = Effect.fail(new RuntimeFailed({ message: "" }));
    const steps = [
      planning !== settings.planning && (() => connection.setPlanning?.(planning)),
      model !== settings.model && (() => (model === null ? undefined : connection.setModel?.(model))),
      thinking !== settings.thinking &&
        (() => (thinking === null ? undefined : connection.setThinking?.(thinking))),
    ].filter((step) => step !== false);

    return Effect.forEach(steps, (step) => this.call(() => step() ?? unable)).pipe(
      Effect.map(() => {
        running.settings = { planning, model, thinking };
        return this.running === running;
      }),
      Effect.orElseSucceed(() => false),
    );
  }

  #end(running: Running | null, why = `${this.#parts.agent.name} was stopped.`): Effect.Effect<void> {
    if (running === null) {
      return Effect.void;
    }
    return Effect.suspend(() => {
      if (this.running === running) {
        this.running = null;
        this.#parts.lost();
      }
      return Effect.andThen(Deferred.succeed(running.gone, why), Scope.close(running.scope, Exit.void));
    }).pipe(Effect.uninterruptible);
  }

  #setStarting(isStarting: boolean): void {
    this.isStarting = isStarting;
    this.#parts.journal.touch();
  }
}

function toFailure(defect: unknown): Effect.Effect<never, RuntimeFailed> {
  const message = describeBug(defect);
  return Effect.andThen(
    Effect.logError("A chat hit a bug", Cause.die(defect)),
    new RuntimeFailed({ message }),
  );
}
