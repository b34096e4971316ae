import { AgentCatalog } from "../../services/AgentCatalog.ts";
import { personsEnvironment } from "../domain/commands/caller.ts";
import type { Handlers } from "./handlers.ts";

export const agentsHandlers: Handlers<AgentCatalog> = {
  // Listing runs each CLI.
  agents: (_input, caller) => AgentCatalog.use((catalog) => catalog.list(personsEnvironment(caller))),
};
