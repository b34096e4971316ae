import { isDeepStrictEqual } from "node:util";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Layer from "effect/Layer";
import * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { Bridge } from "../../services/Bridge.ts";
import { Config } from "../../services/Config.ts";
import { Git } from "../../services/Git.ts";
import { type Pane, Panes } from "../../services/Panes.ts";
import { Ports } from "../../services/Ports.ts";
import { Projects } from "../../services/Projects.ts";
import { Sessions } from "../../services/Sessions.ts";
import { Surroundings } from "../../services/Surroundings.ts";
import { Windows } from "../../services/Windows.ts";
import { Workspaces } from "../../services/Workspaces.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { Pacer } from "../../src/domain/events/Pacer.ts";
import type { Surrounding } from "../../src/domain/project/surrounding.ts";
import type { Card, SessionId } from "../../src/domain/session/session.ts";
import type { StatusSignal } from "../../src/domain/status/signals.ts";
import { hasReturned, type Presence } from "../../src/domain/window/window.ts";
import { Checkouts } from "./Checkouts.ts";
import { keepGrouped } from "./keepGrouped.ts";
import { PortWatch } from "./PortWatch.ts";

/** In milliseconds, how soon a checkout is looked at again. Typing alone never causes a look. */
const AFTER_A_COMMAND = 100;
const AFTER_ENTER = 700;
const WHILE_WORKING = 4000;
/** An editor elsewhere may change the files, so the session that a window shows is polled. No other is. */
const WHILE_SHOWN = 15_000;

/** Most sessions have no server, and share their tree's very checkout, so few need comparing in depth. */
function isSame(left: Surrounding, right: Surrounding): boolean {
  const isBare = ({ servers, conflict }: Surrounding) => servers.length === 0 && conflict === null;
  const isPlainlySame = left.checkout === right.checkout && isBare(left) && isBare(right);
  return isPlainlySame || isDeepStrictEqual(left, right);
}

