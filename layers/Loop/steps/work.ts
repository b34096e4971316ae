/** The agent's runs: until one changes something, or three have not. */
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { AgentRunner } from "../../../services/AgentRunner.ts";
import { LoopFiles } from "../../../services/LoopFiles.ts";
import { checksOf } from "../../../src/domain/loop/config.ts";
import { workPrompt } from "../../../src/domain/loop/run/prompts.ts";
import { NO_COST_WARNING } from "../../../src/domain/loop/run/report.ts";
import { RunCrashed } from "../../../src/domain/run/errors.ts";
import type { RunRequest } from "../../../src/domain/run/request.ts";
import { instructions, type Listener, takeTurn } from "../agentRuns.ts";
import { sparedPaths } from "../bystanders.ts";
import { tamperedPaths } from "../guard.ts";
import type { SliceInHand } from "../SliceInHand.ts";
import { watchAgain } from "../surroundings.ts";

const MOST_IDLE_RUNS = 3;
const PROGRESS_LINES = 20;
const REPLY_CHARACTERS = 20_000;
const PURSE_POLL_MILLISECONDS = 250;

const hasChanged = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { checkout, journal } = slice;
  const isSpared = yield* sparedPaths(slice);
  const isWork = (path: string) => !isSpared(path);
  return (
    (yield* checkout.changes()).some(({ path }) => isWork(path)) ||
    (yield* checkout.pathsBetween(journal.base, (yield* checkout.head()).commit)).some(isWork) ||
    (yield* tamperedPaths(checkout.root, journal)).length > 0
  );
});

const runAgent = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { checkout, journal, run } = slice;
  const { config, agent, model } = journal.terms;
  const runner = yield* AgentRunner;
  const files = yield* LoopFiles;
  const prompt = workPrompt(yield* instructions("work"), journal, {
    memory: yield* files.readMemory(checkout.root),
    progress: yield* files.readProgress(checkout.root, PROGRESS_LINES),
  });

  const start = Effect.fnUntraced(function* (listener: Listener) {
    const request: RunRequest = {
      agent,
      prompt,
      model: model ?? undefined,
      cwd: checkout.root,
      environment: checkout.environment,
      access: { mode: "edit", commands: config.runner.bypassPermissions ? "any" : checksOf(config) },
      timeoutMilliseconds: Math.max(Math.min(config.runner.timeoutMs, run.millisecondsLeft()), 1),
      budgetUsd: run.purse.allow(slice.id),
    };
    let reply = "";
    yield* Stream.runForEach(runner.stream(request), (event) => {
      reply = event.kind === "result" ? event.reply : reply;
      // An agent that tells its cost as it goes is stopped once it sets about more.
      return event.kind === "toolCall" && run.purse.isOverdrawn(slice.id)
        ? Effect.fail(new RunCrashed({ message: "The agent has spent what it was allowed." }))
        : listener.hear(event);
    });
    return reply;
  });

  yield* slice.save({ wasCutShort: true });
  return yield* Effect.ensuring(
    takeTurn(slice, start, { endsAtCaps: true }),
    Effect.sync(() => run.purse.release(slice.id)),
  );
});

export const work = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { run } = slice;
  const abandon = (summary: string) =>
    slice.save({ step: "commit", ending: { result: "abandoned", summary, findings: [] } });

  while (slice.journal.idleRuns < MOST_IDLE_RUNS) {
    // What is left is set aside for other lanes, which may not use it all.
    while (run.purse.freeUsd <= 0 && run.exhausted() === undefined) {
      yield* Effect.sleep(PURSE_POLL_MILLISECONDS);
    }
    const cap = run.exhausted();
    if (cap !== undefined) {
      run.halt(cap);
      return yield* abandon(cap.reason);
    }

    const turn = yield* runAgent(slice);
    yield* watchAgain(slice);
    if (turn.kind === "halted" || (turn.kind === "error" && turn.isLast)) {
      return yield* abandon(turn.message);
    }
    if (turn.kind === "answered") {
      yield* slice.journal.costUsd === null ? run.warn(NO_COST_WARNING) : Effect.void;
      const ended = { wasCutShort: false, reply: turn.value.slice(-REPLY_CHARACTERS) };
      if (yield* hasChanged(slice)) {
        return yield* slice.save({ ...ended, step: "commit" });
      }
      yield* slice.save({ ...ended, idleRuns: slice.journal.idleRuns + 1 });
      yield* slice.tell("notice", `No change (run ${slice.journal.idleRuns} of ${MOST_IDLE_RUNS}).`);
    }
  }
  yield* slice.save({ step: "commit" });
});
