/** What the agent's runs and the evaluator's have in common: being watched, rate limits, and the breaker. */

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { Home } from "../../services/Home.ts";
import type { Stop } from "../../src/domain/loop/run/report.ts";
import type { RateLimited, RunError } from "../../src/domain/run/errors.ts";
import type { RunEvent } from "../../src/domain/run/events.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { sleepUntil } from "../../src/domain/time/sleepUntil.ts";
import { onDisk } from "./disk.ts";
import type { SliceInHand } from "./SliceInHand.ts";

const MOST_ERRORS_IN_ROW = 5;
const TOOL_CHARACTERS = 120;
const UNBROKEN_CHARACTERS = 400;

/** The least wait, which doubles while the limit holds. */
const KNOWN_RESET_MILLISECONDS = 1000;
const UNKNOWN_RESET_MILLISECONDS = 60_000;
const LONGEST_BACKOFF_MILLISECONDS = 15 * 60_000;
const LOOK_MILLISECONDS = 1000;

export const instructions = Effect.fnUntraced(function* (name: "work" | "evaluate") {
  const file = join((yield* Home).distribution, "resources", "prompts", "loop", `${name}.md`);
  return yield* onDisk(() => readFile(file, "utf8"));
});

/** Each CLI has its own names for a tool's fields. */
function subjectOfCall(input: unknown, root: string): string {
  const fields = typeof input === "object" && input !== null ? Object.entries(input) : [];
  const telling = fields.find(([name]) => /^(?:command|cmd|file_?path|path|pattern|query)$/i.test(name))?.[1];
  const subject = [telling ?? input].flat().filter((part) => typeof part === "string");
  return oneLine(subject.join(" ").replaceAll(`${root}/`, ""), TOOL_CHARACTERS);
}

/** Publishes one run's events, and counts what it spends. */
export class Listener {
  /** What has been counted. */
  costUsd = 0;
  readonly #slice: SliceInHand;
  #unfinishedLine = "";

  constructor(slice: SliceInHand) {
    this.#slice = slice;
  }

  readonly hear = (event: RunEvent): Effect.Effect<void> => {
    const slice = this.#slice;
    switch (event.kind) {
      case "text": {
        const lines = (this.#unfinishedLine + event.text).split("\n");
        this.#unfinishedLine = (lines.at(-1)?.length ?? 0) > UNBROKEN_CHARACTERS ? "" : (lines.pop() ?? "");
        return this.#say(lines);
      }
      case "toolCall":
        return Effect.andThen(
          this.flush(),
          slice.tell("tool", `${event.name} ${subjectOfCall(event.input, slice.checkout.root)}`),
        );
      case "usage":
        this.costUsd += event.usage.costUsd ?? 0;
        slice.spend(event.usage.costUsd);
        return Effect.void;
      default:
        return Effect.void;
    }
  };

  flush(): Effect.Effect<void> {
    const line = this.#unfinishedLine;
    this.#unfinishedLine = "";
    return this.#say([line]);
  }

  #say(lines: ReadonlyArray<string>): Effect.Effect<void> {
    const spoken = lines.filter((line) => line.trim() !== "");
    return Effect.forEach(spoken, (line) => this.#slice.tell("text", line), { discard: true });
  }
}

/** False if the limit outlasts the time cap. A reset comes by the time of day, whether or not the machine sleeps. */
const waitOut = Effect.fnUntraced(function* (
  slice: SliceInHand,
  { resetsAt }: RateLimited,
  waitsSoFar: number,
) {
  const { run } = slice;
  const now = yield* Clock.currentTimeMillis;
  const least = (resetsAt === null ? UNKNOWN_RESET_MILLISECONDS : KNOWN_RESET_MILLISECONDS) * 2 ** waitsSoFar;
  const until = Math.max(resetsAt ?? 0, now + Math.min(least, LONGEST_BACKOFF_MILLISECONDS));
  if (until - now >= run.millisecondsLeft()) {
    return false;
  }

  yield* slice.tell("notice", `Rate limited. Waiting until ${new Date(until).toLocaleTimeString("en-GB")}.`);
  run.waits.set(slice.id, until);
  yield* sleepUntil(until, LOOK_MILLISECONDS);
  run.waits.delete(slice.id);
  return true;
});

type Turn<Value> =
  | { readonly kind: "answered"; readonly value: Value }
  /** Another try may do better. If this was one error too many, the run has been halted. */
  | { readonly kind: "error"; readonly message: string; readonly isLast: boolean }
  /** No run can succeed now, and the run has been halted. */
  | { readonly kind: "halted"; readonly message: string };

function stopFor({ _tag, message }: RunError): Stop | undefined {
  switch (_tag) {
    case "NotSignedIn":
      return { kind: "signedOut", reason: message };
    case "RateLimited":
      return { kind: "rateLimited", reason: `The rate limit outlasts the time cap. ${message}` };
    case "NotInstalled":
    case "RunRefused":
      return { kind: "obstacle", reason: message };
    default:
      return undefined;
  }
}

export const takeTurn = Effect.fnUntraced(function* <Value>(
  slice: SliceInHand,
  start: (listener: Listener) => Effect.Effect<Value, RunError>,
  options: { readonly endsAtCaps: boolean },
) {
  const { run } = slice;
  for (let waits = 0; ; waits++) {
    const listener = new Listener(slice);
    const result = yield* Effect.result(start(listener));
    yield* listener.flush();
    yield* slice.save();
    if (Result.isSuccess(result)) {
      return { kind: "answered", value: result.success } as Turn<Value>;
    }

    const error = result.failure;
    if (error._tag === "RateLimited" && (yield* waitOut(slice, error, waits))) {
      continue;
    }
    const stop = stopFor(error) ?? (options.endsAtCaps ? run.exhausted() : undefined);
    if (stop !== undefined) {
      run.halt(stop);
      return { kind: "halted", message: stop.reason } as Turn<Value>;
    }

    // Its share has run out, though the cap has not. It goes on with a new one.
    if (run.purse.isOverdrawn(slice.id)) {
      return { kind: "error", message: error.message, isLast: false } as Turn<Value>;
    }

    run.errorsInRow += 1;
    yield* slice.tell("notice", `Error ${run.errorsInRow} of ${MOST_ERRORS_IN_ROW}: ${error.message}`);
    const isLast = run.errorsInRow >= MOST_ERRORS_IN_ROW;
    if (isLast) {
      run.halt({
        kind: "errors",
        reason: `Stopped after ${MOST_ERRORS_IN_ROW} errors in a row. The last: ${error.message}`,
      });
    }
    return { kind: "error", message: error.message, isLast } as Turn<Value>;
  }
});
