/** What Claude Code itself has to tell the user, by the subtype of its `system` lines. */
import * as Schema from "effect/Schema";
import { maybeText, shape } from "../../../domain/json/shape.ts";
import { count } from "../../../domain/run/lineShapes.ts";

const retry = shape({ attempt: Schema.Int, max_retries: Schema.Int, error_status: count });
const status = shape({ status: maybeText });
const worded = shape({ content: Schema.String });

function describeRetry(line: unknown): string | null {
  const fields = retry(line);
  if (!fields) {
    return null;
  }
  const cause = fields.error_status ? `failed with status ${fields.error_status}` : "got no answer";
  return `The request ${cause}. Trying again, ${fields.attempt} of ${fields.max_retries}.`;
}

export function noticeOf(subtype: string, line: unknown): string | null {
  switch (subtype) {
    case "api_retry":
      return describeRetry(line);
    case "status":
      return status(line)?.status === "compacting" ? "Compacting the conversation." : null;
    case "compact_boundary":
      return "The conversation was compacted. The model now has a summary of what is above.";
    case "informational":
    case "local_command_output":
      return worded(line)?.content ?? null;
    default:
      return null;
  }
}

export const CLEARED_NOTICE = "The conversation was cleared. The model knows nothing of what is above.";
