import type { Agent } from "../../domain/agent/agent.ts";
import { status } from "./status.ts";

export const codex: Agent = {
  id: "codex",
  name: "Codex",
  programs: ["codex"],
  verified: true,
  status,
};
