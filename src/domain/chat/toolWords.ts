import { toReason } from "../status/reasons.ts";
import { lastName } from "../text/lastName.ts";
import type { ToolCall, ToolKind } from "./tool.ts";

const VERBS: Readonly<Record<ToolKind, readonly [doing: string, asking: string]>> = {
  command: ["Running", "Run"],
  edit: ["Editing", "Edit"],
  read: ["Reading", "Read"],
  search: ["Searching for", "Search for"],
  fetch: ["Fetching", "Fetch"],
  subagent: ["Delegating", "Delegate"],
  other: ["Using", "Use"],
};

function describe({ name, kind, subject }: ToolCall, form: 0 | 1): string {
  if (kind === "other" || subject === "") {
    return toReason(`${VERBS.other[form]} ${name}`);
  }
  return toReason(`${VERBS[kind][form]} ${kind === "edit" || kind === "read" ? lastName(subject) : subject}`);
}

/** "Running npm test". */
export function doingWords(tool: ToolCall): string {
  return describe(tool, 0);
}

/** "Run npm test?" */
export function askingWords(tool: ToolCall): string {
  return `${describe(tool, 1)}?`;
}
