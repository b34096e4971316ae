/** A chat with Pi, over `--mode rpc`. Pi has no permissions of its own: Ember's extension adds them. */
import { fileURLToPath } from "node:url";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import {
  commandIn,
  NO_COMMANDS_WHILE_PLANNING,
  withPlanReminder,
} from "../../../domain/chat/planReminder.ts";
import {
  type ChatRuntime,
  type ChatStart,
  type Connection,
  type Prompt,
  RuntimeFailed,
  type Wire,
} from "../../../domain/chat/runtime.ts";
import { shape } from "../../../domain/json/shape.ts";
import { setup } from "../setup.ts";
import { Dialogs, dialog } from "./dialogs.ts";
import { Events } from "./events.ts";
import { COMPACT, REWIND, survey } from "./offer.ts";
import { openRpc } from "./rpc.ts";

const handled = shape({ disposition: Schema.Literal("handled") });
const busy = shape({ isStreaming: Schema.Literal(true) });

function failure(message: string): RuntimeFailed {
  return new RuntimeFailed({ message });
}

function sessionArguments({ origin, newId }: ChatStart): ReadonlyArray<string> {
  switch (origin.kind) {
    case "new":
      return ["--session-id", newId];
    case "resume":
      return ["--session-id", origin.conversation];
    case "branch":
      return ["--fork", origin.conversation, "--session-id", newId];
  }
}

const connect = Effect.fnUntraced(function* (wire: Wire, start: ChatStart) {
  const scope = yield* Effect.scope;
  const dialogs = new Dialogs(wire, start);
  const events = new Events(start, (event) => wire.emit(event));
  const call = yield* openRpc(wire, (record) => {
    const asked = dialog(record);
    if (asked) {
      dialogs.receive(asked, events.isInTurn);
    } else {
      events.receive(record);
    }
  });

  let known = yield* survey(call);
  const refresh = Effect.map(survey(call), (surveyed) => {
    known = surveyed;
    for (const event of known.events) {
      wire.emit(event);
    }
  });

  if (!known.programs.includes(REWIND)) {
    return yield* failure("Pi did not load Ember's extension, so it would ask before nothing. Update Pi.");
  }
  if (!known.hasModels) {
    return yield* failure(`Pi has no model to use. In a terminal, ${setup.signIn}, then retry.`);
  }
  // Asked for a conversation that has gone, Pi starts an empty one under the same id.
  if (start.origin.kind !== "new" && known.isEmpty) {
    return yield* failure("Pi no longer has this conversation.");
  }
  if (start.origin.kind === "branch") {
    const { mark } = start.origin;
    if (mark !== null) {
      yield* call("prompt", { message: `/${REWIND} ${mark}` });
    }
    if (events.mark !== mark) {
      return yield* failure("Pi could not go back to that turn.");
    }
    wire.emit({ type: "conversation", id: known.conversation });
  }
  for (const event of known.events) {
    wire.emit(event);
  }

  /** An extension's command may start a turn of the model's, or move to another conversation. */
  const afterCommand = Effect.gen(function* () {
    yield* refresh;
    if (!known.isEmpty) {
      wire.emit({ type: "conversation", id: known.conversation });
    }
    if (!busy(yield* call("get_state")) && !events.isModelRunning) {
      events.end();
    }
  });

  const runTurn = Effect.fnUntraced(function* ({ text, images }: Prompt) {
    const command = commandIn(text);
    if (command === COMPACT) {
      const customInstructions = text.trim().slice(`/${COMPACT}`.length).trim() || undefined;
      yield* call("compact", { customInstructions });
      return events.end();
    }
    const runsCode = command !== undefined && known.programs.includes(command);
    if (runsCode && dialogs.isPlanning) {
      return events.end(NO_COMMANDS_WHILE_PLANNING);
    }

    // A skill or a template is known only at the start of a message.
    const message = dialogs.isPlanning && command === undefined ? withPlanReminder(text) : text;
    const pictures = images.map(({ mediaType, data }) => ({ type: "image", mimeType: mediaType, data }));
    if (handled(yield* call("prompt", { message, images: pictures }))) {
      return yield* afterCommand;
    }
    wire.emit({ type: "conversation", id: known.conversation });
  });

  const connection: Connection = {
    prompt: (prompt) =>
      Effect.suspend(() => {
        events.begin();
        const turn = Effect.catch(runTurn(prompt), ({ message }) => Effect.sync(() => events.end(message)));
        return Effect.asVoid(Effect.forkIn(turn, scope, { startImmediately: true }));
      }),

    // `abort` alone would go on to what an extension has queued.
    stop: Effect.sync(() => {
      events.isStopping = true;
      wire.send(JSON.stringify({ type: "clear_queue" }));
      wire.send(JSON.stringify({ type: "abort" }));
      dialogs.cancelAll();
    }),

    decide: (request, decision) => Effect.sync(() => dialogs.decide(request, decision)),
    answer: (request, answers) => Effect.sync(() => dialogs.answer(request, answers)),

    setModel(id) {
      const [provider, ...rest] = id.split("/");
      return Effect.andThen(call("set_model", { provider, modelId: rest.join("/") }), refresh);
    },
    setThinking: (level) => Effect.andThen(call("set_thinking_level", { level }), refresh),
    setPlanning: (planning) =>
      Effect.sync(() => {
        dialogs.isPlanning = planning;
      }),
  };
  return connection;
});

export const chat: ChatRuntime = {
  capabilities: {
    images: true,
    plan: true,
    resume: true,
    branch: "anyTurn",
    branchElsewhere: true,
    refusalReason: true,
    terminal: true,
  },

  launch: (start) => ({
    args: [
      ...["--mode", "rpc", ...sessionArguments(start)],
      ...["--extension", fileURLToPath(new URL("pi/chat.js", start.tools.bridgeModule))],
      // Without these, all searching goes through the shell, which needs approval and is shut in plan mode.
      ...["--tools", "+grep,+find,+ls"],
      ...(start.model === null ? [] : ["--model", start.model]),
      ...(start.thinking === null ? [] : ["--thinking", start.thinking]),
      ...start.attached.args,
    ],
    environment: start.attached.environment,
  }),

  connect,
};
