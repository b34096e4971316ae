import type { Agent } from "../domain/agent/agent.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { claude } from "./claude/agent.ts";
import { codex } from "./codex/agent.ts";
import { copilot } from "./copilot/agent.ts";
import { cursor } from "./cursor/agent.ts";
import { gemini } from "./gemini/agent.ts";
import { opencode } from "./opencode/agent.ts";
import { pi } from "./pi/agent.ts";

/** Every agent, in the order they are listed to people. */
export const agents: ReadonlyArray<Agent> = [claude, codex, gemini, opencode, copilot, pi, cursor];

export function findAgent(id: string): Agent | undefined {
  return agents.find((agent) => agent.id === id);
}

/** What to say when `findAgent` finds none. */
export function noSuchAgent(id: string): string {
  const known = agents.map((agent) => agent.id).join(", ");
  return `There is no agent "${oneLine(id, 40)}". Use one of: ${known}.`;
}
