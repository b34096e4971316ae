/** Claude Code's tool calls, in the timeline's words. */
import * as Schema from "effect/Schema";
import type { Place } from "../../../domain/attach/attach.ts";
import { editFromPatch, fileEdit, linesOfHunk } from "../../../domain/chat/fileEdit.ts";
import type { FileEdit, ToolCall, ToolKind } from "../../../domain/chat/tool.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";

/** Each tool's kind, and the field of its input that is its subject. */
const TOOLS: ReadonlyMap<string, readonly [ToolKind, string]> = new Map([
  ["Bash", ["command", "command"]],
  ["PowerShell", ["command", "command"]],
  ["Monitor", ["command", "command"]],
  ["Edit", ["edit", "file_path"]],
  ["Write", ["edit", "file_path"]],
  ["NotebookEdit", ["edit", "notebook_path"]],
  ["Read", ["read", "file_path"]],
  ["Glob", ["search", "pattern"]],
  ["Grep", ["search", "pattern"]],
  ["WebSearch", ["search", "query"]],
  ["WebFetch", ["fetch", "url"]],
  ["Agent", ["subagent", "description"]],
  ["Task", ["subagent", "description"]],
  ["Skill", ["other", "skill"]],
]);

/** What a diff shows already. */
const EDIT_FIELDS = ["content", "old_string", "new_string"];

const writeInput = shape({ file_path: Schema.String, content: Schema.String });

const editInput = shape({
  file_path: Schema.String,
  old_string: Schema.String,
  new_string: Schema.String,
  replace_all: maybe(Schema.Boolean),
});

const editResult = shape({
  type: maybeText,
  filePath: Schema.String,
  content: maybeText,
  structuredPatch: Schema.Array(
    Schema.Struct({
      oldStart: Schema.Int,
      oldLines: Schema.Int,
      newStart: Schema.Int,
      newLines: Schema.Int,
      lines: Schema.Array(Schema.String),
    }),
  ),
});

function intendedEdit(input: unknown, readText: Place["readText"]): FileEdit | null {
  // Claude Code matches and shows a file as if its lines ended in LF.
  const present = (path: string): string | undefined => readText(path)?.replaceAll("\r\n", "\n");

  const write = writeInput(input);
  if (write) {
    return fileEdit(write.file_path, present(write.file_path) ?? "", write.content, true);
  }
  const edit = editInput(input);
  if (!edit) {
    return null;
  }

  const { file_path: path, old_string: before, new_string: after } = edit;
  const whole = present(path);
  if (before === "" || !whole?.includes(before)) {
    return fileEdit(path, before, after, false);
  }
  const edited = edit.replace_all
    ? whole.replaceAll(before, () => after)
    : whole.replace(before, () => after);
  return fileEdit(path, whole, edited, true);
}

function describeFields(fields: ReadonlyArray<readonly [string, unknown]>): string {
  return fields
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value, null, 2)}`)
    .join("\n");
}

/** With `readText`, an edit is shown against the file as it is now. That is right only before it runs. */
export function toolCallOf(name: string, input: unknown, readText: Place["readText"] = () => null): ToolCall {
  const fields = new Map<string, unknown>(Object.entries(Object(input ?? {})));
  const [kind, subjectField] = TOOLS.get(name) ?? ["other", null];
  const subject = subjectField === null ? undefined : fields.get(subjectField);
  const edit = kind === "edit" ? intendedEdit(input, readText) : null;

  const shown = [...(typeof subject === "string" ? [subjectField] : []), ...(edit ? EDIT_FIELDS : [])];
  const rest = [...fields].filter(([field, value]) => !shown.includes(field) && !(edit && value === false));
  return {
    name,
    kind,
    subject: typeof subject === "string" ? subject : "",
    ...(rest.length > 0 && { detail: describeFields(rest) }),
    ...(edit && { edits: [edit] }),
  };
}

/** What an edit really changed, by its result. Null where that does not say. */
export function editMade(result: unknown): FileEdit | null {
  const fields = editResult(result);
  if (fields?.type === "create") {
    return fileEdit(fields.filePath, "", fields.content ?? "", true);
  }
  if (!fields?.structuredPatch.length) {
    return null;
  }

  const lines = fields.structuredPatch.flatMap(linesOfHunk);
  return editFromPatch(fields.filePath, lines.join("\n"));
}
