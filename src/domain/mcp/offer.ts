/** What the server tells a model before any call. */

import { paragraphs } from "../text/paragraphs.ts";
import type { Tool } from "./tool.ts";
import { ORCHESTRATOR_TOOLS } from "./toolNames.ts";

const INTRODUCTION =
  "You are running in Ember, a terminal with a panel beside it that you can draw on. The user runs many agents at once, and has only a glance for each.";

const AS_SUB_AGENT =
  "Another agent started you. The last message of your turn is all that it gets, so make that a full report.";

const AS_ORCHESTRATOR = "These tools run the user's coding agents, each in its own session.";

const OUTSIDE =
  "This agent was not started in an Ember session, so Ember's tools cannot work. Do not use them unless asked.";

export interface Offer {
  readonly instructions: string;
  readonly tools: ReadonlyArray<Pick<Tool, "name" | "description" | "annotations" | "inputSchema">>;
}

export type Role = "agent" | "subAgent" | "orchestrator";

export interface Audience {
  readonly isInSession: boolean;
  /** It decides what is offered. What is allowed is the host's to decide. */
  readonly role?: Role;
  /** Its CLI does not show a server's instructions to the model. */
  readonly guideInTools: boolean;
}

export function toolsFor(tools: ReadonlyArray<Tool>, role: Role | undefined): ReadonlyArray<Tool> {
  if (role === "orchestrator") {
    return tools.filter(({ name }) => ORCHESTRATOR_TOOLS.some((wanted) => wanted === name));
  }
  return tools.filter(({ notForSubAgents }) => role !== "subAgent" || !notForSubAgents);
}

/** Each tool's guidance goes to one place, so that no model pays for it twice. The orchestrator has its own. */
export function offerFor(all: ReadonlyArray<Tool>, { isInSession, role, guideInTools }: Audience): Offer {
  const tools = toolsFor(all, role);
  const guide = guideInTools ? [] : tools.flatMap(({ guidance }) => guidance ?? []);
  const opening = role === "subAgent" ? [INTRODUCTION, AS_SUB_AGENT] : [INTRODUCTION];
  const instructions = role === "orchestrator" ? AS_ORCHESTRATOR : [...opening, ...guide].join("\n\n");

  function describe({ description, guidance }: Tool): string {
    if (!guideInTools || role === "orchestrator") {
      return description;
    }
    return paragraphs(description, isInSession ? guidance : OUTSIDE);
  }

  return {
    instructions: isInSession ? instructions : OUTSIDE,
    tools: tools.map((tool) => ({
      name: tool.name,
      description: describe(tool),
      annotations: tool.annotations,
      inputSchema: tool.inputSchema,
    })),
  };
}
