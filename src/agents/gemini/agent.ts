import type { Agent } from "../../domain/agent/agent.ts";
import { status } from "./status.ts";

export const gemini: Agent = {
  id: "gemini",
  name: "Gemini",
  programs: ["gemini"],
  verified: true,
  status,
};
