/** Which turn is taken when. One fiber takes them all, so no two overlap. */
import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";
import { Jobs } from "../../services/Jobs.ts";
import { type AddedTurn, Orchestrator, type TurnOptions, TurnRefused } from "../../services/Orchestrator.ts";
import { Store } from "../../services/Store.ts";
import { limits } from "../../src/domain/limits.ts";
import { hasEnded, type Turn } from "../../src/domain/orchestrator/conversation.ts";
import { reportsLeftBy, toldOf } from "../../src/domain/orchestrator/progress.ts";
import { isOver } from "../../src/domain/work/job.ts";
import type { Owner } from "../../src/domain/work/owner.ts";
import { makeRunTurn } from "./runTurn.ts";
import { Transcript } from "./Transcript.ts";

const ORCHESTRATOR: Owner = { kind: "orchestrator" };

type Ending = Pick<Turn, "status" | "error">;

const DONE: Ending = { status: "done", error: null };
const STOPPED: Ending = { status: "stopped", error: null };
const BUG: Ending = {
  status: "failed",
  error: { kind: "RunCrashed", message: "Ember hit a bug. Please report it, with logs/host.log." },
};

interface Asked extends Pick<Turn, "startedBy" | "text"> {
  readonly options: TurnOptions;
  /** The turn that this one takes again. */
  readonly again?: Turn;
}

interface OpenTurn extends Asked {
  readonly id: number;
  readonly stopRequested: Deferred.Deferred<void>;
  readonly ended: Deferred.Deferred<Turn>;
}

function refuse(message: string): Effect.Effect<never, TurnRefused> {
  return Effect.fail(new TurnRefused({ message }));
}

