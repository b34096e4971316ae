/** Takes a checkpoint as each turn begins, by whichever of a brief, Enter, a hook or its card tells first. A chat tells by itself. */
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Fiber from "effect/Fiber";
import * as FiberSet from "effect/FiberSet";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import { Git, type Repository } from "../../services/Git.ts";
import type { Home } from "../../services/Home.ts";
import { type Pane, Panes } from "../../services/Panes.ts";
import { type Session, Sessions } from "../../services/Sessions.ts";
import type { Store } from "../../services/Store.ts";
import type { Checkpoint } from "../../src/domain/checkpoint/checkpoint.ts";
import { limits } from "../../src/domain/limits.ts";
import type { Card, SessionId } from "../../src/domain/session/session.ts";
import { capture } from "./capture.ts";
import { keep, keepEnd, prune } from "./records.ts";
import { makeSkips } from "./skips.ts";

/** An agent gives up on a hook after five. */
const LONGEST_HOLD = "4 seconds";

/** What was saved for a brief, or at Enter, stands for its turn only if that begins this soon. */
const FRESH_MILLISECONDS = 30_000;

/** Plain, or in the Kitty keyboard protocol. */
const ENTER = /(?:\r|\x1b\[13(?:;1)?u)$/;

interface Saved {
  readonly repository: Repository;
  readonly commit: string;
}

interface Turn {
  readonly naming: { prompt: string };
  /** The card's `since` when it began. A later one at rest is its end. */
  readonly since: number;
  readonly start: Fiber.Fiber<{ repository: Repository; checkpoint: Checkpoint } | undefined>;
}

interface Expected {
  /** Empty for what a person typed. */
  readonly prompt: string;
  readonly since: number;
  readonly at: number;
  readonly saving: Fiber.Fiber<Saved | undefined>;
}

export const followTurns = Effect.gen(function* () {
  const git = yield* Git;
  const clock = yield* Clock.Clock;
  const panes = yield* Panes;
  const sessions = yield* Sessions;
  const skips = yield* makeSkips;
  const run = yield* FiberSet.makeRuntime<Git | Home | Store>();
  const turns = new Map<SessionId, Turn>();
  const expected = new Map<SessionId, Expected>();
  const heard = new WeakSet<Pane>();

  const save = Effect.fnUntraced(function* (session: Session) {
    const { cwd, remote } = session.driver.state();
    // Another machine makes its own.
    const repository = remote ? undefined : yield* git.find(cwd);
    const now = yield* Clock.currentTimeMillis;
    if (repository === undefined) {
      return undefined;
    }
    if (skips.isResting(repository.root, now)) {
      return yield* Effect.as(skips.announce(session, repository.root), undefined);
    }

    const began = performance.now();
    const wasSlow = () => performance.now() - began >= limits.checkpointSeconds * 1000;
    skips.noteAttempt(repository.root);
    return yield* capture(repository).pipe(
      Effect.map(({ commit }): Saved => ({ repository, commit })),
      Effect.catch((failure) =>
        skips.noteFailure(session, repository.root, failure, wasSlow() ? now : undefined),
      ),
    );
  });

  const start = Effect.fnUntraced(function* (session: Session, naming: Turn["naming"], brief?: Expected) {
    const agent = session.driver.state().agent?.name ?? null;
    const isFresh = brief !== undefined && (yield* Clock.currentTimeMillis) - brief.at < FRESH_MILLISECONDS;
    naming.prompt ||= isFresh ? brief.prompt : "";
    const saved = yield* isFresh ? Fiber.join(brief.saving) : save(session);
    if (saved === undefined) {
      return undefined;
    }

    const { repository, commit } = saved;
    const label = naming.prompt || `A turn in ${session.card().name}`;
    return yield* keep(repository, commit, { kind: "turn", label, session: session.id, agent }).pipe(
      Effect.tap(() => Effect.sync(() => skips.noteSuccess(repository.root))),
      Effect.map((checkpoint) => ({ repository, checkpoint })),
      Effect.catch((failure) => skips.noteFailure(session, repository.root, failure)),
    );
  });

  function begin(session: Session, since: number): Turn {
    const naming = { prompt: "" };
    const turn = turns.get(session.id) ?? {
      naming,
      since,
      start: run(start(session, naming, expected.get(session.id))),
    };
    turns.set(session.id, turn);
    expected.delete(session.id);
    return turn;
  }

  const finish = Effect.fnUntraced(
    function* (turn: Turn) {
      const started = yield* Fiber.join(turn.start);
      if (started !== undefined) {
        const { repository, checkpoint } = started;
        yield* keepEnd(repository, checkpoint, (yield* capture(repository, checkpoint.commit)).commit);
        yield* prune(repository);
      }
    },
    Effect.catch(({ message }) => Effect.logWarning(`The end of a turn was not saved. ${message}`)),
  );

  function end(id: SessionId): Fiber.Fiber<void> | undefined {
    const turn = turns.get(id);
    turns.delete(id);
    return turn && run(finish(turn));
  }

  /** Some CLIs have no hook, and their cards may turn to `working` only after a first edit. */
  function takeEnter(session: Session): void {
    const { agent, status } = session.driver.state();
    const at = clock.currentTimeMillisUnsafe();
    const earlier = expected.get(session.id);
    const isOfBrief = earlier !== undefined && earlier.prompt !== "" && at - earlier.at < FRESH_MILLISECONDS;
    if (agent !== null && !turns.has(session.id) && !isOfBrief) {
      earlier?.saving.interruptUnsafe();
      expected.set(session.id, { prompt: "", since: status.since, at, saving: run(save(session)) });
    }
  }

  function listenForEnter(session: Session): void {
    for (const pane of session.card().panes.flatMap((id) => panes.find(id) ?? [])) {
      if (!heard.has(pane)) {
        heard.add(pane);
        pane.onSignal((signal) => {
          if (signal.kind === "input" && ENTER.test(signal.text)) {
            takeEnter(session);
          }
        });
      }
    }
  }

  function follow(session: Session): void {
    const { status, agent, chat } = session.driver.state();
    if (chat !== undefined) {
      return;
    }
    listenForEnter(session);
    const briefSince = expected.get(session.id)?.since ?? status.since;
    const wasTooQuickToSee = status.state === "done" && status.since !== briefSince;
    if (agent !== null && (status.state === "working" || wasTooQuickToSee)) {
      begin(session, wasTooQuickToSee ? briefSince : Number.NaN);
    }

    const isAtRest = status.state !== "working" && status.state !== "question";
    if (agent === null || (isAtRest && status.since !== turns.get(session.id)?.since)) {
      end(session.id);
    }
  }

  /** A card that has not changed is the same object. */
  const seen = new WeakSet<Card>();

  const followAll = Effect.fnUntraced(function* (cards: ReadonlyArray<Card>) {
    const open = yield* sessions.list;
    const ids = new Set(open.map(({ id }) => id));
    for (const id of [...turns.keys(), ...expected.keys()].filter((known) => !ids.has(known))) {
      expected.delete(id);
      end(id);
    }
    const changed = new Set<SessionId>();
    for (const card of cards.filter((each) => !seen.has(each))) {
      seen.add(card);
      changed.add(card.id);
    }
    open.filter(({ id }) => changed.has(id)).forEach(follow);
  });
  yield* Effect.forkScoped(Stream.runForEach(sessions.changes, followAll));

  return {
    notice: ({ root }: Repository) => {
      const reason = skips.reasonFor(root);
      return reason === undefined ? null : `The last turn has no checkpoint. ${reason}`;
    },

    expectTurn: Effect.fnUntraced(function* (id: SessionId, prompt: string) {
      const session = yield* sessions.find(id);
      if (session !== undefined) {
        // The prompt is free, so whatever turn is still open has ended.
        end(id);
        const saving = run(save(session));
        yield* Fiber.await(saving);
        const { since } = session.driver.state().status;
        expected.set(id, { prompt, saving, since, at: yield* Clock.currentTimeMillis });
      }
    }),

    holdTurn: Effect.fnUntraced(function* (id: SessionId, prompt: string) {
      const session = yield* sessions.find(id);
      if (session === undefined) {
        return undefined;
      }
      const { state, since } = session.driver.state().status;
      const turn = begin(session, state === "working" ? Number.NaN : since);
      turn.naming.prompt ||= prompt;
      const started = yield* Effect.timeoutOption(Fiber.await(turn.start), LONGEST_HOLD);
      return Option.isSome(started) && Exit.isSuccess(started.value)
        ? started.value.value?.checkpoint
        : undefined;
    }),

    endTurn: (id: SessionId) =>
      Effect.suspend(() => {
        expected.delete(id);
        const saving = end(id);
        return saving === undefined ? Effect.void : Effect.asVoid(Fiber.await(saving));
      }),
  };
});
