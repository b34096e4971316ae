import type { Agent } from "../../domain/agent/agent.ts";
import { status } from "./status.ts";

export const copilot: Agent = {
  id: "copilot",
  name: "Copilot",
  programs: ["copilot"],
  verified: true,
  status,
};
