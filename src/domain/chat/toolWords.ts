import { toReason } from "../status/reasons.ts";
import { lastName } from "../text/lastName.ts";
import type { ToolCall, ToolKind } from "./tool.ts";

/** Each is written out whole, so that it can be translated. */
const WORDINGS: Readonly<Record<ToolKind, (subject: string) => readonly [doing: string, asking: string]>> = {
  command: (subject) => [`Running ${subject}`, `Run ${subject}?`],
  edit: (subject) => [`Editing ${subject}`, `Edit ${subject}?`],
  read: (subject) => [`Reading ${subject}`, `Read ${subject}?`],
  search: (subject) => [`Searching for ${subject}`, `Search for ${subject}?`],
  fetch: (subject) => [`Fetching ${subject}`, `Fetch ${subject}?`],
  subagent: (subject) => [`Delegating ${subject}`, `Delegate ${subject}?`],
  other: (subject) => [`Using ${subject}`, `Use ${subject}?`],
};

function wordings({ name, kind, subject }: ToolCall) {
  if (kind === "other" || subject === "") {
    return WORDINGS.other(toReason(name));
  }
  return WORDINGS[kind](toReason(kind === "edit" || kind === "read" ? lastName(subject) : subject));
}

/** "Running npm test". */
export function doingWords(tool: ToolCall): string {
  return toReason(wordings(tool)[0]);
}

/** "Run npm test?" */
export function askingWords(tool: ToolCall): string {
  return wordings(tool)[1];
}
