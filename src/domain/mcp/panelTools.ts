/** How the panel's commands are put to a model. */

import { ACTS } from "./hints.ts";
import type { ToolSpec } from "./tool.ts";

/** An agent has only its own session's panel. */
const OWN_PANEL = { harmless: true, without: ["session"] };

export const showPanelTool: ToolSpec = {
  ...OWN_PANEL,
  name: "show_panel",
  description:
    "Draw on the panel beside the user's terminal: Markdown with tables and code, a Mermaid diagram, a code listing, a diff, or a whole HTML page. Use it unasked whenever a chart, table, diagram or mock-up says it faster than text.",
  guidance: [
    "Call show_panel without being asked whenever the answer has a shape. Choose the form by the content:",
    "- Numbers want a chart: html with inline SVG, or a Mermaid xychart or pie.",
    "- Options or a comparison want a Markdown table.",
    "- A process, a plan or a request's path wants a Mermaid flowchart or sequence diagram.",
    "- A refactoring wants its old and new structure, one above the other. A small change wants a diff.",
    "- UI wants an html mock-up, before you build it.",
    "Keep one drawing for one subject: as the work moves, send it again with the same title and replace: true. Do not repeat a drawing in words; say in a line what to notice. Keep it to what a glance can take in. A short answer, a log or plain prose stays in the terminal.",
  ].join("\n"),
  annotations: { ...ACTS, title: "Draw on the panel" },
};

export const askPanelTool: ToolSpec = {
  ...OWN_PANEL,
  name: "ask_panel",
  description:
    "Ask the user one question on the panel, with options to pick from. It returns at once, and the answer comes later as a new user message. With wait, it returns the answer.",
  guidance:
    "When a decision is the user's, call ask_panel, with a table or a diagram in detail if it helps them choose. Then end your turn, or go on with work that does not depend on the answer. Never poll for it.",
  annotations: { ...ACTS, title: "Ask on the panel" },
  without: ["session", "timeout"],
};

export const openUrlTool: ToolSpec = {
  ...OWN_PANEL,
  name: "open_url",
  description:
    "Show a website or a running dev server to the user, on the panel. You do not get its content. A site that is not on this machine loads only once the user agrees.",
  guidance: "When you have started a dev server or changed a page that it serves, show it with open_url.",
  annotations: { ...ACTS, title: "Show a website on the panel", openWorldHint: true },
};

export const clearPanelTool: ToolSpec = {
  ...OWN_PANEL,
  name: "clear_panel",
  description:
    "Empty the panel, its history included, and hide it. Open questions are withdrawn. Use it only when asked to, or when all of it has become misleading.",
  annotations: { ...ACTS, title: "Clear the panel", destructiveHint: true, idempotentHint: true },
};

export const openFileTool: ToolSpec = {
  ...OWN_PANEL,
  name: "open_file",
  description: "Show a file to the user on the panel. You do not get its content.",
  annotations: { ...ACTS, title: "Show a file on the panel" },
  without: ["session", "title", "replace"],
};

export const openDiffTool: ToolSpec = {
  ...OWN_PANEL,
  name: "open_diff",
  description: "Show the repository's changes to the user on the panel, new files included.",
  annotations: { ...ACTS, title: "Show changes on the panel" },
};
