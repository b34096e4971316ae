import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import * as Semaphore from "effect/Semaphore";
import * as SubscriptionRef from "effect/SubscriptionRef";
import { Notes } from "../../services/Notes.ts";
import { Store } from "../../services/Store.ts";
import { CheckRefused, TodoCheck } from "../../services/TodoCheck.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { TODO_ARCHIVE_FILE, TODO_FILE } from "../../src/domain/notes/folder.ts";
import {
  applyProposals,
  excessOf,
  type Proposals,
  reasonText,
  takeBack,
} from "../../src/domain/todo/check/proposals.ts";
import {
  type CheckReport,
  CheckState,
  ended,
  hasChanges,
  neverChecked,
  type SourceReport,
  waitingReport,
  withSource,
} from "../../src/domain/todo/check/report.ts";
import type { SourceId } from "../../src/domain/todo/sources.ts";
import { askAgent, type Errand } from "./askAgent.ts";
import { planSource } from "./planSource.ts";

const STORE_KEY = "todoCheck.v1";
const Stored = Schema.fromJsonString(CheckState);

/** This leaves some of the runner's turns to other work. */
const SOURCES_AT_ONCE = 2;

type Request = Parameters<TodoCheck["Service"]["start"]>[0];

const make = Effect.gen(function* () {
  const notes = yield* Notes;
  const store = yield* Store;
  const scope = yield* Effect.scope;
  const services = yield* Effect.context<Effect.Services<ReturnType<typeof askAgent>>>();

  const stored = Option.getOrElse(
    Schema.decodeUnknownOption(Stored)(yield* store.recall(STORE_KEY)),
    () => neverChecked,
  );
  const state = yield* SubscriptionRef.make<CheckState>({
    ...stored,
    report: stored.report && ended(stored.report),
  });
  const current = SubscriptionRef.get(state);
  const oneAtATime = Semaphore.makeUnsafe(1).withPermits(1);
  let running: Fiber.Fiber<void> | undefined;

  const change = Effect.fnUntraced(function* (next: (state: CheckState) => CheckState) {
    yield* SubscriptionRef.update(state, next);
    yield* store.remember(STORE_KEY, JSON.stringify(yield* current));
  });

  function note(source: SourceId, news: (report: SourceReport) => Partial<SourceReport>) {
    return change((before) => {
      const known = before.report?.sources.find((other) => other.source === source);
      return before.report && known
        ? withSource(before, before.report, { ...known, ...news(known) })
        : before;
    });
  }

  const whenIdle = Effect.gen(function* () {
    const now = yield* current;
    if (now.report?.state === "running") {
      return yield* new CheckRefused({
        message: "A check is running. Wait for it, or stop it with `ember todo check cancel`.",
      });
    }
    return now;
  });

  const readFiles = Effect.gen(function* () {
    const [list, archive] = yield* Effect.all([notes.read(TODO_FILE), notes.read(TODO_ARCHIVE_FILE)]);
    return { list: list?.text ?? "", archive: archive?.text ?? "" };
  });

  function giveUp(source: SourceId, problem: string) {
    return note(source, () => ({ state: "unreached", problem }));
  }

  /** A cancel must not come between changing the list and noting what was changed. */
  const settle = Effect.fnUntraced(function* (source: SourceId, proposals: Proposals) {
    const problem = reasonText(proposals.problem ?? "") || null;
    const objection = proposals.reached ? excessOf(proposals) : (problem ?? "The agent gave no reason.");
    if (objection !== undefined) {
      return yield* giveUp(source, objection);
    }

    const outcome = yield* notes.update([TODO_FILE, TODO_ARCHIVE_FILE], ([list, archive]) => {
      const { list: text, ...value } = applyProposals({ list, archive }, source, proposals);
      return Effect.succeed({ writes: [{ name: TODO_FILE, text }], value });
    });
    yield* note(source, ({ added, ticked }) => ({
      state: "checked",
      problem,
      added: [...added, ...outcome.added],
      ticked: [...ticked, ...outcome.ticked],
      skipped: outcome.skipped,
    }));
  }, Effect.uninterruptible);

  function checkSource({ agent, environment }: Request, { source, since }: SourceReport) {
    const onLookup = note(source, ({ lookups }) => ({ lookups: lookups + 1 }));
    return Effect.gen(function* () {
      yield* note(source, () => ({ state: "reading" }));
      const errand: Errand = { ...(yield* readFiles), source, since, agent, environment, onLookup };
      yield* settle(source, yield* askAgent(errand));
    }).pipe(Effect.catch(({ message }) => giveUp(source, message)));
  }

  const latest = (begun: CheckReport) => Effect.map(current, ({ report }) => report ?? begun);

  const start = Effect.fnUntraced(
    function* (request: Request) {
      const before = yield* whenIdle;
      const startedAt = yield* Clock.currentTimeMillis;
      const sources = request.sources.map((source) => waitingReport(before, source, startedAt));
      const begun: CheckReport = { startedAt, agent: request.agent.name, state: "running", sources };
      yield* change((now) => ({ ...now, report: begun }));

      const options = { concurrency: SOURCES_AT_ONCE, discard: true } as const;
      running = yield* Effect.forEach(sources, (source) => checkSource(request, source), options).pipe(
        Effect.tapDefect((defect) => Effect.logError("A todo check hit a bug", defect)),
        Effect.interruptible,
        Effect.ensuring(change((now) => ({ ...now, report: now.report && ended(now.report) }))),
        Effect.provide(services),
        Effect.forkIn(scope, { startImmediately: true }),
      );
      return Effect.andThen(Fiber.await(running), latest(begun));
    },
    Effect.uninterruptible,
    oneAtATime,
  );

  const undo = Effect.gen(function* () {
    const { report, lastChecked } = yield* whenIdle;
    if (report?.state !== "finished" || !hasChanges(report)) {
      return yield* new CheckRefused({ message: "The last check changed nothing, or is undone already." });
    }

    const kept = yield* notes.update([TODO_FILE], ([list]) => {
      const result = takeBack(list, report.sources);
      return Effect.succeed({ writes: [{ name: TODO_FILE, text: result.list }], value: result.kept });
    });
    const earlier = report.sources
      .filter(({ state }) => state === "checked")
      .map(({ source, since }) => [source, since]);
    yield* change(() => ({
      lastChecked: { ...lastChecked, ...Object.fromEntries(earlier) },
      report: { ...report, state: "undone" },
    }));
    return kept;
  }).pipe(Effect.uninterruptible, oneAtATime);

  const plan = Effect.fnUntraced(function* (
    wanted: ReadonlyArray<SourceId>,
    environment: Environment | undefined,
  ) {
    const [before, now, files] = yield* Effect.all([current, Clock.currentTimeMillis, readFiles]);
    const sources = yield* Effect.forEach(wanted, (source) =>
      planSource({ ...files, source, since: waitingReport(before, source, now).since }, environment),
    );
    return { startedAt: new Date(now).toISOString(), sources };
  }, Effect.provide(services));

  /** The sources of one plan make one report, which one undo takes back. */
  const apply = Effect.fnUntraced(function* (source: SourceId, proposals: Proposals, startedAt: number) {
    const before = yield* whenIdle;
    const isSamePlan = before.report?.startedAt === startedAt && before.report.state === "finished";
    const report: CheckReport = isSamePlan
      ? before.report
      : { startedAt, agent: null, state: "finished", sources: [] };
    if (!report.sources.some((known) => known.source === source)) {
      yield* change((now) => withSource(now, report, waitingReport(now, source, startedAt)));
    }
    yield* Effect.catch(settle(source, proposals), ({ message }) => giveUp(source, message));
    return yield* latest(report);
  }, oneAtATime);

  const cancel = Effect.suspend(() => (running ? Fiber.interrupt(running) : Effect.void));
  return TodoCheck.of({ current, changes: SubscriptionRef.changes(state), start, cancel, undo, plan, apply });
});

export const TodoCheckLive = Layer.effect(TodoCheck, make);
