/** OpenCode's tool calls, whether it reports them itself or Ember's plugin does. */
import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import * as Schema from "effect/Schema";
import type { CallReading } from "../../../domain/acp/dialect.ts";
import { textIn } from "../../../domain/acp/ToolCalls.ts";
import { editFromPatch, fileEdit } from "../../../domain/chat/fileEdit.ts";
import type { FileEdit, ToolKind } from "../../../domain/chat/tool.ts";
import { REFUSED_WHILE_PLANNING } from "../../../domain/chat/wording.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import { SERVER_NAME } from "../../../domain/mcp/tool.ts";

const KINDS = new Map<string | undefined, ToolKind>([
  ["bash", "command"],
  ["edit", "edit"],
  ["write", "edit"],
  ["apply_patch", "edit"],
  ["read", "read"],
  ["grep", "search"],
  ["glob", "search"],
  ["webfetch", "fetch"],
  ["task", "subagent"],
]);

const change = shape({
  filePath: maybeText,
  filepath: maybeText,
  diff: maybeText,
  content: maybeText,
  oldString: maybeText,
  newString: maybeText,
  filediff: maybe(Schema.Struct({ file: Schema.String, patch: Schema.String })),
  files: maybe(
    Schema.Array(Schema.Struct({ filePath: Schema.String, movePath: maybeText, patch: Schema.String })),
  ),
});

const result = shape({ output: maybeText, error: maybeText, metadata: maybe(Schema.Unknown) });
const exited = shape({ exit: Schema.Number });
const relayed = shape({ "ember/parent": Schema.String });
const outside = shape({ parentDir: maybeText, directories: maybe(Schema.Array(Schema.String)) });

/** From a call's input, a request's metadata or a result's. */
function editsFrom(value: unknown): ReadonlyArray<FileEdit> | undefined {
  const { filePath, filepath, diff, content, oldString, newString, filediff, files } = change(value) ?? {};
  if (files) {
    return files.flatMap((file) => [
      editFromPatch(file.filePath, file.patch),
      ...(file.movePath ? [editFromPatch(file.movePath, "")] : []),
    ]);
  }
  if (filediff) {
    return [editFromPatch(filediff.file, filediff.patch)];
  }
  if (filepath && diff) {
    return [editFromPatch(filepath, diff)];
  }
  const after = newString ?? content;
  return filePath && typeof after === "string"
    ? [fileEdit(filePath, oldString ?? "", after, false)]
    : undefined;
}

/** A request to reach outside the project comes under the call's own id, before the call's own request. */
function reachOf(input: unknown): string | undefined {
  const { parentDir, directories } = outside(input) ?? {};
  const folders = parentDir ?? directories?.join(", ");
  return folders ? `Outside the project: ${folders}` : undefined;
}

/** Only a call's first title is its tool's name. */
function impliedName(update: ToolCallUpdate): string | undefined {
  if (update.kind === "execute") {
    return "bash";
  }
  const isFirst = "sessionUpdate" in update && update.sessionUpdate === "tool_call";
  return isFirst ? (update.title ?? undefined) : undefined;
}

export function readCall(update: ToolCallUpdate, isRequest: boolean): CallReading {
  const name = update.name ?? impliedName(update);
  const { output, error, metadata } = result(update.rawOutput) ?? {};
  return {
    name: name?.replace(new RegExp(`^${SERVER_NAME}_`), `mcp__${SERVER_NAME}__`),
    kind: KINDS.get(name),
    detail: isRequest ? reachOf(update.rawInput) : undefined,
    edits: editsFrom(metadata) ?? editsFrom(update.rawInput),
    output: isRequest ? undefined : (textIn(update) ?? output ?? error ?? undefined),
    failed:
      Boolean(exited(metadata)?.exit) || (update.status === "completed" && update.title === "Invalid Tool"),
    refused: error?.endsWith(REFUSED_WHILE_PLANNING),
    parent: relayed(update._meta)?.["ember/parent"],
    isHidden: name === "question",
  };
}
