/** After a restart, what nobody is looking at starts by turns: dozens of programs at once would stall the machine. */
import type * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";

/** A shell reads its start-up files. An agent loads its conversation, and starts its MCP servers. */
const PACE = {
  shell: { atOnce: 1, interval: "50 millis" },
  agent: { atOnce: 3, interval: "2 seconds" },
} as const;

/** Runs `start` in its turn. If that gives true, something was started, and the turn is held for a while. */
type TakeTurn = (start: Effect.Effect<boolean>) => Effect.Effect<void>;

export type WakeTurns = Readonly<Record<keyof typeof PACE, TakeTurn>>;

function turnsAt({ atOnce, interval }: { atOnce: number; interval: Duration.Input }): TakeTurn {
  const turns = Semaphore.makeUnsafe(atOnce);
  return (start) =>
    turns.withPermit(
      Effect.flatMap(start, (hasStarted) => (hasStarted ? Effect.sleep(interval) : Effect.void)),
    );
}

export function makeWakeTurns(): WakeTurns {
  return { shell: turnsAt(PACE.shell), agent: turnsAt(PACE.agent) };
}
