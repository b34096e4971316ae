/** What "allow for this session" covers. */
import { relative, resolve } from "node:path";
import { limits } from "../limits.ts";
import { isInside } from "../workspace/workspace.ts";
import type { Approval } from "./entry.ts";
import type { ToolCall } from "./tool.ts";

export interface Leave {
  readonly covers: NonNullable<Approval["covers"]>;
  /** Calls with the same key are covered by the same answer. */
  readonly key: string;
}

/** Hidden files and folders hold hooks and the agents' own permissions, so each edit there is asked. */
function isPlainFileIn(folder: string, path: string): boolean {
  const file = resolve(folder, path);
  return isInside(file, folder) && !/(?:^|[\\/])\./.test(relative(folder, file));
}

/** Null for a call that can only be allowed once. */
export function leaveFor({ name, kind, subject, edits = [] }: ToolCall, folder: string): Leave | null {
  if (kind === "command") {
    const isWhole = subject !== "" && subject.length < limits.chatInputCharacters;
    return isWhole ? { covers: "command", key: `command ${subject}` } : null;
  }
  if (kind === "edit") {
    const paths = edits.length > 0 ? edits.map(({ path }) => path) : [subject];
    const areInside = paths.every((path) => path !== "" && isPlainFileIn(folder, path));
    return areInside ? { covers: "edits", key: "edits" } : null;
  }
  return { covers: "tool", key: `${kind} ${name}` };
}
