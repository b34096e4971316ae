import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Option from "effect/Option";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as SchemaIssue from "effect/SchemaIssue";
import type * as Scope from "effect/Scope";
import { buildManifest } from "../domain/commands/buildManifest.ts";
import { badUsage, CommandError, failed, refused } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { fieldLabel, onlyForPeople } from "../domain/commands/manifest.ts";
import type { CommandSpec } from "../domain/commands/spec.ts";
import type { CommandName } from "../domain/commands/table.ts";
import type { CommandResult } from "../domain/host/api.ts";
import type { CallOutcome } from "../domain/permission/commands.ts";
import { actOf } from "../domain/permission/describeCall.ts";
import { describeBug } from "../domain/text/describeBug.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { printable } from "../domain/text/printable.ts";
import type { Failure, Handlers } from "./handlers.ts";

type AnyHandler<Services> = (input: unknown, caller: Caller) => Effect.Effect<unknown, Failure, Services>;

interface InspectedCall<Services> {
  /** What the handler gets, in place of what was given. */
  readonly input: unknown;
  readonly summary: string;
  /** Succeeds once the call may go ahead, which may take the user's answer. Its scope is the call's. */
  readonly admit: Effect.Effect<void, Failure, Services | Scope.Scope>;
  /** Sees the result before the agent does. */
  noteResult?(value: Schema.Json): Effect.Effect<void, never, Services>;
}

interface LoggedCall {
  readonly command: string;
  readonly summary: string;
  readonly outcome: CallOutcome;
}

/** What stands between an agent and a handler. A person's call never meets it. */
export interface Gate<Services> {
  inspect(
    spec: CommandSpec,
    input: unknown,
    caller: Caller,
  ): Effect.Effect<InspectedCall<Services>, Failure, Services>;
  log(call: LoggedCall, caller: Caller): Effect.Effect<void, never, Services>;
}

export interface Dispatcher<Services> {
  /** The command table, or the part of it that a verb needs in order to start quickly. */
  readonly specs: ReadonlyArray<CommandSpec<CommandName>>;
  readonly handlers: Handlers<Services>;
  readonly gate: Gate<Services>;
}

const formatIssues = SchemaIssue.makeFormatterStandardSchemaV1();

/** A model gave a tool's argument, and anyone else a flag or a word of the command line. */
function nameOfField(spec: CommandSpec, name: string, { via }: Caller): string {
  const field = buildManifest([spec])[0]?.fields.find((known) => known.name === name);
  return via === "mcp" || field === undefined ? name : fieldLabel(field);
}

function decodeInput(
  spec: CommandSpec,
  input: unknown,
  caller: Caller,
): Effect.Effect<unknown, CommandError> {
  const decoded = Schema.decodeUnknownResult(spec.input)(input);
  if (Result.isSuccess(decoded)) {
    return Effect.succeed(decoded.success);
  }

  const [issue] = formatIssues(decoded.failure.issue).issues;
  const field = nameOfField(spec, String(issue?.path?.[0] ?? "input"), caller);
  const problem = oneLine(issue?.message ?? "", 200);
  return Effect.fail(badUsage(`Bad ${field}: ${problem}. See \`ember ${spec.name} --help\`.`));
}

function toCommandError(failure: Failure): CommandError {
  return failure instanceof CommandError ? failure : failed(failure.message);
}

function reportBug(command: string, defect: unknown): Effect.Effect<never, CommandError> {
  return Effect.logError(`\`ember ${command}\` hit a bug`, Cause.die(defect)).pipe(
    Effect.andThen(Effect.fail(failed(describeBug(defect)))),
  );
}

function handlerOf<Services>(handlers: Handlers<Services>, spec: CommandSpec<CommandName>) {
  const handler = handlers[spec.name] as AnyHandler<Services> | undefined;
  return handler === undefined
    ? Effect.fail(badUsage(`\`ember ${spec.name}\` works only from a terminal. Run it there.`))
    : Effect.succeed(handler);
}

function perform<Services>(spec: CommandSpec, handler: AnyHandler<Services>, input: unknown, caller: Caller) {
  return Effect.map(handler(input, caller), (output): CommandResult => {
    const value = Schema.encodeUnknownSync(spec.output)(output) as Schema.Json;
    const text = spec.present?.(output, caller) ?? "";
    return { value, text: spec.printsDocument ? text : printable(text) };
  });
}

function logEntry(command: string, summary: string, exit: Exit.Exit<unknown, Failure>): LoggedCall {
  if (Exit.isSuccess(exit)) {
    return { command, summary, outcome: "done" };
  }
  const failure = Option.getOrUndefined(Cause.findErrorOption(exit.cause));
  const outcome = failure instanceof CommandError && failure.kind === "refused" ? "refused" : "failed";
  const reason =
    failure?.message ?? (Cause.hasDies(exit.cause) ? "Ember hit a bug." : "The caller went away.");
  return { command, summary: `${summary}: ${firstSentence(reason)}`, outcome };
}

function firstSentence(text: string): string {
  return oneLine(text, 200).split(/\.(?: |$)/)[0] ?? "";
}

function throughGate<Services>(
  { handlers, gate }: Dispatcher<Services>,
  spec: CommandSpec<CommandName>,
  input: unknown,
  caller: Caller,
): Effect.Effect<CommandResult, Failure, Services> {
  let summary = `ember ${spec.name}`;
  const call = Effect.gen(function* () {
    if (!spec.agentsMayCall) {
      return yield* refused(onlyForPeople(spec.name));
    }
    const handler = yield* handlerOf(handlers, spec);
    const decoded = yield* decodeInput(spec, input, caller);
    const objection = spec.agentCall?.forPeopleOnly?.(decoded);
    if (objection !== undefined) {
      return yield* refused(objection);
    }
    const inspected = yield* gate.inspect(spec, decoded, caller);
    summary = inspected.summary;
    yield* inspected.admit;
    const result = yield* perform(spec, handler, inspected.input, caller);
    yield* inspected.noteResult?.(result.value) ?? Effect.void;
    return result;
  });
  return Effect.onExit(Effect.scoped(call), (exit) => gate.log(logEntry(spec.name, summary, exit), caller));
}

/** The one place where a command is looked up, authorised, decoded and run. */
export function dispatch<Services>(
  dispatcher: Dispatcher<Services>,
  command: string,
  input: unknown,
  caller: Caller,
): Effect.Effect<CommandResult, CommandError, Services> {
  return Effect.gen(function* () {
    const spec = dispatcher.specs.find(({ name }) => name === command);
    if (spec === undefined) {
      const name = oneLine(command, 60);
      return yield* badUsage(
        `The host has no command "${name}". If Ember was upgraded, run \`ember host restart\`.`,
      );
    }

    const isPlumbing = spec.agentsMayCall === true && actOf(spec) === "plumbing";
    if (caller.rights === "agent" && !isPlumbing) {
      return yield* throughGate(dispatcher, spec, input, caller);
    }
    const handler = yield* handlerOf(dispatcher.handlers, spec);
    return yield* perform(spec, handler, yield* decodeInput(spec, input, caller), caller);
  }).pipe(
    Effect.mapError(toCommandError),
    Effect.catchDefect((defect) => reportBug(command, defect)),
  );
}
