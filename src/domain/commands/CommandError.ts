import * as Schema from "effect/Schema";

/** How a command failed, as every client sees it. The message names the cause and the next step. */
export class CommandError extends Schema.TaggedError<CommandError>()("CommandError", {
  kind: Schema.Literals(["failed", "refused", "usage", "timeout"]),
  message: Schema.String,
}) {}

export function failed(message: string): CommandError {
  return new CommandError({ kind: "failed", message });
}

export function refused(message: string): CommandError {
  return new CommandError({ kind: "refused", message });
}

export function badUsage(message: string): CommandError {
  return new CommandError({ kind: "usage", message });
}

export function timedOut(message: string): CommandError {
  return new CommandError({ kind: "timeout", message });
}
