import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { AgentCatalog } from "../../services/AgentCatalog.ts";
import { Sessions } from "../../services/Sessions.ts";
import { Terminals } from "../../services/Terminals.ts";
import { Windows } from "../../services/Windows.ts";
import { installCommand } from "../domain/agent/setup.ts";
import { longestWaiting } from "../domain/attention/notification.ts";
import type { Handlers } from "./handlers.ts";

/** Text that is typed before the prompt is up shows twice. After this long, it is typed anyway. */
const PROMPT_TIMEOUT = "5 seconds";

export const attentionHandlers: Handlers<AgentCatalog | Sessions | Terminals | Windows> = {
  attend: Effect.fnUntraced(function* (_input, caller) {
    const cards = (yield* (yield* Sessions).list).map((session) => session.card());
    const card = longestWaiting(cards, caller.session);
    if (card !== undefined) {
      yield* (yield* Windows).show(card.id);
    }
    return { id: card?.id ?? null };
  }),

  "welcome done": Effect.fnUntraced(function* (_input, caller) {
    const windows = yield* Windows;
    yield* windows.finishWelcome;
    if (caller.via !== "window") {
      yield* Effect.ignore(windows.tell({ kind: "run", command: "welcome done", input: {} }));
    }
    return {};
  }),

  "agents install": Effect.fnUntraced(function* (input, caller) {
    const agent = yield* (yield* AgentCatalog).choose(input.agent);
    const command = installCommand(agent.setup, process.platform);
    const terminals = yield* Terminals;
    const program = { kind: "shell", profile: "" } as const;
    const { id, driver, updates } = yield* terminals.create({
      program,
      name: `Install ${agent.name}`,
      caller,
    });
    yield* (yield* Windows).show(id);

    yield* updates.pipe(
      Stream.filterEffect(() => Effect.map(driver.read(), (screen) => screen !== "")),
      Stream.runHead,
      Effect.timeoutOption(PROMPT_TIMEOUT),
    );
    (yield* terminals.find(id)).activePane().type(command);
    return { id, command };
  }),
};
