/** A chat over the Agent Client Protocol. The agent keeps its own tools: Ember offers it no files or terminals. */
import type {
  ClientContext,
  ContentBlock,
  NewSessionRequest,
  NewSessionResponse,
  PromptResponse,
} from "@agentclientprotocol/sdk";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { commandIn, NO_COMMANDS_WHILE_PLANNING, withPlanReminder } from "../chat/planReminder.ts";
import { type ChatStart, type Connection, type Prompt, RuntimeFailed, type Wire } from "../chat/runtime.ts";
import { shape } from "../json/shape.ts";
import { Amount, maybeAmount } from "../usage/records.ts";
import type { Tokens } from "../usage/usage.ts";
import type { Dialect } from "./dialect.ts";
import { explain, openLink } from "./link.ts";
import { Session } from "./Session.ts";
import { Turn } from "./Turn.ts";

type Ask = <Value>(request: (agent: ClientContext) => Promise<Value>) => Effect.Effect<Value, RuntimeFailed>;

const forked = shape({ sessionId: Schema.String });

const counted = shape({
  usage: Schema.Struct({
    inputTokens: Amount,
    outputTokens: Amount,
    thoughtTokens: maybeAmount,
    cachedReadTokens: maybeAmount,
    cachedWriteTokens: maybeAmount,
  }),
});

function tokensIn(response: unknown): Tokens | undefined {
  const usage = counted(response)?.usage;
  return (
    usage && {
      inputTokens: usage.inputTokens,
      outputTokens: usage.outputTokens + (usage.thoughtTokens ?? 0),
      cacheReadTokens: usage.cachedReadTokens ?? null,
      cacheWriteTokens: usage.cachedWriteTokens ?? null,
    }
  );
}

function blocksOf({ text, images }: Prompt, isPlanning: boolean): ContentBlock[] {
  const words = isPlanning ? withPlanReminder(text) : text;
  return [
    ...(words === "" ? [] : [{ type: "text" as const, text: words }]),
    ...images.map(({ mediaType, data }) => ({ type: "image" as const, mimeType: mediaType, data })),
  ];
}

/** Ember's server reaches each CLI as it does in a terminal, so that the same tools are allowed unasked. */
const openSession = Effect.fnUntraced(function* (ask: Ask, { origin, cwd }: ChatStart, version: number) {
  const { protocolVersion, agentCapabilities } = yield* ask((agent) =>
    agent.request("initialize", {
      protocolVersion: version,
      clientCapabilities: { elicitation: { form: {} } },
    }),
  );
  if (protocolVersion !== version) {
    const spoken = typeof protocolVersion === "number" ? protocolVersion : "?";
    const message = `It speaks version ${spoken} of the Agent Client Protocol, and Ember ${version}. Update the older of the two.`;
    return yield* new RuntimeFailed({ message });
  }

  const place: NewSessionRequest = { cwd, mcpServers: [] };
  if (origin.kind === "new") {
    const response = yield* ask<NewSessionResponse>((agent) => agent.request("session/new", place));
    return { sessionId: response.sessionId, response };
  }

  const earlier = { ...place, sessionId: origin.conversation };
  if (origin.kind === "resume") {
    const method = agentCapabilities?.sessionCapabilities?.resume ? "session/resume" : "session/load";
    return {
      sessionId: origin.conversation,
      response: yield* ask((agent) => agent.request(method, earlier)),
    };
  }

  const response = yield* ask((agent) => agent.request("session/fork", earlier));
  const sessionId = forked(response)?.sessionId;
  return sessionId
    ? { sessionId, response }
    : yield* new RuntimeFailed({ message: "It made no copy to branch." });
});

