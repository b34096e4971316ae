import { resolve } from "node:path";
import type { Action } from "../usage/meter.ts";
import type { ToolEntry } from "./entry.ts";

/** What a call that has ended really did, for usage, the activity log and the map. */
export function actionsOf({ tool, status }: ToolEntry, folder: string): ReadonlyArray<Action> {
  const { kind, subject, edits = [] } = tool;
  if (kind === "command") {
    return [{ kind, command: subject }];
  }
  if (status !== "done") {
    return [];
  }
  if (kind === "edit") {
    const uncounted = subject === "" ? [] : [{ path: subject, linesAdded: null, linesRemoved: null }];
    return (edits.length > 0 ? edits : uncounted).map(({ path, linesAdded, linesRemoved }) => {
      return { kind, path: resolve(folder, path), linesAdded, linesRemoved };
    });
  }
  return kind === "read" && subject !== "" ? [{ kind, path: resolve(folder, subject) }] : [];
}
