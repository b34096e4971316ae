import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Sections } from "../../src/domain/commands/sections.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { projectRoot } from "../build/paths.ts";
import { sectionedTables } from "./sections.ts";

const SECTIONS: Sections = {
  "Sessions and terminals": ["panes", "readLines", "closedSessions", "recordingBytes"],
  "The host and its settings": ["requestBytes", "linkMinutes", "idleHostMinutes"],
  "Briefs, jobs and runs": ["briefBytes", "promptBytes", "queuedRuns"],
  "Agents and the orchestrator": ["activityEntries", "spawns"],
  Chats: ["chats"],
  "The panel": ["newFilesInDiff"],
  "Notes and todo": ["todoCharacters", "noteBytes"],
  "Projects, workspaces and the board": ["projects", "backlogIssues"],
  "Checkpoints and review": ["checkpoints"],
  Maps: ["maps"],
  "PRDs and the loop": ["parallelPrds", "prds"],
  "Voice, machines and devices": ["dictationSeconds"],
};

const TIME_UNIT = /(Milliseconds|Seconds|Minutes|Hours|Days)$/;

function describe(name: string, value: number): string {
  if (name.endsWith("Bytes")) {
    return describeBytes(value);
  }
  const unit = TIME_UNIT.exec(name)?.[1]?.toLowerCase();
  return [value.toLocaleString("en"), unit].filter(Boolean).join(" ");
}

/** Each limit is described by the one-line comment above it. */
export function limitsTable(): string {
  const source = readFileSync(join(projectRoot, "src", "domain", "limits.ts"), "utf8");
  const rows = Object.entries(limits).map(([name, value]) => {
    const comment = new RegExp(`/\\*\\* (.+) \\*/\\r?\\n +${name}:`).exec(source)?.[1];
    if (comment === undefined) {
      throw new Error(
        `Put a one-line comment above "${name}" in src/domain/limits.ts. It is that limit's doc.`,
      );
    }
    return { name, cells: [describe(name, value), comment] };
  });
  return sectionedTables("###", SECTIONS, ["Limit", "Of what"], rows);
}
