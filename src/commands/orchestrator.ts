import * as Effect from "effect/Effect";
import type * as Path from "effect/Path";
import * as Stream from "effect/Stream";
import type { AgentCatalog } from "../../services/AgentCatalog.ts";
import type { Home } from "../../services/Home.ts";
import {
  type AddedTurn,
  Orchestrator,
  type TurnOptions,
  type TurnRefused,
} from "../../services/Orchestrator.ts";
import type { Sessions } from "../../services/Sessions.ts";
import { Windows } from "../../services/Windows.ts";
import { badUsage, CommandError, failed } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import type { CommandInput } from "../domain/commands/table.ts";
import { NO_CONVERSATION, newsSince } from "../domain/orchestrator/conversation.ts";
import { chooseAgent } from "./chooseAgent.ts";
import type { Handlers } from "./handlers.ts";
import { resolveTypedPath } from "./resolveTypedPath.ts";

/** A reply may come a few letters at a time, and a window need not be sent each. */
const NEWS_INTERVAL = "40 millis";

export const conversationNews = Effect.gen(function* () {
  let sent = NO_CONVERSATION;
  return (yield* Orchestrator).changes.pipe(
    Stream.rechunk(1),
    Stream.flatMap((conversation) => {
      const news = newsSince(sent, conversation);
      sent = conversation;
      return Stream.concat(Stream.succeed(news), Stream.fromEffectDrain(Effect.sleep(NEWS_INTERVAL)));
    }),
  );
});

function showConversation(input: CommandInput<"orchestrator">) {
  return Windows.use((windows) => windows.tell({ kind: "run", command: "orchestrator", input }));
}

const takeTurn = Effect.fnUntraced(function* (
  input: CommandInput<"orchestrator retry">,
  caller: Caller,
  add: (options: TurnOptions) => Effect.Effect<AddedTurn, TurnRefused>,
) {
  const orchestrator = yield* Orchestrator;
  const { agent } = input;
  if (agent !== undefined) {
    yield* chooseAgent(agent, caller);
  }

  const isAwaited = caller.via !== "window" && input.detach !== true;
  const folder = yield* resolveTypedPath(undefined, caller);
  const { id, ended } = yield* add({ agent, environment: caller.environment, folder, isAwaited });
  if (input.detach !== true) {
    yield* Effect.ignore(showConversation({ state: "on" }));
  }
  if (!isAwaited) {
    return { reply: "", turn: id };
  }

  const { reply, error } = yield* Effect.onInterrupt(ended, () => orchestrator.stop(id));
  if (error !== null) {
    const kind = error.kind === "RunTimedOut" ? "timeout" : "failed";
    return yield* new CommandError({ kind, message: error.message });
  }
  if (reply === null) {
    return yield* failed("The turn was stopped. `ember orchestrator retry` takes it again.");
  }
  return { reply, turn: id };
});

export const orchestratorHandlers: Handlers<
  AgentCatalog | Home | Orchestrator | Path.Path | Sessions | Windows
> = {
  orch: Effect.fnUntraced(function* (input, caller) {
    const words = input.text ?? [];
    if (words.length === 0) {
      yield* showConversation({});
      return { reply: "", turn: null };
    }

    const text = words.join(" ").replace(/\r\n?/g, "\n").trim();
    if (text === "") {
      return yield* badUsage('Say what the orchestrator should do, as in: ember orch "Who needs me?"');
    }
    const orchestrator = yield* Orchestrator;
    return yield* takeTurn(input, caller, (options) => orchestrator.say(text, options));
  }),

  "orchestrator retry": (input, caller) => Orchestrator.use(({ retry }) => takeTurn(input, caller, retry)),
  "orchestrator continue": (input, caller) =>
    Orchestrator.use(({ resume }) => takeTurn(input, caller, resume)),
  "orchestrator stop": () => Orchestrator.use(({ stop }) => Effect.map(stop(), (turn) => ({ turn }))),
  "orchestrator clear": () => Orchestrator.use(({ clear }) => Effect.as(clear, {})),
  "orchestrator log": () =>
    Orchestrator.use(({ conversation }) => Effect.map(conversation, ({ turns }) => turns)),
};