const make = Effect.gen(function* () {
  const config = yield* Config;
  const panes = yield* Panes;
  const sessions = yield* Sessions;
  const workspaces = yield* Workspaces;
  const ownPort = Number(new URL((yield* Bridge).url).port);
  const run = yield* FiberSet.makeRuntime();
  const changes = new Emitter<ReadonlyArray<Surrounding>>();

  let cards: ReadonlyArray<Card> = [];
  let presences: ReadonlyArray<Presence> = [];
  let published: ReadonlyArray<Surrounding> = [];

  const grouping = new Pacer(
    Effect.suspend(() => keepGrouped(checkouts, sessions, config, workspaces)),
    run,
  );
  const checkouts: Checkouts = new Checkouts({
    git: yield* Git,
    projects: yield* Projects,
    run,
    isWatched: () => presences.length > 0,
    changed() {
      publish();
      grouping.within(0);
    },
  });

  const ports = new PortWatch({
    ports: yield* Ports,
    ownPort,
    run,
    isWatched: () => presences.length > 0,
    checked: publish,
  });

  function surroundingOf({ id, panes: ids }: Pick<Card, "id" | "panes">): Surrounding {
    return {
      session: id,
      checkout: checkouts.of(id),
      servers: ports.serversOf(ids),
      conflict: ports.conflictOf(ids),
    };
  }

  /** One that has not changed stays the same object, and so is not sent again. */
  function publish(): void {
    const earlier = new Map(published.map((surrounding) => [surrounding.session, surrounding]));
    const all = cards.map(surroundingOf).map((surrounding) => {
      const known = earlier.get(surrounding.session);
      return known !== undefined && isSame(known, surrounding) ? known : surrounding;
    });
    if (
      all.length !== published.length ||
      all.some((surrounding, index) => surrounding !== published[index])
    ) {
      published = all;
      changes.emit(all);
    }
  }

  const polls: Pacer = new Pacer(
    Effect.sync(() => {
      for (const session of presences.flatMap((presence) => presence.session ?? [])) {
        checkouts.suspect(session, 0);
        polls.within(WHILE_SHOWN);
      }
    }),
    run,
  );

  function afterCommand(session: SessionId): void {
    checkouts.suspect(session, AFTER_A_COMMAND);
    ports.checkWithin(AFTER_A_COMMAND);
  }

  function takeSignal({ id, session }: Pane, signal: StatusSignal): void {
    ports.take(id, signal);
    if (signal.kind === "shellMark" && signal.mark === "finished") {
      afterCommand(session);
    } else if (signal.kind === "input" && signal.text.includes("\r")) {
      checkouts.suspect(session, AFTER_ENTER);
    } else if (
      signal.kind === "screen" &&
      cards.find((card) => card.id === session)?.status.state === "working"
    ) {
      checkouts.suspect(session, WHILE_WORKING);
    }
  }

  function watch(pane: Pane): Effect.Effect<unknown> {
    ports.watch(pane);
    const unsubscribe = pane.onSignal((signal) => takeSignal(pane, signal));
    return Scope.addFinalizer(
      pane.scope,
      Effect.sync(() => {
        unsubscribe();
        ports.forget(pane.id);
      }),
    );
  }

  const takeCards = Effect.fnUntraced(function* (latest: ReadonlyArray<Card>) {
    const earlier = new Map(cards.map((card) => [card.id, card]));
    if (latest.some(({ id }, index) => cards[index]?.id !== id)) {
      grouping.within(0);
    }
    cards = latest;

    for (const { id, cwd, status } of latest.filter((card) => !card.remote)) {
      checkouts.place(id, cwd);
      if (earlier.get(id)?.status.state === "working" && status.state !== "working") {
        afterCommand(id);
      }
      earlier.delete(id);
    }
    for (const closed of earlier.keys()) {
      checkouts.remove(closed);
    }

    const unwatched = latest.flatMap((card) => card.panes).filter((id) => !ports.isWatching(id));
    yield* Effect.forEach(
      unwatched.flatMap((id) => panes.find(id) ?? []),
      watch,
      { discard: true },
    );
    publish();
  });

  /** Whoever comes back to Ember may have changed anything while away. */
  function takePresences(latest: ReadonlyArray<Presence>): void {
    const isBack = hasReturned(presences, latest);
    presences = latest;
    polls.within(AFTER_ENTER);
    for (const { id } of isBack ? cards : []) {
      afterCommand(id);
    }
  }

  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      grouping.stop();
      polls.stop();
      ports.stop();
      for (const { id } of cards) {
        checkouts.remove(id);
      }
    }),
  );
  const follow = <Value>(stream: Stream.Stream<Value>, take: (value: Value) => void) =>
    Effect.forkScoped(Stream.runForEach(stream, (value) => Effect.sync(() => take(value))));
  yield* Effect.forkScoped(Stream.runForEach(sessions.changes, takeCards));
  yield* follow((yield* Windows).changes, takePresences);
  yield* follow(config.changes, () => grouping.within(0));

  yield* (yield* Git).onRewrite(({ root }) => {
    for (const { id } of cards.filter((card) => checkouts.of(card.id)?.root === root)) {
      checkouts.suspect(id, AFTER_A_COMMAND);
    }
  });

  const panesOf = (session: SessionId) => cards.find(({ id }) => id === session)?.panes ?? [];

  return Surroundings.of({
    of: Effect.fnUntraced(function* (session) {
      yield* takeCards((yield* sessions.list).map((open) => open.card()));
      yield* Effect.all([checkouts.lookNow(session), ports.check], { concurrency: 2 });
      return surroundingOf({ id: session, panes: panesOf(session) });
    }),
    conflictOf: (session) => ports.conflictOf(panesOf(session)),
    recheckPort: (port) => ports.recheck(port),
    dismissConflict: (session) =>
      Effect.sync(() => {
        ports.dismissConflicts(panesOf(session));
        publish();
      }),
    changes: changes.stream(() => published),
  });
});

export const SurroundingsLive = Layer.effect(Surroundings, make);
