/** Hands each line of Claude Code's to the part that reads it. A line of an unknown kind is skipped. */
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { type ChatStart, type Connection, RuntimeFailed, type Wire } from "../../../domain/chat/runtime.ts";
import { jsonIn } from "../../../domain/json/jsonIn.ts";
import { maybeText, shape } from "../../../domain/json/shape.ts";
import { Amount } from "../../../domain/usage/records.ts";
import { Asks } from "./Asks.ts";
import { Calls } from "./Calls.ts";
import { Control } from "./Control.ts";
import { CLEARED_NOTICE, noticeOf } from "./notices.ts";
import { Offers } from "./Offers.ts";
import { GATE_HOOKS, PlanMode } from "./PlanMode.ts";
import { Replies } from "./Replies.ts";
import { Spending } from "./Spending.ts";
import { errorIn, Turns } from "./Turns.ts";
import { isTrusted, UNTRUSTED_NOTICE } from "./trust.ts";

const envelope = shape({ type: Schema.String, subtype: maybeText, local_command: maybeText });
const initialized = shape({ current_permission_mode: Schema.String });
const compaction = shape({ compact_metadata: Schema.Struct({ post_tokens: Amount }) });

export const connect = Effect.fnUntraced(function* (wire: Wire, start: ChatStart) {
  const control = new Control(wire);
  const planMode = new PlanMode(control, start);
  const offers = new Offers(wire, control, start.model);
  const spending = new Spending(wire, start.origin.kind === "new");
  const turns = new Turns(wire, control);
  const calls = new Calls(wire, start);
  const replies = new Replies(wire, calls, spending);
  const asks = new Asks({ wire, start, control, calls, planMode, lastReply: () => replies.last });

  /** One that cannot start, as when its conversation is gone, says why in a result. */
  const failure = yield* Deferred.make<never, RuntimeFailed>();
  const commandsRun = yield* Queue.sliding<void>(1);

  function readSystem(subtype: string, line: unknown): void {
    const notice = noticeOf(subtype, line);
    if (notice) {
      wire.emit({ type: "notice", text: notice });
    }

    switch (subtype) {
      case "init":
        offers.readTurnStart(line);
        turns.readInit(line);
        break;
      case "session_state_changed":
        turns.readState(line);
        break;
      case "task_started":
        calls.readTaskStart(line);
        break;
      case "task_notification":
        calls.readTaskEnd(line);
        break;
      case "commands_changed":
        offers.readCommands(line);
        break;
      case "compact_boundary":
        spending.setContext(compaction(line)?.compact_metadata.post_tokens ?? null);
        break;
    }
  }

  function readResult(line: unknown, wasCommand: boolean): void {
    const message = errorIn(line);
    if (message !== null) {
      Deferred.doneUnsafe(failure, Effect.fail(new RuntimeFailed({ message })));
    }
    if (wasCommand) {
      Queue.offerUnsafe(commandsRun, undefined);
    }
    spending.readResult(line);
    turns.readResult(line);
  }

  function read(text: string): void {
    const line = jsonIn(text);
    const fields = envelope(line);
    switch (fields?.type) {
      case "stream_event":
        replies.readPiece(line);
        break;
      case "assistant":
        turns.readMessage(line);
        replies.readMessage(line);
        break;
      case "user":
        turns.readMessage(line);
        calls.readResults(line);
        break;
      case "system":
        readSystem(fields.subtype ?? "", line);
        break;
      case "result":
        readResult(line, Boolean(fields.local_command));
        break;
      case "control_request":
        asks.readRequest(line);
        break;
      case "control_cancel_request":
        asks.readCancel(line);
        break;
      case "control_response":
        control.readResponse(line);
        break;
      case "rate_limit_event":
        spending.readLimits(line);
        break;
      case "conversation_reset":
        spending.setContext(null);
        wire.emit({ type: "notice", text: CLEARED_NOTICE });
        break;
    }
  }

  yield* Effect.forkScoped(Stream.runForEach(wire.lines, (line) => Effect.sync(() => read(line))));
  yield* Effect.forkScoped(Stream.runForEach(Stream.fromQueue(commandsRun), () => offers.refresh()));

  const response = yield* Effect.raceFirst(
    control.ask("initialize", { hooks: GATE_HOOKS }),
    Deferred.await(failure),
  );
  yield* planMode.begin(initialized(response)?.current_permission_mode ?? "default");
  yield* offers.begin(response);
  if (start.origin.kind !== "resume" && !isTrusted(start)) {
    wire.emit({ type: "notice", text: UNTRUSTED_NOTICE });
  }

  const connection: Connection = {
    prompt: (prompt) => Effect.sync(() => turns.prompt(prompt)),
    stop: Effect.sync(() => turns.stop()),
    decide: (request, decision) => Effect.sync(() => asks.decide(request, decision)),
    answer: (request, answers) => Effect.sync(() => asks.answer(request, answers)),
    decidePlan: (request, decision) => asks.decidePlan(request, decision),
    setModel: (id) => offers.setModel(id),
    setThinking: (id) => offers.setEffort(id),
    setPlanning: (planning) => planMode.set(planning),
  };
  return connection;
});
