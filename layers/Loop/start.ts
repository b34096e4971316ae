/** `run` and `afk`. */
import { randomBytes } from "node:crypto";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { Foreground } from "../../services/Foreground.ts";
import { Home } from "../../services/Home.ts";
import type { ResumeRequest, StartRequest } from "../../services/Loop.ts";
import { LoopFiles } from "../../services/LoopFiles.ts";
import { LoopRuns } from "../../services/LoopRuns.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import { checksOf } from "../../src/domain/loop/config.ts";
import { orderedPrds, pendingSlices, readySlices } from "../../src/domain/loop/order.ts";
import { loopPaths } from "../../src/domain/loop/paths.ts";
import { namedSlice } from "../../src/domain/loop/run/choose.ts";
import {
  capWarnings,
  describeCaps,
  NO_COST_WARNING,
  SPENDING_NOTICE,
} from "../../src/domain/loop/run/report.ts";
import { isUnfinished } from "../../src/domain/loop/run/settle.ts";
import { type Sightings, whereaboutsWarnings, withoutGone } from "../../src/domain/loop/whereabouts.ts";
import { someOf } from "../../src/domain/workspace/names.ts";
import {
  dirtIn,
  dirtyTree,
  hasCommit,
  makeFirstCommit,
  neverCommitted,
  openCheckout,
  refuseHalfDone,
  refuseNameless,
  refuseOtherAgents,
  stash,
  termsFor,
} from "./admission.ts";
import { followBranches, lostWarnings } from "./branches.ts";
import { refusal } from "./disk.ts";
import { JournalStore } from "./JournalStore.ts";
import { type Agenda, firstInCheckout, workInCheckout, workInWorkspaces } from "./lanes.ts";
import { Run, type RunFacts } from "./Run.ts";
import { reportOf, supervise } from "./supervise.ts";

export const newRun = Effect.fnUntraced(function* (
  facts: Pick<RunFacts, "command" | "root" | "terms" | "store">,
  slices: number,
  { maxHours, maxSpend }: ResumeRequest,
) {
  const { loop } = facts.terms.config;
  const caps = { slices, hours: maxHours ?? loop.maxHours, spendUsd: maxSpend ?? loop.maxSpendUsd };
  const time = new Date(yield* Clock.currentTimeMillis)
    .toISOString()
    .replace(/\D/g, "")
    .slice(0, "yyyymmddhhmmss".length);
  const id = `${time}-${randomBytes(2).toString("hex")}`;
  const session = (yield* Home).environment.EMBER_SESSION ?? null;
  return new Run({ ...facts, id, caps, session }, yield* Foreground, yield* Clock.Clock);
});

const introduce = Effect.fnUntraced(function* (run: Run, { state }: Agenda, agent: Agent, evaluator: Agent) {
  const { caps, command, terms } = run.facts;
  const checks = checksOf(terms.config);
  const judged = evaluator === agent ? "" : `, judged by ${evaluator.name}`;
  yield* run.tell("notice", null, describeCaps(caps));
  if (command === "afk" && agent.capabilities.cost.has) {
    yield* run.tell("notice", null, SPENDING_NOTICE);
  }
  yield* run.tell("notice", null, `Agent: ${agent.name}${judged}. Checks: ${checks.join("; ") || "none"}.`);

  const warnings = [
    ...(command === "afk" ? capWarnings(state, pendingSlices(state).length, caps) : []),
    !agent.capabilities.cost.has && NO_COST_WARNING,
    agent.capabilities.cost.has &&
      !evaluator.capabilities.cost.has &&
      "The evaluator reports no cost, so its runs do not count toward the cap on spending.",
    checks.length === 0 &&
      `There are no checks, so only the evaluator judges. Add some to ${loopPaths.config}.`,
    terms.config.runner.bypassPermissions &&
      "runner.bypassPermissions is set, so the agent may run any command.",
  ];
  yield* Effect.forEach(
    warnings.filter((warning) => warning !== false),
    (warning) => run.warn(warning),
  );
});

export const start = Effect.fnUntraced(function* (request: StartRequest, sightings: Sightings) {
  const files = yield* LoopFiles;
  const root = yield* files.locate(request.folder);
  const held = yield* (yield* LoopRuns).hold(root);
  const store = new JournalStore(held.journals);

  const [unfinished] = yield* store.all();
  if (unfinished !== undefined || isUnfinished(yield* files.readState(root))) {
    return yield* refusal(
      `An earlier loop was interrupted${unfinished ? ` in ${unfinished.sliceId}` : ""}. Finish that with \`ember resume\`, or abandon it with \`ember resume --discard\`.`,
    );
  }

  const preview = yield* files.preview(root);
  if (preview.faults.length === 0 && orderedPrds(preview.state).length === 0) {
    const why = preview.warnings.join(" ") || `There is no PRD in ${loopPaths.prds}.`;
    return yield* refusal(`${why} Write one with \`ember plan "<description>"\`.`);
  }
  const synced = yield* files.sync(root);
  const origin = yield* openCheckout(root, null);
  const { state: stored, unmerged, lost } = yield* followBranches(origin, synced.state);
  const state = withoutGone(stored, sightings, new Date(yield* Clock.currentTimeMillis).toISOString());
  const warnings = [...whereaboutsWarnings(stored, sightings), ...lostWarnings(state, lost)];
  const named = request.slice === undefined ? undefined : namedSlice(state, request.slice);
  if (typeof named === "string") {
    return yield* refusal(named);
  }

  const { config, warnings: configWarnings } = yield* files.prepare(root);
  const { terms, agent, evaluator } = yield* termsFor(config, request);
  const slices = request.command === "run" ? 1 : (request.maxSlices ?? config.loop.maxAfkSlices);
  const run = yield* newRun({ command: request.command, root, terms, store }, slices, request);
  const agenda: Agenda = { request, origin, state, named, unmerged };

  const usesWorkspaces = request.workspace === true || request.parallel !== undefined;
  const hasWork = (usesWorkspaces ? (named ?? readySlices(state)[0]) : firstInCheckout(agenda)) !== undefined;
  const dirt = hasWork ? yield* dirtIn(origin, store) : [];
  const isNew = hasWork && !(yield* hasCommit(origin));
  if (isNew && dirt.length > 0) {
    return yield* neverCommitted(dirt);
  }
  if (hasWork && !usesWorkspaces) {
    yield* refuseOtherAgents(root);
    yield* refuseHalfDone(held.gitFolder);
    yield* dirt.length > 0 && !request.clean ? dirtyTree(dirt) : Effect.void;
  }
  yield* hasWork ? refuseNameless(origin) : Effect.void;

  yield* introduce(run, agenda, agent, evaluator);
  yield* Effect.forEach([...configWarnings, ...synced.warnings, ...warnings], (warning) => run.warn(warning));
  // Not before: a squash that is half done looks like a reset, and is refused as a dirty tree.
  if ([...sightings.values()].includes("gone")) {
    yield* files.updateState(root, () => state);
  }
  if (!hasWork) {
    return yield* reportOf(run, origin);
  }

  if (isNew) {
    yield* makeFirstCommit(origin);
    yield* run.tell("notice", null, "The repository had no commit, so it has been given an empty one.");
  }
  if (dirt.length > 0) {
    yield* run.warn(
      usesWorkspaces
        ? `Uncommitted work in ${someOf(dirt)} stays here, and is not in the workspace.`
        : yield* stash(origin, store, dirt),
    );
  }
  return yield* usesWorkspaces
    ? supervise(run, held, origin, workInWorkspaces(run, agenda))
    : supervise(run, held, origin, workInCheckout(run, agenda));
}, Effect.scoped);
