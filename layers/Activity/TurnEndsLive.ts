/** Logs the end of each agent's turn, as its card tells it. Nothing calls it, so it has no service. */
import * as Effect from "effect/Effect";
import * as FiberMap from "effect/FiberMap";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import { Activity } from "../../services/Activity.ts";
import { type DriverState, Sessions } from "../../services/Sessions.ts";
import type { Card, SessionId } from "../../src/domain/session/session.ts";
import { plainReasons } from "../../src/domain/status/reasons.ts";
import type { State, Status } from "../../src/domain/status/status.ts";

/** A reply's words come after its state, and a turn that seems stopped may only be between two signals. */
const SETTLE = "1500 millis";

const OUTCOMES: Partial<Record<State, "done" | "error">> = { done: "done", error: "error" };

interface Followed {
  hasWorked: boolean;
  /** When the last turn ended. With several panes, a card can come back to an ending that it has shown. */
  endedAt: number;
  /** An ending that is not logged yet. */
  ending: Status | null;
}

export const TurnEndsLive: Layer.Layer<never, never, Activity | Sessions> = Layer.effectDiscard(
  Effect.gen(function* () {
    const activity = yield* Activity;
    const sessions = yield* Sessions;
    const followed = new Map<SessionId, Followed>();

    const log = Effect.fnUntraced(function* (session: SessionId, turn: Followed) {
      const { ending } = turn;
      turn.ending = null;
      if (ending !== null) {
        const outcome = OUTCOMES[ending.state] ?? "stopped";
        const summary = ending.reason === plainReasons.idle ? "Stopped" : ending.reason;
        yield* activity.record({
          kind: "turn",
          session,
          time: ending.since,
          outcome,
          summary,
        });
      }
    });

    yield* Effect.addFinalizer(() => Effect.forEach(followed, ([id, turn]) => log(id, turn)));
    const timers = yield* FiberMap.make<SessionId>();

    const follow = Effect.fnUntraced(function* (id: SessionId, { status, agent, chat }: DriverState) {
      // A chat comes back from a restart in the state that its last turn left, which is logged already.
      const endedAt = chat === undefined ? Number.NEGATIVE_INFINITY : status.since;
      const turn = followed.get(id) ?? { hasWorked: false, endedAt, ending: null };
      followed.set(id, turn);

      if (status.state === "working" || status.state === "question") {
        const wasOnlyPause = turn.ending?.state === "idle";
        turn.ending = wasOnlyPause ? null : turn.ending;
        turn.hasWorked = agent !== null && (turn.hasWorked || wasOnlyPause || status.state === "working");
        return yield* log(id, turn);
      }

      const isVerdict = status.state in OUTCOMES;
      if (turn.ending !== null && (isVerdict || turn.ending.state === status.state)) {
        turn.ending = status;
        turn.endedAt = status.since;
      } else if (agent !== null && (turn.hasWorked || (isVerdict && status.since > turn.endedAt))) {
        turn.ending = status;
        turn.endedAt = status.since;
        yield* FiberMap.run(timers, id, Effect.delay(log(id, turn), SETTLE));
      }
      turn.hasWorked = false;
    });

    const seen = new WeakSet<Card>();

    const followAll = Effect.fnUntraced(function* (cards: ReadonlyArray<Card>) {
      const open = new Map((yield* sessions.list).map((session) => [session.id, session]));
      for (const [id, turn] of followed) {
        if (!open.has(id)) {
          followed.delete(id);
          yield* log(id, turn);
        }
      }
      for (const card of cards.filter((each) => !seen.has(each))) {
        seen.add(card);
        // The driver's own state, since a question on the panel hides the end of the turn that asked it.
        const state = open.get(card.id)?.driver.state();
        yield* state ? follow(card.id, state) : Effect.void;
      }
    });

    yield* sessions.changes.pipe(
      Stream.runForEach((cards) =>
        Effect.andThen(
          followAll(cards),
          activity.nameSessions(new Map(cards.map(({ id, name }) => [id, name]))),
        ),
      ),
      Effect.forkScoped,
    );
  }),
);
