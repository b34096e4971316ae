/** A fresh, read-only run judges the slice. Nothing but its `passed` makes a criterion done. */
import * as Effect from "effect/Effect";
import { AgentRunner } from "../../../services/AgentRunner.ts";
import type { Ending, Journal } from "../../../src/domain/loop/run/journal.ts";
import { evaluatorPrompt } from "../../../src/domain/loop/run/prompts.ts";
import { failure } from "../../../src/domain/loop/run/settle.ts";
import { ConsistentVerdict, doubtAbout } from "../../../src/domain/loop/run/verdict.ts";
import type { Verdict } from "../../../src/domain/loop/state.ts";
import { BadOutput, type RunError } from "../../../src/domain/run/errors.ts";
import type { RunRequest } from "../../../src/domain/run/request.ts";
import { oneLine } from "../../../src/domain/text/oneLine.ts";
import { instructions, type Listener, takeTurn } from "../agentRuns.ts";
import { refusal } from "../disk.ts";
import type { SliceInHand } from "../SliceInHand.ts";

const SUMMARY_CHARACTERS = 1000;
const ISSUE_CHARACTERS = 2000;
const MOST_ISSUES = 30;

function bounded({ passed, issues, summary }: Verdict): Verdict {
  return {
    passed,
    issues: issues.slice(0, MOST_ISSUES).map((issue) => oneLine(issue, ISSUE_CHARACTERS)),
    summary: oneLine(summary, SUMMARY_CHARACTERS),
  };
}

/** With no diff there is nothing to fix. */
function notPassed(journal: Journal, diff: string, reason: string, findings: ReadonlyArray<string>): Ending {
  return diff === ""
    ? { result: "unproven", summary: `The agent changed nothing. ${reason}`, findings }
    : failure(journal, reason, findings);
}

export const evaluate = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { checkout, journal, run } = slice;
  const { config, agent, evaluator, model } = journal.terms;
  const runner = yield* AgentRunner;
  const diff = yield* checkout.diff(journal.base, journal.commit ?? journal.base);
  const request: RunRequest = {
    agent: evaluator,
    prompt: evaluatorPrompt(yield* instructions("evaluate"), journal, diff),
    model: (evaluator === agent && model) || undefined,
    cwd: checkout.root,
    environment: checkout.environment,
    access: { mode: "readOnly" },
    timeoutMilliseconds: config.runner.timeoutMs,
  };

  let isGarbled = false;
  const noteGarbled = ({ _tag }: RunError) =>
    Effect.sync(() => {
      isGarbled = _tag === "BadOutput";
    });
  const start = Effect.fnUntraced(function* (listener: Listener) {
    const { answer, reply, usage } = yield* runner
      .structured(request, ConsistentVerdict, listener.hear)
      .pipe(Effect.tapError(noteGarbled));
    // The listener does not hear a run that repairs the answer.
    slice.spend(usage.costUsd === null ? null : Math.max(usage.costUsd - listener.costUsd, 0));
    const doubt = doubtAbout(answer, reply, request.prompt);
    return doubt === undefined ? bounded(answer) : yield* new BadOutput({ message: doubt });
  });

  let turn = yield* takeTurn(slice, start, { endsAtCaps: false });
  // A second evaluation costs less than doing the work again. A garbled answer has had its second try.
  if (turn.kind === "error" && !turn.isLast && !isGarbled) {
    turn = yield* takeTurn(slice, start, { endsAtCaps: false });
  }

  if (turn.kind === "halted") {
    return yield* refusal(turn.message);
  }
  if (turn.kind === "error") {
    const reason = `The evaluator gave no verdict: ${turn.message}`;
    const findings = [
      "The evaluator gave no verdict, so the work could not be accepted. It may have been right.",
    ];
    return yield* slice.save({ step: "revert", ending: notPassed(journal, diff, reason, findings) });
  }

  run.errorsInRow = 0;
  const verdict = turn.value;
  const { passed, issues, summary } = verdict;
  if (passed) {
    return yield* slice.save({ verdict, step: "record", ending: { result: "done", summary, findings: [] } });
  }
  const reason = `The evaluator rejected it: ${summary || issues.join(" ")}`;
  const findings = [summary, ...issues].filter((finding) => finding !== "");
  yield* slice.save({ verdict, step: "revert", ending: notPassed(journal, diff, reason, findings) });
});
