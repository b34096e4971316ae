import { resolve } from "node:path";
import type { Action, Finding } from "../usage/meter.ts";
import type { Entry, ToolEntry } from "./entry.ts";
import { doingWords } from "./toolWords.ts";

/** What a call that has ended really did, for usage, the activity log and the map. */
function actionsOf({ tool, status, approval }: ToolEntry, folder: string): ReadonlyArray<Action> {
  const { kind, subject, edits = [] } = tool;
  if (status === "refused" || approval?.status === "withdrawn") {
    return [];
  }
  if (kind === "command") {
    return [{ kind, command: subject }];
  }
  if (status !== "done") {
    return [];
  }
  if (kind === "subagent") {
    return [{ kind: "spawn", description: subject }];
  }
  if (kind === "edit") {
    const uncounted = subject === "" ? [] : [{ path: subject, linesAdded: null, linesRemoved: null }];
    return (edits.length > 0 ? edits : uncounted).map(({ path, linesAdded, linesRemoved }) => {
      return { kind, path: resolve(folder, path), linesAdded, linesRemoved };
    });
  }
  return kind === "read" && subject !== "" ? [{ kind, path: resolve(folder, subject) }] : [];
}

/** What an entry tells a meter, as a transcript's record would. */
export function findingsOf(entry: Entry, chat: string, folder: string): ReadonlyArray<Finding> {
  if (entry.kind === "text" && !entry.isStreaming) {
    return [{ kind: "said", text: entry.text }];
  }
  if (entry.kind !== "tool") {
    return [];
  }

  const call = `${chat} ${entry.id}`;
  if (entry.status === "running") {
    return entry.output === "" ? [{ kind: "toolStarted", call, summary: doingWords(entry.tool) }] : [];
  }
  const actions = actionsOf(entry, folder).map(
    (action, index): Finding => ({ kind: "action", id: `${call} ${index}`, action }),
  );
  return [{ kind: "toolEnded", call }, ...actions];
}
