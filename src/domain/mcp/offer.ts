/** What the server tells a model before any call. */

import type { Tool } from "./tool.ts";

const INTRODUCTION =
  "You are running in Ember, a terminal with a panel beside it that you can draw on. The user runs many agents at once, and has only a glance for each.";

const OUTSIDE =
  "This agent was not started in an Ember session, so Ember's tools cannot work. Do not use them unless asked.";

export interface Offer {
  readonly instructions: string;
  readonly tools: ReadonlyArray<Pick<Tool, "name" | "description" | "annotations" | "inputSchema">>;
}

export interface Audience {
  readonly isInSession: boolean;
  /** Its CLI does not show a server's instructions to the model. */
  readonly guideInTools: boolean;
}

/** Each tool's guidance goes to one place, so that no model pays for it twice. */
export function offerFor(tools: ReadonlyArray<Tool>, { isInSession, guideInTools }: Audience): Offer {
  const guide = guideInTools ? [] : tools.flatMap(({ guidance }) => guidance ?? []);

  function describe({ description, guidance }: Tool): string {
    if (!guideInTools) {
      return description;
    }
    return [description, isInSession ? guidance : OUTSIDE].filter(Boolean).join("\n\n");
  }

  return {
    instructions: isInSession ? [INTRODUCTION, ...guide].join("\n\n") : OUTSIDE,
    tools: tools.map((tool) => ({
      name: tool.name,
      description: describe(tool),
      annotations: tool.annotations,
      inputSchema: tool.inputSchema,
    })),
  };
}
