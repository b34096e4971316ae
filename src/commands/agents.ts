import { AgentCatalog } from "../../services/AgentCatalog.ts";
import type { Handlers } from "./handlers.ts";

export const agentsHandlers: Handlers<AgentCatalog> = {
  // Listing runs each CLI. An agent's own PATH would let it choose what the host runs outside its sandbox.
  agents: (_input, caller) =>
    AgentCatalog.use((catalog) => catalog.list(caller.rights === "person" ? caller.environment : undefined)),
};
