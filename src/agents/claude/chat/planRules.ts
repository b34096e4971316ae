/** Which of Claude Code's tool calls may run in plan mode. Whatever is not named here is refused. */
import { dirname, extname, isAbsolute, join, resolve } from "node:path";
import * as Schema from "effect/Schema";
import type { Place } from "../../../domain/attach/attach.ts";
import type { ChatStart } from "../../../domain/chat/runtime.ts";
import { REFUSED_WHILE_PLANNING } from "../../../domain/chat/wording.ts";
import { maybeText, shape } from "../../../domain/json/shape.ts";
import { SERVER_NAME } from "../../../domain/mcp/tool.ts";
import { configFolder } from "../folder.ts";
import { READING_TOOLS } from "../planning.ts";

/** These change only the conversation. `Skill` is not among them, since a skill can bring hooks. */
const TALKING_TOOLS = [
  "ExitPlanMode",
  "TaskCreate",
  "TaskGet",
  "TaskList",
  "TaskOutput",
  "TaskUpdate",
  "TodoWrite",
];

/** The user's own kinds can have hooks, or a worktree, in their definitions. */
const BUILT_IN_AGENTS = ["claude", "Explore", "general-purpose", "Plan"];

const HINT = "Look around with Read, Glob and Grep, and propose the plan with ExitPlanMode.";

const AGENT_HINT = "Start an Explore, Plan or general-purpose agent, with no name, team or isolation.";

const fileInput = shape({ file_path: Schema.String });

const agentInput = shape({
  subagent_type: maybeText,
  isolation: maybeText,
  name: maybeText,
  team_name: maybeText,
});

/** Claude Code drafts a plan in a file of its own, beside its transcripts. */
export function draftsPlan(tool: string, input: unknown, place: Place): boolean {
  const path = fileInput(input)?.file_path;
  if ((tool !== "Write" && tool !== "Edit") || path === undefined || !isAbsolute(path)) {
    return false;
  }
  const folder = resolve(place.cwd, join(configFolder(place), "plans"));
  return extname(path) === ".md" && dirname(path) === folder;
}

/** The dispatcher judges each of these itself. A server named `ember__x` is another. */
export function isEmbersTool(tool: string, { withServer }: Pick<ChatStart, "withServer">): boolean {
  const [kind, server, ...rest] = tool.split("__");
  return withServer && kind === "mcp" && server === SERVER_NAME && rest.length === 1;
}

/** One that runs in this process and folder, whose calls come here too. */
function isHeldAgent(input: unknown): boolean {
  const agent = agentInput(input);
  if (!agent || agent.isolation || agent.name || agent.team_name) {
    return false;
  }
  return BUILT_IN_AGENTS.includes(agent.subagent_type ?? "general-purpose");
}

/** What to tell the model, or null for a call that may run. */
export function refusalInPlanMode(tool: string, input: unknown, start: ChatStart): string | null {
  if (tool === "Agent" || tool === "Task") {
    return isHeldAgent(input) ? null : `${REFUSED_WHILE_PLANNING} ${AGENT_HINT}`;
  }
  const mayRun =
    READING_TOOLS.includes(tool) ||
    TALKING_TOOLS.includes(tool) ||
    isEmbersTool(tool, start) ||
    draftsPlan(tool, input, start);
  return mayRun ? null : `${REFUSED_WHILE_PLANNING} ${HINT}`;
}
