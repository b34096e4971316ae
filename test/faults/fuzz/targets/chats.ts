/** What a chat's CLI prints, played to its runtime. `recordChats.ts` makes the samples. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Queue from "effect/Queue";
import * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { findAgent } from "../../../../src/agents/list.ts";
import { Timeline } from "../../../../src/domain/chat/Timeline.ts";
import { records, type Targets } from "../target.ts";

/** Turns of the event loop that a runtime gets to answer a line. */
const PATIENCE = 3;

const start = {
  cwd: "/code",
  userHome: "/home/me",
  environment: {},
  readText: () => null,
  exists: () => false,
  origin: { kind: "new" },
  newId: "00000000-0000-4000-8000-000000000000",
  planning: false,
  model: null,
  thinking: null,
  withServer: false,
  attached: { args: [], environment: {} },
  tools: {
    platform: "linux",
    folder: "/tools",
    client: [],
    server: { command: "ember", args: [], harmlessTools: [] },
  },
};

/** Gives the events, if the turn ended. A refusal is an answer; a defect in any fiber is a fault. */
async function play(id: string, printed: string) {
  const lines = Effect.runSync(Queue.unbounded());
  const scope = Scope.makeUnsafe();
  const timeline = new Timeline(
    [],
    () => 0,
    () => {},
  );
  const events = [];
  const defects = [];
  let connection = null;

  const noteDefect = (cause) => Effect.sync(() => Cause.hasDies(cause) && defects.push(Cause.squash(cause)));
  const fork = (effect) => Effect.runSync(Effect.forkIn(Effect.catchCause(effect, noteDefect), scope));

  function emit(event) {
    events.push(event);
    if (event.type === "text" || event.type === "thinking") {
      timeline.takeText(event, true);
    } else if (event.type === "tool") {
      timeline.takeTool(event);
    } else if (event.type === "toolOutput") {
      timeline.takeOutput(event);
    } else if (event.type === "approvalAsked") {
      queueMicrotask(() => connection && fork(connection.decide(event.request, { allow: true })));
    } else if (event.type === "questionAsked") {
      queueMicrotask(() => connection?.answer && fork(connection.answer(event.request, null)));
    }
  }

  let isRead = true;
  const stopped = Effect.sync(() => {
    isRead = false;
  });
  const wire = { send() {}, emit, lines: Stream.ensuring(Stream.fromQueue(lines), stopped) };
  const connected = Scope.provide(findAgent(id).chat.connect(wire, start), scope);
  fork(
    Effect.flatMap(connected, (made) => {
      connection = made;
      return made.prompt({ text: "Go", images: [] });
    }),
  );

  for (const line of printed.split("\n").filter((one) => one.trim() !== "")) {
    Queue.offerUnsafe(lines, line);
    for (let turn = 0; turn < PATIENCE; turn++) {
      await setImmediate();
    }
  }
  const wasRead = isRead;
  await Effect.runPromise(Scope.close(scope, Exit.void));

  if (defects.length > 0) {
    throw defects[0];
  }
  if (!wasRead) {
    throw new Error("The runtime stopped reading, so the chat would wait for ever.");
  }
  return events.some(({ outcome }) => outcome === "done") && events;
}

const folder = process.env.EMBER_FUZZ_CHATS;

export const targets: Targets = Object.fromEntries(
  readdirSync(folder).map((id) => [
    `${id}'s chat`,
    records((printed) => play(id, printed), readFileSync(join(folder, id), "utf8"), 300),
  ]),
);
