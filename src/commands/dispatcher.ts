import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as SchemaIssue from "effect/SchemaIssue";
import { badUsage, CommandError, failed } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { onlyForPeople } from "../domain/commands/manifest.ts";
import type { CommandSpec } from "../domain/commands/spec.ts";
import { type CommandName, findCommand } from "../domain/commands/table.ts";
import type { CommandResult } from "../domain/host/api.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { reasonOf } from "../domain/text/reasonOf.ts";
import type { Failure, Handlers } from "./handlers.ts";

type AnyHandler<Services> = (input: unknown, caller: Caller) => Effect.Effect<unknown, Failure, Services>;

const formatIssues = SchemaIssue.makeFormatterStandardSchemaV1();

function decodeInput(spec: CommandSpec, input: unknown): Effect.Effect<unknown, CommandError> {
  const decoded = Schema.decodeUnknownResult(spec.input)(input);
  if (Result.isSuccess(decoded)) {
    return Effect.succeed(decoded.success);
  }

  const [issue] = formatIssues(decoded.failure.issue).issues;
  const field = String(issue?.path?.[0] ?? "input");
  const problem = oneLine(issue?.message ?? "", 200);
  return Effect.fail(badUsage(`Bad ${field}: ${problem}. See \`ember ${spec.name} --help\`.`));
}

function toCommandError(failure: Failure): CommandError {
  return failure instanceof CommandError ? failure : failed(failure.message);
}

function reportBug(command: string, defect: unknown): Effect.Effect<never, CommandError> {
  const summary = oneLine(reasonOf(defect), 200).replace(/\.$/, "");
  return Effect.logError(`\`ember ${command}\` hit a bug`, Cause.die(defect)).pipe(
    Effect.andThen(Effect.fail(failed(`Ember hit a bug: ${summary}. Please report it, with logs/host.log.`))),
  );
}

/** The one place where a command is looked up, authorised, decoded and run. */
export function dispatch<Services>(
  handlers: Handlers<Services>,
  command: string,
  input: unknown,
  caller: Caller,
): Effect.Effect<CommandResult, CommandError, Services> {
  return Effect.gen(function* () {
    const spec = findCommand(command);
    const handler = spec && (handlers[spec.name as CommandName] as AnyHandler<Services> | undefined);
    if (spec === undefined) {
      const name = oneLine(command, 60);
      return yield* badUsage(
        `The host has no command "${name}". If Ember was upgraded, run \`ember host restart\`.`,
      );
    }
    if (handler === undefined) {
      return yield* badUsage(`\`ember ${spec.name}\` works only from a terminal. Run it there.`);
    }
    if (caller.rights === "agent" && !spec.agentsMayCall) {
      return yield* new CommandError({ kind: "refused", message: onlyForPeople(spec.name) });
    }

    const decoded = yield* decodeInput(spec, input);
    const output = yield* Effect.mapError(handler(decoded, caller), toCommandError);
    const value = Schema.encodeUnknownSync(spec.output)(output) as Schema.Json;
    return { value, text: spec.present?.(output) ?? "" };
  }).pipe(Effect.catchDefect((defect) => reportBug(command, defect)));
}
