/** OpenCode keeps no transcript file, so all of this comes from its plugin's events. */

import { resolve } from "node:path";
import * as Schema from "effect/Schema";
import type { Place } from "../../domain/attach/attach.ts";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import type { Action, Finding, HookMeter, Meter } from "../../domain/usage/meter.ts";
import {
  Amount,
  bill,
  type ChangedLines,
  callEnded,
  callStarted,
  contextAfter,
  countLines,
  intendedAction,
  maybeAmount,
  said,
  type ToolKinds,
  withLines,
} from "../../domain/usage/records.ts";

/** The plugin's own event, for the model that a request is about to go to. */
export const REQUEST_EVENT = "ember.request";

const TOOLS: ToolKinds = { read: "read", edit: "edit", write: "edit", bash: "command", task: "spawn" };

/** They work for OpenCode itself, often on a smaller model. */
const SIDE_AGENTS = ["title", "summary", "compaction"];

export const Part = Schema.Struct({
  id: Schema.String,
  type: Schema.String,
  text: maybeText,
  cost: maybeAmount,
  tokens: maybe(
    Schema.Struct({
      input: Amount,
      output: Amount,
      reasoning: maybeAmount,
      cache: maybe(Schema.Struct({ read: maybeAmount, write: maybeAmount })),
    }),
  ),
  tool: maybeText,
  state: maybe(
    Schema.Struct({ status: Schema.String, input: maybe(Schema.Unknown), metadata: maybe(Schema.Unknown) }),
  ),
});
export type Part = typeof Part.Type;

const properties = shape({
  sessionID: maybeText,
  info: maybe(Schema.Struct({ id: Schema.String, parentID: maybeText, directory: maybeText })),
  part: maybe(Part),
  agent: maybeText,
  model: maybe(Schema.Struct({ id: Schema.String, context: maybeAmount })),
});

const Size = { additions: maybeAmount, deletions: maybeAmount };
const outcome = shape({
  filediff: maybe(Schema.Struct(Size)),
  exists: maybe(Schema.Boolean),
  /** Those of a patch. */
  files: maybe(Schema.Array(Schema.Struct({ filePath: Schema.String, movePath: maybeText, ...Size }))),
});
const written = shape({ content: Schema.String });

export function readStep({ id, tokens: counted, cost }: Part): ReadonlyArray<Finding> {
  if (!counted) {
    return [];
  }
  const tokens = {
    inputTokens: counted.input,
    outputTokens: counted.output + (counted.reasoning ?? 0),
    cacheReadTokens: counted.cache?.read ?? null,
    cacheWriteTokens: counted.cache?.write ?? null,
  };
  return [bill(id, tokens, cost), ...contextAfter(tokens)];
}

function linesOf(state: NonNullable<Part["state"]>): ChangedLines {
  const { filediff, exists } = outcome(state.metadata) ?? {};
  const content = written(state.input)?.content;
  if (filediff || content === undefined) {
    return { linesAdded: filediff?.additions ?? null, linesRemoved: filediff?.deletions ?? null };
  }
  return { linesAdded: countLines(content), linesRemoved: exists === false ? 0 : null };
}

function readTool({ id, tool, state }: Part, cwd: string): ReadonlyArray<Finding> {
  if (!tool || !state || state.status === "pending") {
    return [];
  }
  const intent = intendedAction(TOOLS, tool, state.input, cwd);
  if (state.status === "running") {
    return callStarted(id, tool, state.input, intent);
  }
  if (state.status !== "completed") {
    return callEnded(id);
  }

  const patched = (outcome(state.metadata)?.files ?? []).map((file): Action => {
    const path = resolve(cwd, file.movePath ?? file.filePath);
    return { kind: "edit", path, linesAdded: file.additions ?? null, linesRemoved: file.deletions ?? null };
  });
  return callEnded(
    id,
    withLines(intent, () => linesOf(state)),
    ...patched,
  );
}

function readPart(part: Part, cwd: string): ReadonlyArray<Finding> {
  switch (part.type) {
    case "step-finish":
      return readStep(part);
    case "text":
      return said(part.text);
    case "tool":
      return readTool(part, cwd);
    default:
      return [];
  }
}

function eventReader(place: Place): HookMeter {
  const subagents = new Set<string>();
  let cwd = place.cwd;

  return (event, payload) => {
    const { sessionID, info, part, agent, model } = properties(payload) ?? {};
    if (event === "session.created" && info?.parentID) {
      subagents.add(info.id);
    } else if (event === "session.created") {
      cwd = info?.directory ?? cwd;
    }

    const findings = part ? [...readPart(part, cwd)] : [];
    if (event === REQUEST_EVENT && model && !SIDE_AGENTS.includes(agent ?? "")) {
      findings.push({ kind: "model", id: model.id }, { kind: "context", sizeTokens: model.context });
    }
    return findings.length === 0 ? null : { at: null, isSubagents: subagents.has(sessionID ?? ""), findings };
  };
}

export const meter: Meter = { hooks: eventReader };
