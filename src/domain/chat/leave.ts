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
function isPlainFileIn(folder: string, file: string): boolean {
  return isInside(file, folder) && !/(?:^|[\\/])\./.test(relative(folder, file));
}

/** Null for a call that can only be allowed once. `real` follows a path's links, or gives null for a broken one. */
export function leaveFor(
  { name, kind, subject, edits = [] }: ToolCall,
  folder: string,
  real: (path: string) => string | null,
): Leave | null {
  if (kind === "command") {
    const isWhole = subject !== "" && subject.length < limits.chatInputCharacters;
    return isWhole ? { covers: "command", key: `command ${subject}` } : null;
  }
  if (kind === "edit") {
    const paths = edits.length > 0 ? edits.map(({ path }) => path) : [subject];
    const files = paths.map((path) => (path === "" ? null : real(resolve(folder, path))));
    const areInside = files.every((file) => file !== null && isPlainFileIn(real(folder) ?? folder, file));
    return areInside ? { covers: "edits", key: "edits" } : null;
  }
  return { covers: "tool", key: `${kind} ${name}` };
}
