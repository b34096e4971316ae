import type { Agent } from "../../domain/agent/agent.ts";
import { status } from "./status.ts";

export const pi: Agent = {
  id: "pi",
  name: "Pi",
  programs: ["pi"],
  verified: true,
  status,
};
