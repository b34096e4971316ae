import type { PlanningAttach } from "../../domain/attach/attach.ts";

/** The built-in tools that change nothing, and start nothing that could. */
export const READING_TOOLS: ReadonlyArray<string> = [
  "AskUserQuestion",
  "Glob",
  "Grep",
  "Read",
  "ToolSearch",
  "WebFetch",
  "WebSearch",
];

const GUIDANCE =
  "You are helping with a plan that the user has not approved yet, so you have no tools that write or run " +
  "anything. Look around, and put what you find or would change in your reply.";

const ONLY_READING = `--tools=${READING_TOOLS.join(",")}`;

/** Whether these arguments are plan mode's, which shut out every server but Ember's. */
export function isHeldToPlanning(args: ReadonlyArray<string>): boolean {
  return args.includes(ONLY_READING);
}

/** A permission mode yields to the user's allow rules, and to a key press. A tool that is not there cannot. */
export const planning: PlanningAttach = {
  additions: () => ({
    args: [ONLY_READING, "--strict-mcp-config", `--append-system-prompt=${GUIDANCE}`],
  }),
};
