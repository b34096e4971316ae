import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Orchestrator, TurnRefused } from "../../services/Orchestrator.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { type Conversation, NO_CONVERSATION, type Turn } from "../../src/domain/orchestrator/conversation.ts";

/** An `Orchestrator` that replies at once, with no run, tools or store. */
export function fakeOrchestrator(replyTo: (text: string) => string) {
  const changes = new Emitter<Conversation>();
  let conversation = NO_CONVERSATION;
  let lastId = 0;

  function publish(turns: ReadonlyArray<Turn>) {
    conversation = { turns, held: null };
    changes.emit(conversation);
  }

  function say(text: string) {
    const reply = replyTo(text);
    const turn: Turn = {
      id: ++lastId,
      startedBy: "person",
      text,
      jobs: [],
      agent: null,
      status: "done",
      parts: [{ kind: "text", text: reply }],
      reply,
      error: null,
      askedAt: 0,
      endedAt: 0,
    };
    publish([...conversation.turns, turn]);
    return { id: turn.id, ended: Effect.succeed(turn) };
  }

  const nothingToDo = () => Effect.fail(new TurnRefused({ message: "Every turn has been taken." }));
  return Layer.succeed(Orchestrator, {
    say: (text) => Effect.sync(() => say(text)),
    retry: nothingToDo,
    resume: nothingToDo,
    stop: () => Effect.succeed(null),
    clear: Effect.sync(() => publish([])),
    hear: () => Effect.void,
    conversation: Effect.sync(() => conversation),
    changes: changes.stream(() => conversation),
  });
}
