/** How the commands for sessions and jobs are put to a model. Every attached agent pays for these words. */

import { ACTS, READS } from "./hints.ts";
import type { ToolSpec } from "./tool.ts";

/** Ember's gate asks the user where that is due, so a CLI's own prompt would be a second one. */
const DELEGATING = { harmless: true, notForSubAgents: true };

const SESSION = "An id or a unique name";

export const listSessionsTool: ToolSpec = {
  ...DELEGATING,
  name: "list_sessions",
  description: "List the user's terminal sessions, each with its id, agent, folder and state.",
  annotations: { ...READS, title: "List sessions" },
  givesJson: true,
};

export const listProjectsTool: ToolSpec = {
  ...DELEGATING,
  name: "list_projects",
  description: "List the project folders that Ember knows, the most recent first.",
  annotations: { ...READS, title: "List projects" },
};

export const startSessionTool: ToolSpec = {
  ...DELEGATING,
  name: "start_session",
  description:
    "Start a coding agent in a new session that the user can watch. Returns once it is up, or is stopped by a dialog. With a brief, you get a job, whose report is the agent's last message.",
  guidance:
    "Use start_session when the user asks for a sub-agent, another CLI or parallel work. It sees nothing of this conversation and cannot delegate. Start them all, then call wait_for_work. Close each when you are done with it.",
  annotations: { ...ACTS, title: "Start an agent" },
};

export const sendWorkTool: ToolSpec = {
  ...DELEGATING,
  name: "send_work",
  description:
    "Give a task to the agent in a session. It goes in once the prompt is free. Returns a job id at once, for wait_for_work.",
  annotations: { ...ACTS, title: "Send work to a session" },
  requires: { session: SESSION, brief: "The task, with all that the agent needs to know" },
  without: ["wait", "timeout"],
};

export const askSessionTool: ToolSpec = {
  ...DELEGATING,
  name: "ask_session",
  description: "Ask the agent in a session a question, and wait for its reply.",
  annotations: { ...ACTS, title: "Ask a session" },
};

export const checkWorkTool: ToolSpec = {
  ...DELEGATING,
  name: "check_work",
  description: "Get jobs' states and reports without waiting. Do not poll with it: use wait_for_work.",
  annotations: { ...READS, title: "Check on jobs" },
  without: ["all"],
};

export const waitForWorkTool: ToolSpec = {
  ...DELEGATING,
  name: "wait_for_work",
  description:
    "Wait for jobs, and get their reports. Returns early if one asks a question. Jobs go on past a timeout.",
  annotations: { ...READS, title: "Wait for jobs" },
};

export const answerQuestionTool: ToolSpec = {
  ...DELEGATING,
  name: "answer_question",
  description: "Answer a choice that a job has stopped on. Permission prompts are the user's alone.",
  annotations: { ...ACTS, title: "Answer an agent's question" },
  requires: { question: "Its id, from the job's result", option: "An option's number or label" },
};

export const showSessionTool: ToolSpec = {
  ...DELEGATING,
  name: "show_session",
  description: "Switch the user's window to a session. It takes their keyboard, so only when they ask.",
  annotations: { ...ACTS, title: "Show a session", idempotentHint: true },
  requires: { session: SESSION },
};

export const closeSessionTool: ToolSpec = {
  ...DELEGATING,
  name: "close_session",
  description: "Close a session and end its processes. The user is asked first, unless you started it.",
  annotations: { ...ACTS, title: "Close a session", destructiveHint: true },
  requires: { session: SESSION },
};

export const runCommandTool: ToolSpec = {
  ...DELEGATING,
  name: "run_command",
  description:
    "Run a command in a new terminal that the user can watch and type into, and get its output and exit code. For servers, long runs and prompts; otherwise use your own shell. One that outlasts the timeout goes on as a job.",
  annotations: { ...ACTS, title: "Run a command in a terminal", destructiveHint: true, openWorldHint: true },
  preset: { wait: true },
};
