/** The two steps that run the checks: before the agent, and after its commit. */
import * as Effect from "effect/Effect";
import { LoopFiles } from "../../../services/LoopFiles.ts";
import { checksOf } from "../../../src/domain/loop/config.ts";
import { loopPaths } from "../../../src/domain/loop/paths.ts";
import { HOOK_CHECK, redInPreflight, whyNotStarted } from "../../../src/domain/loop/run/checkResults.ts";
import { failure, stateWhileRunning } from "../../../src/domain/loop/run/settle.ts";
import { oneLine } from "../../../src/domain/text/oneLine.ts";
import { inheritedBaseline } from "../baseline.ts";
import { tidy } from "../bystanders.ts";
import { findHook, runCheck } from "../checks.ts";
import { guard, inspect } from "../guard.ts";
import type { SliceInHand } from "../SliceInHand.ts";
import { changedHook, readSurroundings } from "../surroundings.ts";
import { uninstalled } from "../uninstalled.ts";

const REASON_CHARACTERS = 200;

/** They run on the tree as it is committed, and leave it so. */
const runAll = Effect.fnUntraced(function* (slice: SliceInHand, commands: ReadonlyArray<string>) {
  yield* tidy(slice, "unknown");
  const undoEdits = tidy(slice, "checks");
  // One that mends a tracked file would pass its second try, on code that is in no commit.
  const checks = yield* Effect.forEach(commands, (command) => runCheck(slice, command, undoEdits));
  yield* undoEdits;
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
  const [red] = excused;
  const lacking = uninstalled(slice);
  // The check would be excused all night, and prove nothing.
  if (red !== undefined && lacking !== undefined) {
    const summary = `\`${red}\` fails in the workspace, which has no ${lacking}. Have scripts.setup in .ember/settings.toml install that, and trust it with \`ember workspace trust\`.`;
    run.halt({ kind: "obstacle", reason: summary });
    return yield* slice.save({ step: "record", ending: { result: "abandoned", summary, findings: [] } });
  }
  for (const command of owed) {
    yield* run.warn(
      `\`${command}\` passed before an attempt that was not accepted, and has failed since, so it must pass again. Look for what that left behind, in ignored files, submodules and git's config too.`,
    );
  }
  for (const command of excused) {
    yield* run.warn(
      `\`${command}\` was failing before the agent began, so it could not fail a slice by itself.`,
    );
  }
  for (const check of checks.filter(({ command }) => excused.includes(command))) {
    const reason = whyNotStarted(check);
    if (reason !== undefined) {
      yield* run.warn(
        `\`${check.command}\` could not be started (${oneLine(reason, REASON_CHARACTERS)}), so it proves nothing. Install what it needs, or correct it in ${loopPaths.config}.`,
      );
    }
  }

  const running = stateWhileRunning({ ...slice.journal, preflight: checks, baseline }, run.facts.root);
  yield* (yield* LoopFiles).restoreState(checkout.root, running);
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
