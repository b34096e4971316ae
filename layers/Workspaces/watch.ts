/** When workspaces are looked at. As for a card's badge, git runs only while a window is open. */
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Stream from "effect/Stream";
import { Config } from "../../services/Config.ts";
import { Git } from "../../services/Git.ts";
import { Sessions } from "../../services/Sessions.ts";
import type { Store } from "../../services/Store.ts";
import { Windows } from "../../services/Windows.ts";
import { Pacer } from "../../src/domain/events/Pacer.ts";
import { limits } from "../../src/domain/limits.ts";
import { blamesNetwork } from "../../src/domain/project/gitFailure.ts";
import type { Card } from "../../src/domain/session/session.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { hasReturned, type Presence } from "../../src/domain/window/window.ts";
import { type WorkspaceId, workspaceHolding } from "../../src/domain/workspace/workspace.ts";
import { fetchBranch } from "./base.ts";
import { Registry } from "./Registry.ts";
import { gitIn } from "./repository.ts";
import type { Survey } from "./survey.ts";

/** In milliseconds. */
const AFTER_A_CHANGE = 300;
const WHILE_IN_USE = 15_000;
const AFTER_RETURNING = 3000;

export const watchWorkspaces = Effect.fnUntraced(function* (survey: Survey) {
  const registry = yield* Registry;
  const config = yield* Config;
  const services = yield* Effect.context<Git | Registry | Store>();
  const run = yield* FiberSet.makeRuntime();
  const pace = (work: Effect.Effect<void, never, Git | Registry | Store>) =>
    new Pacer(Effect.provide(work, services), run);
  const suspects = new Set<WorkspaceId>();
  /** A fetch that failed may have asked for a key, and must not ask every few minutes. Being offline asks for none. */
  const unreachable = new Set<string>();
  let fetchedAt = Number.NEGATIVE_INFINITY;
  let cards: ReadonlyArray<Card> = [];
  let presences: ReadonlyArray<Presence> = [];

  const live = () => registry.records().filter(({ phase }) => phase === "live");
  const holderOf = (card: Card) => workspaceHolding(live(), card.cwd)?.id;

  const looks = pace(
    Effect.suspend(() => {
      const due = new Set(suspects);
      suspects.clear();
      const projects = new Set(
        registry
          .records()
          .filter(({ id }) => due.has(id))
          .map(({ project }) => project),
      );
      return Effect.forEach(
        projects,
        (project) => Effect.ignore(survey(project, (id) => due.has(id), true)),
        { discard: true },
      );
    }),
  );

  function suspect(id: WorkspaceId | undefined): void {
    if (id !== undefined && presences.length > 0) {
      suspects.add(id);
      looks.within(AFTER_A_CHANGE);
    }
  }

  function suspectAll(records: ReadonlyArray<{ readonly id: WorkspaceId }>): void {
    for (const { id } of records) {
      suspect(id);
    }
  }

  const polls: Pacer = pace(
    Effect.sync(() => {
      const isShown = (card: Card) => presences.some(({ session }) => session === card.id);
      const inUse = cards.filter(
        (card) => isShown(card) || (card.agent !== null && card.status.state === "working"),
      );
      inUse.map(holderOf).forEach(suspect);
      if (presences.length > 0) {
        polls.within(WHILE_IN_USE);
      }
    }),
  );

  const fetchBases = Effect.gen(function* () {
    const tracking = live().filter(({ base }) => base.ref.startsWith("refs/remotes/"));
    for (const sharing of Map.groupBy(tracking, ({ project, base }) => `${base.ref} ${project}`).values()) {
      const [first] = sharing;
      if (first?.remote && !unreachable.has(first.project)) {
        const git = yield* gitIn(first.project, first.project);
        const fetched = yield* fetchBranch(git, first.remote, first.base.branch);
        if (fetched.kind === "failed" && !blamesNetwork(fetched.reason)) {
          unreachable.add(first.project);
        }
        suspectAll(sharing);
      }
    }
  });

  const fetches: Pacer = pace(
    Effect.gen(function* () {
      if (presences.length > 0) {
        fetchedAt = Date.now();
        yield* (yield* config.settings).workspaces.fetchBases ? fetchBases : Effect.void;
        fetches.within(limits.baseFetchMinutes * MINUTE_MILLISECONDS);
      }
    }),
  );

  function takeCards(latest: ReadonlyArray<Card>): void {
    const wasWorking = new Set(cards.filter(({ status }) => status.state === "working").map(({ id }) => id));
    cards = latest;
    latest
      .filter(({ id, status }) => wasWorking.has(id) && status.state !== "working")
      .map(holderOf)
      .forEach(suspect);
  }

  function takePresences(latest: ReadonlyArray<Presence>): void {
    const isBack = hasReturned(presences, latest);
    presences = latest;
    if (isBack) {
      suspectAll(live());
      polls.within(WHILE_IN_USE);
      // By the wall clock, which unlike a timer goes on while a laptop sleeps.
      const pause = limits.baseFetchMinutes * MINUTE_MILLISECONDS;
      fetches.within(Math.min(pause, Math.max(AFTER_RETURNING, fetchedAt + pause - Date.now())));
    }
  }

  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      for (const pacer of [looks, polls, fetches]) {
        pacer.stop();
      }
    }),
  );
  yield* Effect.forkScoped(
    Stream.runForEach((yield* Sessions).changes, (latest) => Effect.sync(() => takeCards(latest))),
  );
  yield* Effect.forkScoped(
    Stream.runForEach((yield* Windows).changes, (latest) => Effect.sync(() => takePresences(latest))),
  );
  yield* (yield* Git).onRewrite(({ root }) => suspect(workspaceHolding(live(), root)?.id));

  return {
    /** Something was done to a workspace, so its project's are looked at again, and its remote is worth another try. */
    afterChange(project: string): void {
      unreachable.delete(project);
      suspectAll(registry.records().filter((record) => record.project === project));
    },
  };
});
