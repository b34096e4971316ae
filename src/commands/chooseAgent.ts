import * as Effect from "effect/Effect";
import { AgentCatalog } from "../../services/AgentCatalog.ts";
import { badUsage } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";

/**
 * The agent that the caller named, else `usual`, else the default. Only a wrong name of the caller's own
 * is bad usage.
 */
export function chooseAgent(named: string | undefined, { environment }: Caller, usual?: string) {
  return AgentCatalog.use((catalog) => catalog.choose(named ?? usual, environment)).pipe(
    Effect.mapError((error) => (named === undefined ? error : badUsage(error.message))),
  );
}
