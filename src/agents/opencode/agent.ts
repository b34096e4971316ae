import type { Agent } from "../../domain/agent/agent.ts";
import { status } from "./status.ts";

export const opencode: Agent = {
  id: "opencode",
  name: "OpenCode",
  programs: ["opencode"],
  verified: true,
  status,
};
