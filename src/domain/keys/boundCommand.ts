/** The command that a key runs, to and from the words that `config.json` holds. */
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { buildManifest } from "../commands/buildManifest.ts";
import type { ManifestCommand } from "../commands/manifest.ts";
import { UsageError } from "../commands/parseWords.ts";
import { readRequest } from "../commands/readRequest.ts";
import type { CommandSpec } from "../commands/spec.ts";
import { joinLine, splitLine } from "../commands/splitLine.ts";
import { type CommandName, commandTable, findCommand } from "../commands/table.ts";
import { oneLine } from "../text/oneLine.ts";

type Spec = CommandSpec<CommandName>;
type Input = Readonly<Record<string, unknown>>;

export interface BoundCommand {
  readonly command: CommandName;
  readonly input: Input;
  /** Its words in one standard spelling, so two that do the same have the same line. */
  readonly line: string;
}

const LONGEST_LINE = 2000;

/** Each is made when it is first needed, since most runs of the CLI need none. */
const descriptions = new Map<Spec, ManifestCommand>();

function describe(spec: Spec): ManifestCommand {
  const description = descriptions.get(spec) ?? (buildManifest([spec])[0] as ManifestCommand);
  descriptions.set(spec, description);
  return description;
}

function isBindable(spec: Spec): boolean {
  return !spec.hidden && spec.runs !== "cli";
}

export function boundCommand(spec: Spec, input: Input): BoundCommand {
  return { command: spec.name, input, line: joinLine(describe(spec), input) };
}

/** Every command that a key could run with no more words, or with one word from a short list. */
export function commandsToOffer(): BoundCommand[] {
  return commandTable.filter(isBindable).flatMap((spec) => {
    const [needed, ...others] = describe(spec).fields.filter((field) => field.required);
    const inputs = needed === undefined ? [{}] : needed.choices.map((choice) => ({ [needed.name]: choice }));
    // One that an agent may call only reports, and a key has nowhere to print the report.
    const isReport = spec.agentsMayCall === true && spec.keys === undefined && spec.runs !== "window";
    return others.length > 0 || isReport ? [] : inputs.map((input) => boundCommand(spec, input));
  });
}

function readWords(line: string): BoundCommand {
  const words = splitLine(line.replace(/^\s*ember\s+/i, ""));
  const request = readRequest(commandTable.map(describe), words);
  const spec = request.kind === "command" ? findCommand(request.command.name) : undefined;
  if (request.kind !== "command" || spec === undefined || !isBindable(spec)) {
    throw new UsageError(`A key cannot run "${oneLine(line, 40)}". Run it in a terminal.`);
  }
  if (Result.isFailure(Schema.decodeUnknownResult(spec.input)(request.input))) {
    throw new UsageError(
      `A value in "${oneLine(line, 40)}" is out of range. See \`ember ${spec.name} --help\`.`,
    );
  }
  return boundCommand(spec, request.input);
}

export function readBoundCommand(line: string): Result.Result<BoundCommand, string> {
  if (line.length > LONGEST_LINE) {
    return Result.fail(`A key's command may have ${LONGEST_LINE} characters. Put more in a script.`);
  }

  try {
    return Result.succeed(readWords(line));
  } catch (error) {
    if (error instanceof UsageError) {
      return Result.fail(error.message);
    }
    throw error;
  }
}
