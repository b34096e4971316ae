import { stripVTControlCharacters } from "node:util";
import * as Result from "effect/Result";
import type { Agent } from "../agent/agent.ts";
import type { Exit } from "../terminal/signals.ts";
import { BadOutput, errorFor, quoted, RunCrashed, type RunError, tryByHand } from "./errors.ts";
import { addUsage, type ProgressEvent, type RunResult, type RunUsage, unknownUsage } from "./events.ts";
import { causeOf } from "./failureCause.ts";
import type { Ending, OutputReader, Reading } from "./headless.ts";
import { type Access, serversOf } from "./request.ts";

const KEPT_DIAGNOSTIC_CHARACTERS = 8000;
const QUOTED_DIAGNOSTIC_LINES = 4;
const STACK_FRAME = /^\s+at .*:\d+/;

/** Turns all that one run prints into events, and at its end into a result or an error. */
export class RunOutput {
  readonly #agent: Agent;
  readonly #read: OutputReader;
  /** From the CLI's name for a named tool to its server's. */
  readonly #toolNames: ReadonlyMap<string, string>;
  #unfinishedLine = "";
  /** The end of stderr, and of what stdout had that was not JSON. */
  #diagnostics = "";
  #ending: Ending | undefined;
  #usage: RunUsage = unknownUsage;

  constructor(agent: Agent, access: Access) {
    this.#agent = agent;
    this.#read = agent.headless.reader();
    this.#toolNames = new Map(
      serversOf(access).flatMap(({ name, tools }) =>
        tools.map((tool) => [agent.headless.toolName(name, tool), tool] as const),
      ),
    );
  }

  /** A chunk may end anywhere. */
  readStdout(chunk: string): ReadonlyArray<ProgressEvent> {
    const lines = chunk.split("\n");
    lines[0] = this.#unfinishedLine + lines[0];
    this.#unfinishedLine = lines.pop() ?? "";
    return lines.flatMap((line) => this.#readLine(line));
  }

  readStderr(chunk: string): void {
    this.#diagnostics = (this.#diagnostics + chunk).slice(-KEPT_DIAGNOSTIC_CHARACTERS);
  }

  /** Reads a last line that had no line end, and then the plan's report. */
  finish(report = ""): ReadonlyArray<ProgressEvent> {
    return [...this.readStdout("\n"), ...this.#readLine(report)];
  }

  /** Success takes both a reply and exit code 0. Neither is enough alone. */
  conclude(exit: Exit, now: number): Result.Result<RunResult, RunError> {
    const agent = this.#agent;
    const ending = this.#ending;
    const status = agent.headless.statusByExitCode?.[exit.code];
    const telling = this.#tellingLine(now);
    if (ending?.kind === "failure") {
      const message = ending.message || telling || this.#lastWords() || "no reason given";
      return Result.fail(errorFor(agent, { ...ending, message, status: ending.status ?? status }, now));
    }

    const exitedWell = exit.code === 0 && exit.signal === null;
    if (ending && exitedWell) {
      return Result.succeed({ reply: ending.text, usage: this.#usage });
    }

    // After a signal, what a CLI printed while it retried is not why it ended.
    if (telling !== undefined && ending === undefined && exit.signal === null) {
      return Result.fail(errorFor(agent, { kind: "failure", message: telling }, now));
    }

    const lastWords = this.#lastWords();
    const rest = `${lastWords === "" ? "" : `: ${quoted(lastWords)}`}. ${tryByHand(agent)}`;
    if (exitedWell) {
      return Result.fail(new BadOutput({ message: `${agent.name} ended without a reply${rest}` }));
    }
    const how = exit.signal === null ? `exited with code ${exit.code}` : `was ended by signal ${exit.signal}`;
    return Result.fail(new RunCrashed({ message: `${agent.name} ${how}${rest}` }));
  }

  /** The rate limit that the CLI is sitting out, if that is the last that it told of. */
  rateLimit(now: number): RunError | undefined {
    const last: Ending = this.#ending ?? { kind: "failure", message: this.#tellingLine(now) ?? "" };
    const error = last.kind === "failure" ? errorFor(this.#agent, last, now) : undefined;
    return error?._tag === "RateLimited" ? error : undefined;
  }

  #tellingLine(now: number): string | undefined {
    return this.#diagnosticLines().findLast(
      (message) => causeOf({ kind: "failure", message }, now).kind !== "other",
    );
  }

  #diagnosticLines(): ReadonlyArray<string> {
    const lines = stripVTControlCharacters(this.#diagnostics).split("\n");
    return lines.filter((line) => line.trim() !== "" && !STACK_FRAME.test(line));
  }

  #lastWords(): string {
    return this.#diagnosticLines().slice(-QUOTED_DIAGNOSTIC_LINES).join(" ");
  }

  #readLine(line: string): ReadonlyArray<ProgressEvent> {
    return this.#read(this.#parse(line.trim())).flatMap((reading) => this.#take(reading));
  }

  #take(reading: Reading): ReadonlyArray<ProgressEvent> {
    if (reading.kind === "reply" || reading.kind === "failure") {
      this.#ending = reading;
      return [];
    }
    if (reading.kind === "usage") {
      this.#usage = addUsage(this.#usage, reading.usage);
      return [reading];
    }

    // The turn goes on, so whatever went wrong before has been got over.
    this.#diagnostics = "";
    this.#ending = this.#ending?.kind === "reply" ? this.#ending : undefined;
    const ownName = reading.kind === "toolCall" ? this.#toolNames.get(reading.name) : undefined;
    return reading.kind === "toolCall" && ownName ? [{ ...reading, name: ownName }] : [reading];
  }

  #parse(line: string): unknown {
    try {
      if (line.startsWith("{")) {
        return JSON.parse(line);
      }
    } catch {
      // It is kept like any other line that is not JSON.
    }
    this.readStderr(line === "" ? "" : `${line}\n`);
    return undefined;
  }
}
