import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Usage } from "../../services/Usage.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { UNKNOWN_TOTALS } from "../../src/domain/usage/totals.ts";
import type { SessionUsage, UsageSnapshot } from "../../src/domain/usage/usage.ts";

const NOTHING_KNOWN = { ...UNKNOWN_TOTALS, model: null, context: null, lastSaid: null, running: null };

/** A `Usage` that reads nothing, and reports what the test sets. */
export function fakeUsage() {
  const changes = new Emitter<UsageSnapshot>();
  let snapshot: UsageSnapshot = { sessions: [], windows: [] };

  function change(part: Partial<UsageSnapshot>) {
    snapshot = { ...snapshot, ...part };
    changes.emit(snapshot);
  }

  return {
    layer: Layer.succeed(Usage, {
      meter: () => Effect.succeed({ enter: () => () => {}, hook() {}, take() {} }),
      current: Effect.sync(() => snapshot),
      changes: changes.stream(() => snapshot),
    }),
    setSession(session: string, usage: Partial<SessionUsage>) {
      const others = snapshot.sessions.filter((other) => other.session !== session);
      change({
        sessions: [...others, { session, agent: "claude", ...NOTHING_KNOWN, ...usage } as SessionUsage],
      });
    },
  };
}
