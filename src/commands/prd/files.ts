/** The commands that keep the loop's files, and run no agent. */
import * as Effect from "effect/Effect";
import type { Git } from "../../../services/Git.ts";
import { Home } from "../../../services/Home.ts";
import { Loop } from "../../../services/Loop.ts";
import { LoopFiles } from "../../../services/LoopFiles.ts";
import { type HeldCheckout, LoopRuns } from "../../../services/LoopRuns.ts";
import { Skills } from "../../../services/Skills.ts";
import { checksOf } from "../../domain/loop/config.ts";
import { loopPaths, PRD_SKILL } from "../../domain/loop/paths.ts";
import { resetState } from "../../domain/loop/reset.ts";
import { statusOf } from "../../domain/loop/status.ts";
import { withDoubts } from "../../domain/loop/sync/doubts.ts";
import type { Handlers } from "../handlers.ts";
import { checkoutOf } from "./place.ts";
import { readStatus } from "./snapshot.ts";
import { readSightings } from "./whereabouts.ts";

const NO_CHECKS = `There are no checks, so only the evaluator will judge a slice. List your test commands under checks.default in ${loopPaths.config}.`;

/** The loop works without it, so a failure is only a warning. */
const installPrdSkill = Effect.fnUntraced(function* (root: string) {
  const { environment } = yield* Home;
  return yield* (yield* Skills)
    .install({ names: [PRD_SKILL], scope: "project", cwd: root, environment })
    .pipe(
      Effect.map((skills) => ({ skills, warnings: [] })),
      Effect.catch(({ message }) => Effect.succeed({ skills: [], warnings: [message] })),
    );
});

export const resetSlices = Effect.fnUntraced(function* (root: string, held: HeldCheckout, all: boolean) {
  const files = yield* LoopFiles;
  const before = yield* files.readState(root);
  const { state, slices } = resetState(before, all, new Date().toISOString());
  const forgotRun =
    before.currentRun !== null || Object.values(before.slices).some(({ status }) => status === "running");
  const found = forgotRun ? yield* files.preview(root) : undefined;
  yield* held.forget;
  if (forgotRun || slices.length > 0) {
    yield* files.updateState(root, () => (found ? withDoubts(state, found.state) : state));
  }
  return { slices, forgotRun, removed: found?.changes.removed ?? [] };
});

export const loopFileHandlers: Handlers<Git | Home | Loop | LoopFiles | LoopRuns | Skills> = {
  init: Effect.fnUntraced(function* (_input, caller) {
    const files = yield* LoopFiles;
    const root = yield* checkoutOf(caller);
    yield* (yield* LoopRuns).hold(root);

    const prepared = yield* files.prepare(root);
    const installed = yield* installPrdSkill(root);
    const synced = yield* files.sync(root);

    const checks = checksOf(prepared.config);
    const lacksChecks = checks.length === 0 && prepared.config.checks.enabled;
    const warnings = [
      ...synced.warnings,
      ...prepared.warnings,
      ...(lacksChecks ? [NO_CHECKS] : []),
      ...installed.warnings,
    ];
    return {
      ...statusOf(root, { ...synced, warnings }, false, yield* readSightings(root, synced.state)),
      checks,
      changes: synced.changes,
      skills: installed.skills,
    };
  }, Effect.scoped),

  status: Effect.fnUntraced(function* (_input, caller) {
    return (yield* readStatus(yield* checkoutOf(caller))).status;
  }),

  reset: Effect.fnUntraced(function* ({ all = false }, caller) {
    const root = yield* checkoutOf(caller);
    const held = yield* (yield* LoopRuns).hold(root);
    const warnings = yield* (yield* Loop).restoreTerms(root, held);
    return { ...(yield* resetSlices(root, held, all)), warnings };
  }, Effect.scoped),
};
