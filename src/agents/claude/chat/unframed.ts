const ERROR_FRAME = /^PreToolUse:\S+ hook error: |^<tool_use_error>|<\/tool_use_error>$/g;

/** A tool's result, without what is put around it for the model's sake. */
export function unframed(result: string): string {
  const reminderAt = result.lastIndexOf("<system-reminder>");
  const endsInReminder = reminderAt >= 0 && result.trimEnd().endsWith("</system-reminder>");
  return (endsInReminder ? result.slice(0, reminderAt).trimEnd() : result).replace(ERROR_FRAME, "");
}
