/** Tells the user, once, when a session needs them and they are not looking. Nothing calls it, so it has no service. */

import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as FiberMap from "effect/FiberMap";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import { Config } from "../../services/Config.ts";
import type { Home } from "../../services/Home.ts";
import { Notifier } from "../../services/Notifier.ts";
import { Sessions } from "../../services/Sessions.ts";
import { Windows } from "../../services/Windows.ts";
import { isWorthTelling, notificationFor } from "../../src/domain/attention/notification.ts";
import type { Card, SessionId } from "../../src/domain/session/session.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { isRecent } from "../../src/domain/time/isRecent.ts";
import { inUsersLanguage } from "./inUsersLanguage.ts";

/** A tool that approves itself asks for less than this, and a reply's words arrive within it. */
const SETTLE = "1 second";

/** A program that rings again and again gets one notification in this time. */
const BELL_PAUSE_MILLISECONDS = 5 * MINUTE_MILLISECONDS;

/** What a card is waiting with. It differs for each time that the card comes to need you. */
function occasionOf({ status, question }: Card): string | undefined {
  return isWorthTelling(status) ? `${status.state} ${status.since} ${question?.text ?? ""}` : undefined;
}

export const AttentionLive: Layer.Layer<never, never, Config | Home | Notifier | Sessions | Windows> =
  Layer.effectDiscard(
    Effect.gen(function* () {
      const config = yield* Config;
      const notifier = yield* Notifier;
      const sessions = yield* Sessions;
      const windows = yield* Windows;
      const announcements = yield* FiberMap.make<SessionId>();
      const lastBells = new Map<SessionId, number>();
      let occasions = new Map<SessionId, string | undefined>();

      const isRepeatedBell = Effect.fnUntraced(function* ({ id, status }: Card) {
        const now = yield* Clock.currentTimeMillis;
        const isRepeated = isRecent(lastBells.get(id), now, BELL_PAUSE_MILLISECONDS);
        if (status.source === "bell" && !isRepeated) {
          lastBells.set(id, now);
        }
        return status.source === "bell" && isRepeated;
      });

      const showFromHost = Effect.fnUntraced(function* (card: Card) {
        const outcome = yield* notifier.show(yield* inUsersLanguage(notificationFor(card)));
        const hasWindow = (yield* windows.presences).length > 0;
        // Where a click cannot be heard, the next window to open starts on the session instead.
        if (outcome === "clicked" || (outcome === "shown" && !hasWindow)) {
          yield* windows.show(card.id);
        }
        if (outcome === "clicked" && !hasWindow) {
          yield* notifier.openWindow;
        }
      });

      const announce = Effect.fnUntraced(function* (id: SessionId) {
        yield* Effect.sleep(SETTLE);
        const card = (yield* sessions.find(id))?.card();
        const presences = yield* windows.presences;
        const { notifications } = yield* config.settings;
        if (card === undefined || !notifications.enabled || presences.some(({ focused }) => focused)) {
          return;
        }
        if ((card.status.state === "done" && !notifications.whenDone) || (yield* isRepeatedBell(card))) {
          return;
        }

        yield* presences[0]?.canNotify
          ? Effect.ignore(windows.tell({ kind: "notify", ...notificationFor(card) }))
          : showFromHost(card);
      });

      const follow = Effect.fnUntraced(function* (cards: ReadonlyArray<Card>) {
        const before = occasions;
        occasions = new Map(cards.map((card) => [card.id, occasionOf(card)]));

        for (const id of new Set([...before.keys(), ...occasions.keys()])) {
          const occasion = occasions.get(id);
          if (occasion !== before.get(id)) {
            yield* occasion === undefined
              ? FiberMap.remove(announcements, id)
              : FiberMap.run(announcements, id, announce(id));
          }
          if (!occasions.has(id)) {
            lastBells.delete(id);
          }
        }
      });

      yield* Effect.forkScoped(Stream.runForEach(sessions.changes, follow));
    }),
  );
