/** What the meters of all CLIs share in reading their records. */

import { resolve } from "node:path";
import * as Schema from "effect/Schema";
import { describeTool } from "../attach/payloads.ts";
import { maybe, maybeText, shape } from "../json/shape.ts";
import { linesOf } from "../text/linesOf.ts";
import type { Action, Finding } from "./meter.ts";
import { promptTokens } from "./totals.ts";
import type { Tokens } from "./usage.ts";

/** A record with a negative or absurd amount is skipped, like any other of the wrong shape. */
export const Amount = Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: 1e15 }));
export const maybeAmount = maybe(Amount);

export function timeOf(timestamp: string | null | undefined): number | null {
  const time = Date.parse(timestamp ?? "");
  return Number.isNaN(time) ? null : time;
}

/** For a CLI that counts what came from the cache, or went into it, as input too. */
export function withoutCached(tokens: Tokens): Tokens {
  const cached = (tokens.cacheReadTokens ?? 0) + (tokens.cacheWriteTokens ?? 0);
  return { ...tokens, inputTokens: tokens.inputTokens && Math.max(0, tokens.inputTokens - cached) };
}

/** A CLI that has no price for a model says that it cost 0. */
export function bill(id: string, tokens: Tokens, costUsd?: number | null): Finding {
  return { kind: "bill", id, tokens, costUsd: costUsd || null };
}

/** A request that failed reports no tokens, and leaves the context as it was. */
export function contextAfter(tokens: Tokens): ReadonlyArray<Finding> {
  const usedTokens = promptTokens(tokens);
  return usedTokens ? [{ kind: "context", usedTokens }] : [];
}

export function said(text: string | null | undefined): ReadonlyArray<Finding> {
  return text?.trim() ? [{ kind: "said", text: text.trim() }] : [];
}

export function modelFinding(id: string | null | undefined): ReadonlyArray<Finding> {
  return id ? [{ kind: "model", id }] : [];
}

export interface ChangedLines {
  readonly linesAdded: number | null;
  readonly linesRemoved: number | null;
}

export const UNKNOWN_LINES: ChangedLines = { linesAdded: null, linesRemoved: null };

export function countLines(text: string): number {
  return linesOf(text).length;
}

/** The lines of a diff's hunks, without its headings. */
export function countHunkLines(lines: ReadonlyArray<string>): ChangedLines {
  return {
    linesAdded: lines.filter((line) => line.startsWith("+")).length,
    linesRemoved: lines.filter((line) => line.startsWith("-")).length,
  };
}

/** A unified diff of one file. */
export function countDiff(diff: string | null | undefined): ChangedLines {
  const lines = diff?.split("\n") ?? [];
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  return firstHunk < 0 ? UNKNOWN_LINES : countHunkLines(lines.slice(firstHunk));
}

const toolInput = shape({
  command: maybeText,
  file_path: maybeText,
  filePath: maybeText,
  notebook_path: maybeText,
  path: maybeText,
  description: maybeText,
  prompt: maybeText,
});

/** What a CLI's tools do, by their names. */
export type ToolKinds = Readonly<Record<string, Action["kind"]>>;

/** What a call will have done, if it succeeds. Only its result can say how large an edit was. */
export function intendedAction(kinds: ToolKinds, tool: string, input: unknown, cwd: string): Action | null {
  const fields = toolInput(input) ?? {};
  const path = fields.file_path ?? fields.filePath ?? fields.notebook_path ?? fields.path;
  switch (kinds[tool]) {
    case "read":
      return path ? { kind: "read", path: resolve(cwd, path) } : null;
    case "edit":
      return path ? { kind: "edit", path: resolve(cwd, path), ...UNKNOWN_LINES } : null;
    case "command":
      return fields.command ? { kind: "command", command: fields.command } : null;
    case "spawn":
      return { kind: "spawn", description: fields.description ?? fields.prompt ?? "" };
    default:
      return null;
  }
}

/** A spawn is told as it starts, since a sub-agent may work for an hour. */
export function callStarted(
  call: string,
  tool: string,
  input: unknown,
  action: Action | null,
): ReadonlyArray<Finding> {
  const started: Finding = { kind: "toolStarted", call, summary: describeTool(tool, input) };
  return action?.kind === "spawn" ? [started, { kind: "action", id: call, action }] : [started];
}

/** `done` is what the call did: nothing, if it was refused. */
export function callEnded(call: string, ...done: ReadonlyArray<Action | null>): ReadonlyArray<Finding> {
  const actions = done.flatMap((action, index): ReadonlyArray<Finding> => {
    const id = index === 0 ? call : `${call}/${index}`;
    return action && action.kind !== "spawn" ? [{ kind: "action", id, action }] : [];
  });
  return [{ kind: "toolEnded", call }, ...actions];
}

export function withLines(action: Action | null, lines: () => ChangedLines): Action | null {
  return action?.kind === "edit" ? { ...action, ...lines() } : action;
}
