import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Result from "effect/Result";
import type * as Schema from "effect/Schema";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import type { AgentRunner } from "../../services/AgentRunner.ts";
import { findAgent, noSuchAgent } from "../../src/agents/list.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import { limits } from "../../src/domain/limits.ts";
import { accessForRepair, objectionTo } from "../../src/domain/run/admission.ts";
import { BadOutput, quoted, type RunError, RunRefused, timedOut } from "../../src/domain/run/errors.ts";
import { addUsage, type ProgressEvent, type RunEvent, type RunResult } from "../../src/domain/run/events.ts";
import { DEFAULT_TIMEOUT_SECONDS, type RunRequest } from "../../src/domain/run/request.ts";
import { askForJson, askForRepair, decodeAnswer } from "../../src/domain/run/structuredAnswer.ts";

export type Emit = (event: ProgressEvent) => Effect.Effect<unknown>;

export interface TurnListener {
  readonly emit: Emit;
  /** Should the time run out, this is asked for a better reason than that. */
  explainTimeoutBy(reason: (now: number) => RunError | undefined): void;
}

/** Takes one turn of a request that has been admitted. It must clean up when it is interrupted. */
export type TakeTurn = (
  agent: Agent,
  request: RunRequest,
  listener: TurnListener,
) => Effect.Effect<RunResult, RunError>;

/** When a reader is this many events behind, the run waits for it. */
const BUFFERED_EVENTS = 64;

const discard: Emit = () => Effect.void;

/** All of a runner that does not depend on how a turn is taken: refusals, the queue, timeouts, repair. */
export function runnerOver(takeTurn: TakeTurn, atOnce: number = limits.runs): AgentRunner["Service"] {
  const running = Semaphore.makeUnsafe(atOnce);
  let admitted = 0;

  const admission = Effect.acquireRelease(
    Effect.suspend(() => {
      if (admitted >= atOnce + limits.queuedRuns) {
        const message = `${limits.queuedRuns} runs are already waiting. Try again when some have ended.`;
        return Effect.fail(new RunRefused({ message }));
      }
      admitted += 1;
      return Effect.void;
    }),
    () =>
      Effect.sync(() => {
        admitted -= 1;
      }),
  );

  const run = Effect.fnUntraced(function* (request: RunRequest, emit: Emit) {
    const agent = yield* agentFor(request);
    yield* admission;

    let explain: (now: number) => RunError | undefined = () => undefined;
    const listener: TurnListener = {
      emit,
      explainTimeoutBy(reason) {
        explain = reason;
      },
    };

    const duration = request.timeoutMilliseconds ?? DEFAULT_TIMEOUT_SECONDS * 1000;
    const orElse = () =>
      Effect.flatMap(Clock.currentTimeMillis, (now) =>
        Effect.fail(explain(now) ?? timedOut(agent, duration)),
      );
    return yield* takeTurn(agent, request, listener).pipe(
      Effect.timeoutOrElse({ duration, orElse }),
      running.withPermits(1),
    );
  }, Effect.scoped);

  function stream(request: RunRequest): Stream.Stream<RunEvent, RunError> {
    return Stream.callback<RunEvent, RunError>(
      Effect.fnUntraced(function* (queue) {
        const result = yield* run(request, (event) => Queue.offer(queue, event));
        yield* Queue.offer(queue, { kind: "result", ...result });
        yield* Queue.end(queue);
      }),
      { bufferSize: BUFFERED_EVENTS, strategy: "suspend" },
    );
  }

  const structured = Effect.fnUntraced(function* <Answer>(
    request: RunRequest,
    schema: Schema.Codec<Answer, unknown>,
    onProgress: Emit = discard,
  ) {
    const agent = yield* agentFor(request);
    const first = yield* run({ ...request, prompt: askForJson(request.prompt, schema) }, onProgress);
    const decoded = decodeAnswer(schema, first.reply);
    if (Result.isSuccess(decoded)) {
      return { answer: decoded.success, reply: first.reply, usage: first.usage };
    }

    const repair = askForRepair({ prompt: request.prompt, reply: first.reply, problem: decoded.failure });
    const access = accessForRepair(request.access, agent);
    const second = yield* run({ ...request, access, prompt: askForJson(repair, schema) }, discard);
    const repaired = decodeAnswer(schema, second.reply);
    if (Result.isFailure(repaired)) {
      const problem = quoted(repaired.failure);
      return yield* new BadOutput({
        message: `${agent.name} twice gave an answer that cannot be used: ${problem}. Try again, or use another agent.`,
      });
    }
    return { answer: repaired.success, reply: second.reply, usage: addUsage(first.usage, second.usage) };
  });

  return { stream, structured, run: (request) => run(request, discard) };
}

function agentFor(request: RunRequest): Effect.Effect<Agent, RunRefused> {
  const agent = findAgent(request.agent);
  if (agent === undefined) {
    return Effect.fail(new RunRefused({ message: noSuchAgent(request.agent) }));
  }

  const objection = objectionTo(request, agent);
  return objection === undefined
    ? Effect.succeed(agent)
    : Effect.fail(new RunRefused({ message: objection }));
}
