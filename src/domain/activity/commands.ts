import * as Schema from "effect/Schema";
import { optionalText, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { localTimestamp } from "../time/dateAndTime.ts";
import { ActivityEntry, ActivityKind } from "./entry.ts";

export const USUAL_ENTRIES = 50;

function describe(entry: ActivityEntry): string {
  switch (entry.kind) {
    case "edit":
      return `${entry.path} +${entry.added ?? "?"} -${entry.removed ?? "?"}`;
    case "read":
      return entry.path;
    case "command":
      return entry.command;
    case "spawn":
      return entry.summary;
    case "turn":
      return `${entry.outcome}: ${entry.summary}`;
    case "call":
      return `${entry.command} ${entry.outcome}: ${entry.summary}`;
  }
}

function presentEntries(entries: ReadonlyArray<ActivityEntry>): string {
  if (entries.length === 0) {
    return "No activity. What agents edit, run and ask of Ember is listed here.";
  }

  const rows = entries.map((entry) => [
    localTimestamp(entry.time).slice("YYYY-".length),
    oneLine(entry.sessionName ?? entry.session ?? "orchestrator", 24),
    entry.kind,
    oneLine(describe(entry), 200),
  ]);
  return formatTable([["TIME", "SESSION", "KIND", "WHAT"], ...rows]);
}

export const activityCommands = [
  defineCommand({
    name: "activity",
    help: "List what agents have edited, read, run and asked of Ember, the latest last",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({
      session: optionalText("Only this session's: an id, a position or a unique name"),
      kind: Schema.optionalKey(ActivityKind.annotate({ description: "Only entries of this kind" })),
      limit: Schema.optionalKey(
        wholeNumber(`The latest so many; ${USUAL_ENTRIES} by default`, 1, limits.activityEntries),
      ),
    }),
    positionals: ["session"],
    output: Schema.Array(ActivityEntry),
    present: presentEntries,
  }),
] as const;
