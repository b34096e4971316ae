import type { Agent } from "../../domain/agent/agent.ts";
import { status } from "./status.ts";

export const cursor: Agent = {
  id: "cursor",
  name: "Cursor Agent",
  programs: ["cursor-agent", "agent"],
  verified: false,
  status,
};