const make = Effect.gen(function* () {
  const jobs = yield* Jobs;
  const transcript = yield* Transcript.open(yield* Store);
  const runTurn = yield* makeRunTurn(transcript);
  const nudges = yield* Queue.sliding<void>(1);
  const nudge = Effect.asVoid(Queue.offer(nudges, undefined));

  const waiting: OpenTurn[] = [];
  let running: OpenTurn | undefined;
  /** How reports are followed up. There is none after a start, a stop or a failure, until a person speaks. */
  let followUp: TurnOptions | undefined;
  let unaskedTurns = 0;

  const unseenReports = Effect.map(jobs.outstanding(ORCHESTRATOR), (all) => all.filter(isOver));

  const add = Effect.fnUntraced(function* (asked: Asked): Effect.fn.Return<AddedTurn> {
    const askedAt = yield* Clock.currentTimeMillis;
    const { id } = transcript.add({ startedBy: asked.startedBy, text: asked.text, askedAt });
    const ended = Deferred.makeUnsafe<Turn>();
    waiting.push({ ...asked, id, ended, stopRequested: Deferred.makeUnsafe() });
    yield* transcript.save(id);
    yield* nudge;
    return { id, ended: Deferred.await(ended) };
  }, Effect.uninterruptible);

  const end = Effect.fnUntraced(function* ({ id, ended }: OpenTurn, ending: Ending) {
    const endedAt = yield* Clock.currentTimeMillis;
    transcript.change(id, (turn) => ({ ...turn, ...ending, endedAt }));
    const turn = transcript.find(id) as Turn;
    yield* transcript.save(id);
    yield* transcript.trim();
    yield* Deferred.succeed(ended, turn);
  }, Effect.uninterruptible);

  const begin = Effect.fnUntraced(function* ({ id, text, again, options }: OpenTurn) {
    const earlier = transcript.present.turns.filter((turn) => turn.id < id);
    const owed = [...(again?.jobs ?? []), ...reportsLeftBy(earlier)];
    const repeated = (yield* jobs.list).filter((job) => owed.some((told) => told.id === job.id));
    const reports = [...repeated, ...(yield* unseenReports)].slice(0, limits.turnReports);
    transcript.change(id, (turn) => ({ ...turn, status: "running", jobs: reports.map(toldOf) }));
    transcript.hold(null);
    yield* transcript.save(id);
    yield* jobs.markReported(ORCHESTRATOR, reports);

    const isRetry = again !== undefined && again.parts.length > 0;
    yield* runTurn(id, { earlier, reports, text, isRetry }, options);
  });

  const take = Effect.fnUntraced(function* (turn: OpenTurn) {
    unaskedTurns = turn.startedBy === "person" ? 0 : unaskedTurns + 1;
    const outcome = begin(turn).pipe(
      Effect.match({
        onSuccess: () => DONE,
        onFailure: ({ _tag, message }): Ending => ({ status: "failed", error: { kind: _tag, message } }),
      }),
      Effect.catchDefect((defect) => Effect.as(Effect.logError("A turn hit a bug", Cause.die(defect)), BUG)),
    );
    const ending = yield* Effect.raceFirst(outcome, Effect.as(Deferred.await(turn.stopRequested), STOPPED));

    followUp = ending === DONE ? { ...turn.options, isAwaited: false } : undefined;
    yield* end(turn, ending);
  });

  const considerReports = Effect.gen(function* () {
    const reports = (yield* unseenReports).length;
    if (reports === 0 || waiting.length > 0) {
      transcript.hold(null);
    } else if (followUp === undefined) {
      transcript.hold({ reports, why: "paused" });
    } else if (unaskedTurns >= limits.unaskedTurns) {
      transcript.hold({ reports, why: "capped" });
    } else {
      yield* add({ startedBy: "jobs", text: "", options: followUp });
    }
  });

  const step = Effect.suspend(() => {
    running = waiting.shift();
    return running === undefined ? Effect.andThen(considerReports, Queue.take(nudges)) : take(running);
  });

  // One that its owner was waiting for is not among the unseen, so it starts no turn.
  yield* Effect.forkScoped(
    Stream.runForEach(jobs.ended, (job) => (job.owner.kind === "orchestrator" ? nudge : Effect.void)),
    { startImmediately: true },
  );
  yield* Effect.forkScoped(Effect.forever(step));

  const stop = Effect.fnUntraced(function* (id?: number) {
    const turn =
      id === undefined ? (running ?? waiting[0]) : [running, ...waiting].find((open) => open?.id === id);
    if (turn === undefined) {
      return null;
    }

    if (turn === running) {
      yield* Deferred.succeed(turn.stopRequested, undefined);
      yield* Deferred.await(turn.ended);
    } else {
      waiting.splice(waiting.indexOf(turn), 1);
      yield* end(turn, STOPPED);
    }
    return turn.id;
  });

  const say = Effect.fnUntraced(function* (text: string, options: TurnOptions) {
    if (text.length > limits.orchestratorTextCharacters) {
      return yield* refuse(
        `A message has at most ${limits.orchestratorTextCharacters} characters. Put it in a file, and have a session read that.`,
      );
    }
    if (waiting.length >= limits.queuedTurns) {
      return yield* refuse(
        `${limits.queuedTurns} messages are already waiting. Let the orchestrator catch up, or run \`ember orchestrator stop\`.`,
      );
    }
    return yield* add({ startedBy: "person", text, options });
  });

  const retry = Effect.fnUntraced(function* (options: TurnOptions) {
    const again = transcript.present.turns.at(-1);
    if (again === undefined || !hasEnded(again) || again.status === "done") {
      return yield* refuse("The last turn has not failed or been stopped, so there is nothing to retry.");
    }

    const added = yield* add({ startedBy: "person", text: again.text, options, again });
    // An attempt that did something stays, so that the next does not do it twice.
    yield* Effect.ignore(transcript.remove(again.parts.length === 0 ? [again.id] : []));
    return added;
  });

  const resume = Effect.fnUntraced(function* (options: TurnOptions) {
    if (transcript.present.held === null) {
      return yield* refuse("No report is held for the orchestrator. To tell it something, run `ember orch`.");
    }
    transcript.hold(null);
    return yield* add({ startedBy: "person", text: "", options });
  });

  const clear = Effect.gen(function* () {
    const ids = transcript.present.turns.map(({ id }) => id);
    yield* Effect.forEach(ids.toReversed(), stop, { discard: true });
    followUp = undefined;
    yield* transcript.remove(ids);
    yield* jobs.markReported(ORCHESTRATOR, yield* unseenReports);
    transcript.hold(null);
  });

  const hear = Effect.fnUntraced(function* (machines: ReadonlyArray<string>) {
    if (running !== undefined && machines.length > 0) {
      const { id } = running;
      transcript.change(id, (turn) => ({
        ...turn,
        heard: [...new Set([...(turn.heard ?? []), ...machines])],
      }));
      yield* transcript.save(id);
    }
  });

  return Orchestrator.of({
    say,
    retry,
    resume,
    stop,
    clear,
    hear,
    conversation: Effect.sync(() => transcript.present),
    changes: transcript.changes.stream(() => transcript.present),
  });
});

export const OrchestratorLive = Layer.effect(Orchestrator, make);
