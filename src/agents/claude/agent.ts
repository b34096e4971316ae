import type { Agent } from "../../domain/agent/agent.ts";
import { status } from "./status.ts";

export const claude: Agent = {
  id: "claude",
  name: "Claude Code",
  programs: ["claude"],
  verified: true,
  status,
};