export const connectAcp = Effect.fnUntraced(function* (dialect: Dialect, wire: Wire, start: ChatStart) {
  // Its schemas take a while to build, which only a chat should have to wait for.
  const sdk = yield* Effect.promise(() => import("@agentclientprotocol/sdk"));
  const scope = yield* Effect.scope;
  const session = new Session(start.planning, (event) => wire.emit(event));
  const app = sdk.client({ name: "ember" });
  session.listen(app, dialect);

  const link = yield* openLink(app, wire);
  const ask: Ask = (request) =>
    Effect.tryPromise({
      try: () => request(link),
      catch: (error) => new RuntimeFailed({ message: explain(error, dialect) }),
    });

  const { sessionId, response } = yield* openSession(ask, start, sdk.PROTOCOL_VERSION);
  session.notePickers(response);
  if (session.pickers.model?.choices.length === 0) {
    const message = `${dialect.name} has no model to use. In a terminal, ${dialect.signIn}, then retry.`;
    return yield* new RuntimeFailed({ message });
  }
  if (start.origin.kind === "branch") {
    wire.emit({ type: "conversation", id: sessionId });
  }

  const setPlanning = Effect.fnUntraced(function* (planning: boolean) {
    const obstacle = planning && dialect.planObstacle?.();
    if (obstacle) {
      return yield* new RuntimeFailed({ message: obstacle });
    }
    session.isPlanning = planning;
  });

  const choose = Effect.fnUntraced(function* (setting: "model" | "thinking", value: string) {
    const picker = session.pickers[setting];
    if (!picker) {
      return yield* new RuntimeFailed({ message: `${dialect.name} offers no choice of ${setting} here.` });
    }
    const { configId } = picker;
    const answer = yield* ask<unknown>((agent) =>
      configId === null
        ? agent.request("session/set_model", { sessionId, modelId: value })
        : agent.request("session/set_config_option", { sessionId, configId, value }),
    );
    session.pickers = { ...session.pickers, [setting]: { ...picker, current: value } };
    session.notePickers(answer);
  });

  yield* setPlanning(start.planning);
  // A choice that it no longer has must not keep the chat from starting.
  for (const setting of ["model", "thinking"] as const) {
    const value = start[setting];
    if (value !== null && value !== session.pickers[setting]?.current) {
      yield* Effect.catch(choose(setting, value), ({ message }) =>
        Effect.sync(() => wire.emit({ type: "notice", text: `Could not choose ${value}. ${message}` })),
      );
    }
  }

  let turns = 0;

  const runTurn = Effect.fnUntraced(function* (id: string, prompt: Prompt) {
    // The protocol does not say which commands only stand for a prompt, and some write or grant rights.
    if (session.isPlanning && commandIn(prompt.text) !== undefined) {
      return yield* new RuntimeFailed({ message: NO_COMMANDS_WHILE_PLANNING });
    }
    // No CLI saves a conversation before its first prompt.
    wire.emit({ type: "conversation", id: sessionId });
    const blocks = blocksOf(prompt, session.isPlanning);
    const answer = yield* ask<PromptResponse>((agent) =>
      agent.request("session/prompt", { sessionId, prompt: blocks }),
    );

    const reported = tokensIn(answer);
    const tokens = reported && dialect.turnTokens?.(reported);
    if (tokens) {
      wire.emit({ type: "metered", finding: { kind: "bill", id, tokens, costUsd: null } });
    }
    return answer.stopReason;
  });

  const connection: Connection = {
    prompt: (prompt) =>
      Effect.suspend(() => {
        turns += 1;
        const id = `${start.newId} ${turns}`;
        const turn = new Turn(id, dialect, (event) => wire.emit(event));
        session.turn = turn;

        function end(ending: Parameters<Turn["end"]>[0]): void {
          session.turn = null;
          session.requests.cancelAll();
          turn.end(ending);
        }

        const whole = Effect.match(runTurn(id, prompt), {
          onSuccess: (reason) => end({ reason }),
          onFailure: ({ message }) => end({ error: message }),
        });
        return Effect.asVoid(Effect.forkIn(whole, scope, { startImmediately: true }));
      }),

    stop: Effect.gen(function* () {
      if (session.turn) {
        session.turn.isStopping = true;
        yield* ask((agent) => agent.notify("session/cancel", { sessionId }));
        session.requests.cancelAll();
      }
    }),

    decide: (request, { allow }) => Effect.sync(() => session.requests.reply(request, { allow })),
    answer: (request, answers) => Effect.sync(() => session.requests.reply(request, { answers })),
    setModel: (id) => choose("model", id),
    setThinking: (id) => choose("thinking", id),
    ...(dialect.planObstacle ? { setPlanning } : {}),
  };
  return connection;
});
