/** Whether an evaluator's answer is a verdict, and its own. */
import * as Schema from "effect/Schema";
import { Verdict } from "../state.ts";

/** One that contradicts itself is sent back, like any other that does not fit. */
export const ConsistentVerdict = Verdict.check(
  Schema.makeFilter(
    ({ passed, issues }) =>
      !passed ||
      issues.length === 0 ||
      "`passed` is true, yet `issues` gives reasons to fail. Set it to false, or if they are only remarks, move them to `summary`",
  ),
);

/** These need not be valid JSON: a rejection that is cut short or lacks a field is still one. */
const REJECTION = /passed\\?["']?\s*:\s*["']?false\b/i;
const PASS = /passed\\?"\s*:\s*true\b/;

function squeezed(text: string): string {
  return text.replace(/^[+-]|[\s\\]/gm, "");
}

/**
 * The last JSON in a reply is taken for the answer, and it may be a quotation of what the agent wrote.
 * Gives why a pass cannot be believed, if it cannot. `evidence` is what the evaluator was shown.
 */
export function doubtAbout(verdict: Verdict, reply: string, evidence: string): string | undefined {
  if (!verdict.passed) {
    return undefined;
  }
  if (REJECTION.test(reply)) {
    return "Its answer holds both a pass and a rejection.";
  }
  const summary = squeezed(`"summary":${JSON.stringify(verdict.summary)}`);
  return PASS.test(evidence) && squeezed(evidence).includes(summary)
    ? "Its pass is a copy of one in the slice's diff or in a check's output."
    : undefined;
}
