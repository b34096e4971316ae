/** Pi's tool calls as cards, and which of them need no approval. */
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as Schema from "effect/Schema";
import type { Place } from "../../../domain/attach/attach.ts";
import { editFromPatch, fileEdit } from "../../../domain/chat/fileEdit.ts";
import { inputDetail } from "../../../domain/chat/inputDetail.ts";
import type { ToolCall } from "../../../domain/chat/tool.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import { SERVER_NAME } from "../../../domain/mcp/tool.ts";
import { expandHome } from "../../../domain/text/expandHome.ts";

export const QUESTION_TOOL = "ask_user";

/** A script of `codemode` can do nothing but call other tools, and each of those calls is asked about. */
const HARMLESS = ["read", "grep", "find", "ls", "tool_search", "codemode", QUESTION_TOOL];

const fields = shape({
  command: maybeText,
  path: maybeText,
  pattern: maybeText,
  content: maybeText,
  edits: maybe(Schema.Array(Schema.Struct({ oldText: Schema.String, newText: Schema.String }))),
});

/** The file that Pi will touch: it drops a leading `@`, and takes `~` and URLs. */
function fileOf(path: string, { cwd, userHome }: Place): string {
  const plain = path.replace(/^@/, "");
  try {
    return plain.startsWith("file://") ? fileURLToPath(plain) : resolve(cwd, expandHome(plain, userHome));
  } catch {
    return "";
  }
}

export function toolCall(name: string, input: unknown, place: Place): ToolCall {
  const { command, path, pattern, content, edits } = fields(input) ?? {};
  const file = path ? fileOf(path, place) : "";

  if ((name === "bash" || name === "powershell") && command) {
    return { name, kind: "command", subject: command };
  }
  if (name === "write" && file) {
    const before = place.readText(file) ?? "";
    return { name, kind: "edit", subject: file, edits: [fileEdit(file, before, content ?? "", true)] };
  }
  if (name === "edit") {
    const pieces = (edits ?? []).map(({ oldText, newText }) => fileEdit(file, oldText, newText, false));
    return { name, kind: "edit", subject: file, ...(edits ? { edits: pieces } : inputDetail(input)) };
  }
  if (name === "read" || name === "ls") {
    return { name, kind: "read", subject: file || place.cwd };
  }
  if (name === "grep" || name === "find") {
    return { name, kind: "search", subject: pattern ?? "", ...(path ? { detail: path } : {}) };
  }
  return { name, kind: "other", subject: "", ...inputDetail(input) };
}

const patched = shape({ patch: Schema.String });

/** An edit's result says where in the file it fell. */
export function placedEdit(tool: ToolCall, details: unknown): ToolCall | null {
  const patch = tool.kind === "edit" ? patched(details)?.patch : undefined;
  return patch ? { ...tool, edits: [editFromPatch(tool.subject, patch)] } : null;
}

/** `isKnown` is false for another extension's tool, which may have taken any name. */
export function needsNoApproval(name: string, isKnown: boolean, embersOwn: ReadonlyArray<string>): boolean {
  const isEmbers = embersOwn.some((tool) => name === `mcp__${SERVER_NAME}__${tool}`);
  return isKnown && (HARMLESS.includes(name) || isEmbers);
}
