/** How a turn takes in what its run reports. All that it keeps is bounded. */
import { limits } from "../limits.ts";
import type { RunEvent } from "../run/events.ts";
import { oneLine } from "../text/oneLine.ts";
import { startOf } from "../text/startOf.ts";
import type { Job } from "../work/job.ts";
import type { Part, ToldJob, Turn } from "./conversation.ts";

const INPUT_CHARACTERS = 400;
const EXCERPT_CHARACTERS = 1500;

export function cut(text: string, characters: number): string {
  if (text.length <= characters) {
    return text;
  }
  return `${startOf(text, characters)}… [cut]`;
}

export function outcomeOf({ status, reason, report }: Job): string {
  return [status === "failed" ? reason : "", report ?? ""].filter((text) => text !== "").join("\n\n");
}

export function toldOf(job: Job): ToldJob {
  const { id, session, sessionName, title, status } = job;
  const excerpt = cut(outcomeOf(job), EXCERPT_CHARACTERS);
  return { id, session, sessionName, title, failed: status === "failed", excerpt };
}

function describeInput(input: unknown): string {
  if (typeof input !== "object" || input === null) {
    return oneLine(String(input ?? ""), INPUT_CHARACTERS);
  }
  const fields = Object.entries(input).map(
    ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  // The short ones, such as a session's name, must not be lost behind a brief.
  return oneLine(fields.sort((left, right) => left.length - right.length).join(", "), INPUT_CHARACTERS);
}

function withText(parts: ReadonlyArray<Part>, text: string): ReadonlyArray<Part> {
  const last = parts.at(-1);
  if (last?.kind === "text") {
    return parts.with(-1, { kind: "text", text: cut(last.text + text, limits.orchestratorTextCharacters) });
  }
  return text.trim() === ""
    ? parts
    : [...parts, { kind: "text", text: cut(text, limits.orchestratorTextCharacters) }];
}

function partsAfter(parts: ReadonlyArray<Part>, event: RunEvent): ReadonlyArray<Part> {
  switch (event.kind) {
    case "text":
      return withText(parts, event.text);
    case "toolCall": {
      const name = oneLine(event.name, 100);
      const input = describeInput(event.input);
      return [...parts, { kind: "tool", id: event.id, name, input, output: null, failed: false }];
    }
    case "toolResult":
      return parts.map((part) =>
        part.kind === "tool" && part.id === event.id && part.output === null
          ? { ...part, output: cut(event.output, EXCERPT_CHARACTERS), failed: event.failed }
          : part,
      );
    case "result":
      return parts.at(-1)?.kind === "text" ? parts : withText(parts, event.reply);
    case "usage":
      return parts;
  }
}

export function withEvent(turn: Turn, event: RunEvent): Turn {
  const parts = partsAfter(turn.parts, event).slice(-limits.orchestratorSteps);
  const reply = event.kind === "result" ? cut(event.reply, limits.orchestratorTextCharacters) : turn.reply;
  return { ...turn, parts, reply };
}

/** The reports that the latest turn to begin was given, if it failed and so may never have read them. */
export function reportsLeftBy(earlier: ReadonlyArray<Turn>): ReadonlyArray<ToldJob> {
  const last = earlier.findLast(({ agent, jobs }) => agent !== null || jobs.length > 0);
  return last?.status === "failed" ? last.jobs : [];
}
