import * as Effect from "effect/Effect";
import { AgentCatalog } from "../../services/AgentCatalog.ts";
import { Config } from "../../services/Config.ts";
import { agents } from "../agents/list.ts";
import { knownValues } from "../domain/commands/vocabulary.ts";
import type { Handlers } from "./handlers.ts";

export const vocabularyHandlers: Handlers<Config> = {
  "complete values": Effect.fnUntraced(function* ({ kind }) {
    return knownValues(kind, yield* (yield* Config).settings, agents);
  }),
};

export const installedAgentHandlers: Handlers<AgentCatalog> = {
  "agents installed": Effect.fnUntraced(function* () {
    const catalog = yield* AgentCatalog;
    const installed = yield* Effect.filter(agents, (agent) => Effect.map(catalog.locate(agent), Boolean));
    return installed.map(({ id, name }) => ({ id, name }));
  }),
};
