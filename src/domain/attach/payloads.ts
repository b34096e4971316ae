/** What the readers of every agent's hooks and transcripts have in common. */

import * as Schema from "effect/Schema";
import { maybeText, shape } from "../json/shape.ts";
import type { AgentEvent } from "../status/agentEvent.ts";
import type { TranscriptEntry } from "./attach.ts";

export function finished(reply: string | null | undefined, background = false): AgentEvent {
  return { type: "turnFinished", reply: reply?.trim() || null, background };
}

const timed = shape({ timestamp: Schema.String });

/** A transcript reader for records that stand alone, each with its `timestamp`. */
export function eachRecord(
  read: (record: unknown) => AgentEvent | null,
): (records: ReadonlyArray<unknown>) => ReadonlyArray<TranscriptEntry> {
  return (records) =>
    records.flatMap((record) => {
      const event = read(record);
      return event ? [{ at: Date.parse(timed(record)?.timestamp ?? ""), event }] : [];
    });
}

const toolInput = shape({
  command: maybeText,
  file_path: maybeText,
  filePath: maybeText,
  path: maybeText,
  pattern: maybeText,
  url: maybeText,
  description: maybeText,
});

const WORDINGS: ReadonlyArray<readonly [RegExp, (subject: string) => string]> = [
  [/^(bash|shell|powershell|run_shell_command)$/i, (subject) => `Running ${subject}`],
  [/^(write(_file)?|create)$/i, (subject) => `Writing ${subject}`],
  [/^((multi|notebook)?edit|replace)$/i, (subject) => `Editing ${subject}`],
  [/^(read(_file)?|view)$/i, (subject) => `Reading ${subject}`],
  [/^(grep(_search)?|glob|find)$/i, (subject) => `Searching for ${subject}`],
  [/^web_?fetch$/i, (subject) => `Fetching ${subject}`],
];

/** A tool call in a few words, for a card: "Writing out.txt". */
export function describeTool(name: string, input: unknown): string {
  const fields = toolInput(input) ?? {};
  const file = (fields.file_path ?? fields.filePath ?? fields.path)?.split(/[\\/]/).at(-1);
  const subject = (fields.command ?? fields.pattern ?? fields.url ?? file)?.slice(0, 200);
  const wording = WORDINGS.find(([names]) => names.test(name))?.[1];
  return wording && subject ? wording(subject) : (fields.description ?? `Using ${name}`);
}
