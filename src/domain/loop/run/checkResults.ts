/** What a check's exit means for a slice, and what is kept of its output. */

import { printable } from "../../text/printable.ts";
import { withoutEscapes } from "../../text/withoutEscapes.ts";
import type { CheckRun, Journal } from "./journal.ts";

/** How the repository's pre-commit hook goes among the checks. */
export const HOOK_CHECK = "git hook run pre-commit";

/** The start has the first error, and the end has the summary. */
const HEAD_CHARACTERS = 4000;
const TAIL_CHARACTERS = 12_000;

/** Keeps both ends of an output of any length. */
export class CheckOutput {
  #head = "";
  #tail = "";
  #dropped = 0;

  add(text: string): void {
    const room = HEAD_CHARACTERS - this.#head.length;
    this.#head += text.slice(0, room);
    const tail = this.#tail + text.slice(room);
    this.#tail = tail.slice(-TAIL_CHARACTERS);
    this.#dropped += tail.length - this.#tail.length;
  }

  text(): string {
    const gap = this.#dropped > 0 ? `\n[${this.#dropped} characters are left out here.]\n` : "";
    const plain = withoutEscapes(this.#head + gap + this.#tail);
    return printable(plain).toWellFormed().trim();
  }
}

export function isRed({ result }: CheckRun): boolean {
  return result === "failed" || result === "alreadyFailing";
}

/** The shell's own last words, if it could not find or start the check's program. */
export function whyNotStarted({ output }: CheckRun): string | undefined {
  const [reason, ending = ""] = output
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(-2);
  return /^\[It exited with (?:126|127|9009)\.\]$/.test(ending) ? reason : undefined;
}

type Before = Pick<Journal, "preflight" | "baseline">;

/** The checks that were red in pre-flight. Those that passed before an earlier attempt are not excused. */
export function redInPreflight({ preflight, baseline }: Before): {
  readonly excused: ReadonlyArray<string>;
  readonly owed: ReadonlyArray<string>;
} {
  const red = preflight.filter(isRed).map(({ command }) => command);
  return {
    excused: red.filter((command) => !baseline.passing.includes(command)),
    owed: red.filter((command) => baseline.passing.includes(command)),
  };
}

export function againstPreflight(check: CheckRun, before: Before): CheckRun {
  const isExcused = redInPreflight(before).excused.includes(check.command);
  return isExcused && check.result === "failed" ? { ...check, result: "alreadyFailing" } : check;
}

export const RESULT_WORDS: Readonly<Record<CheckRun["result"], string>> = {
  passed: "passed",
  flaky: "failed, then passed",
  alreadyFailing: "fails, as it did before the slice",
  failed: "failed",
};
