import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { runnerOver } from "../../layers/AgentRunner/runnerOver.ts";
import { AgentRunner } from "../../services/AgentRunner.ts";
import type { RunError } from "../../src/domain/run/errors.ts";
import { addUsage, type ProgressEvent, unknownUsage } from "../../src/domain/run/events.ts";
import type { RunRequest } from "../../src/domain/run/request.ts";

/** One turn of the fake agent: the events, then the wait, then the error or else the reply. */
export interface FakeTurn {
  events?: ProgressEvent[];
  /** Such as `Effect.never`, or an effect that edits files. */
  wait?: Effect.Effect<unknown>;
  error?: RunError;
  reply?: string;
}

/** An `AgentRunner` that starts no process. `script` answers each run; a string is just a reply. */
export function fakeAgentRunner(script: (request: RunRequest, ordinal: number) => FakeTurn | string) {
  /** The runs that were started, in order. */
  const requests: RunRequest[] = [];
  const running = new Set<RunRequest>();

  const takeTurn = Effect.fnUntraced(function* (_agent, request: RunRequest, { emit }) {
    const answer = script(request, requests.push(request) - 1);
    const turn: FakeTurn = typeof answer === "string" ? { reply: answer } : answer;
    const { events = [], wait = Effect.void, error, reply = "" } = turn;
    running.add(request);
    yield* Effect.addFinalizer(() => Effect.sync(() => running.delete(request)));

    yield* Effect.forEach(events, emit);
    yield* wait;
    if (error) {
      return yield* error;
    }
    const spent = events.flatMap((event) => (event.kind === "usage" ? [event.usage] : []));
    return { reply, usage: spent.reduce(addUsage, unknownUsage) };
  }, Effect.scoped);

  return { layer: Layer.sync(AgentRunner, () => runnerOver(takeTurn)), requests, running };
}
