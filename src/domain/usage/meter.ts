/** How Ember learns what one CLI uses and does. Each agent's is in `src/agents/<id>/meter.ts`. */

import type { FileSearch, Place } from "../attach/attach.ts";
import type { PlanWindow, Tokens } from "./usage.ts";

/** Paths are absolute. A count of lines is null where the CLI's record does not allow one. */
export type Action =
  | { readonly kind: "read"; readonly path: string }
  | {
      readonly kind: "edit";
      readonly path: string;
      readonly linesAdded: number | null;
      readonly linesRemoved: number | null;
    }
  | { readonly kind: "command"; readonly command: string }
  | { readonly kind: "spawn"; readonly description: string };

export type Finding =
  /** One request to a model. A later one with the same id replaces it. */
  | { readonly kind: "bill"; readonly id: string; readonly tokens: Tokens; readonly costUsd: number | null }
  /** For a CLI that gives no cost for a request: what it has spent since it last said so. */
  | { readonly kind: "spent"; readonly costUsd: number }
  | { readonly kind: "model"; readonly id: string; readonly name?: string | null | undefined }
  /** What it leaves out stays as it was. */
  | {
      readonly kind: "context";
      readonly usedTokens?: number | null | undefined;
      readonly sizeTokens?: number | null | undefined;
    }
  | { readonly kind: "windows"; readonly windows: ReadonlyArray<Omit<PlanWindow, "agent" | "reportedAt">> }
  | { readonly kind: "said"; readonly text: string }
  | { readonly kind: "toolStarted"; readonly call: string; readonly summary: string }
  | { readonly kind: "toolEnded"; readonly call: string }
  /** Something that really happened: a refused or failed edit is none. The same id is the same action. */
  | { readonly kind: "action"; readonly id: string; readonly action: Action }
  /** A sub-agent, whose transcript `locate` finds by this id. */
  | { readonly kind: "subagent"; readonly conversation: string };

/** What one record tells. */
export interface Reading {
  /** When it was written, in epoch milliseconds. Null if it does not say. */
  readonly at: number | null;
  /** A sub-agent's bills and actions count. Its model, context and words are not the session's. */
  readonly isSubagents?: boolean;
  readonly findings: ReadonlyArray<Finding>;
}

/** Takes one file's records in order, and remembers little. Null for a record that tells nothing. */
export type RecordReader = (record: unknown) => Reading | null;

interface TranscriptMeter {
  /** `cwd` is for relative paths, where the records name no folder. */
  reader(cwd: string): RecordReader;
  /** Where the sub-agents of the conversation in `file` keep theirs, for a CLI that does not name them. */
  subagents?(file: string, conversation: string): FileSearch;
}

export type HookMeter = (event: string, payload: unknown) => Reading | null;

export interface Meter {
  /** Reads the file that `Attach.transcript` locates. */
  readonly transcript?: TranscriptMeter;
  /** Makes the reader of one launch's hooks, plugin events and status lines. */
  hooks?(place: Place): HookMeter;
}
