/** The two steps that run the checks: before the agent, and after its commit. */
import * as Effect from "effect/Effect";
import { checksOf } from "../../../src/domain/loop/config.ts";
import { HOOK_CHECK, redInPreflight } from "../../../src/domain/loop/run/checkResults.ts";
import { failure } from "../../../src/domain/loop/run/settle.ts";
import { inheritedBaseline } from "../baseline.ts";
import { tidy } from "../bystanders.ts";
import { findHook, runCheck } from "../checks.ts";
import { guard, inspect } from "../guard.ts";
import type { SliceInHand } from "../SliceInHand.ts";
import { changedHook, readSurroundings } from "../surroundings.ts";

/** They run on the tree as it is committed, and leave it so. */
const runAll = Effect.fnUntraced(function* (slice: SliceInHand, commands: ReadonlyArray<string>) {
  yield* tidy(slice, "unknown");
  const checks = yield* Effect.forEach(commands, (command) => runCheck(slice, command));
  yield* tidy(slice, "checks");
  return checks;
});

export const preflight = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { checkout, run } = slice;
  const hook = yield* findHook(checkout);
  const baseline = yield* inheritedBaseline(slice);
  // An attempt that took the hook away has not made it any less of a check.
  const hasHook = hook.runs || (baseline.passing.includes(HOOK_CHECK) && changedHook(baseline));
  const checks = yield* runAll(slice, [
    ...checksOf(slice.journal.terms.config),
    ...(hasHook ? [HOOK_CHECK] : []),
  ]);

  const { excused, owed } = redInPreflight({ preflight: checks, baseline });
  for (const command of owed) {
    yield* run.warn(
      `\`${command}\` passed before an attempt that was not accepted, and has failed since, so it must pass again. Look for what that left in ignored files, submodules or git's config.`,
    );
  }
  for (const command of excused) {
    yield* run.warn(
      `\`${command}\` was failing before the agent began, so it could not fail a slice by itself.`,
    );
  }

  yield* slice.save({
    step: "work",
    preflight: checks,
    baseline,
    base: (yield* checkout.head()).commit,
    surroundings: yield* readSurroundings(slice, hook.file, baseline),
    guarded: yield* guard(slice),
  });
});

export const check = Effect.fnUntraced(function* (slice: SliceInHand) {
  const hook = slice.journal.checks.filter(({ command }) => command === HOOK_CHECK);
  const checks = [...(yield* runAll(slice, checksOf(slice.journal.terms.config))), ...hook];
  // The checks run the agent's code too.
  yield* inspect(slice);

  const { journal } = slice;
  const failed = checks.filter(({ result }) => result === "failed");
  if (failed.length === 0) {
    return yield* slice.save({ checks, step: journal.ending === null ? "evaluate" : "revert" });
  }

  slice.run.errorsInRow = 0;
  const summary = `${failed.map(({ command }) => `\`${command}\``).join(" and ")} failed.`;
  const findings = failed.map(({ command, output }) => `\`${command}\` failed:\n${output}`);
  yield* slice.save({
    checks,
    step: "revert",
    ending: journal.ending ?? failure(journal, summary, findings),
  });
});
