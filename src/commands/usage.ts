import * as Effect from "effect/Effect";
import { Load } from "../../services/Load.ts";
import { Panes } from "../../services/Panes.ts";
import { Remotes } from "../../services/Remotes.ts";
import { Sessions } from "../../services/Sessions.ts";
import { Usage } from "../../services/Usage.ts";
import { withRemoteUsage } from "../domain/remote/usage.ts";
import { addTotals } from "../domain/usage/totals.ts";
import type { SessionUsage } from "../domain/usage/usage.ts";
import type { Handlers } from "./handlers.ts";

/** What an agent said and what it runs are for `ember read` and `ember activity`. */
function figuresOf({ session, lastSaid, running, ...figures }: SessionUsage) {
  return figures;
}

export const usageHandlers: Handlers<Load | Panes | Remotes | Sessions | Usage> = {
  usage: Effect.fnUntraced(function* ({ session: reference }, caller) {
    const sessions = yield* Sessions;
    const wanted =
      reference === undefined ? yield* sessions.list : [yield* sessions.resolve(reference, caller)];
    const { sessions: all, windows } = withRemoteUsage(
      yield* (yield* Usage).current,
      yield* (yield* Remotes).currentUsage,
    );

    const listed = wanted.flatMap((session) => {
      const usage = all.find((candidate) => candidate.session === session.id);
      return usage ? [{ id: session.id, name: session.card().name, ...figuresOf(usage) }] : [];
    });
    return { ...addTotals(listed), sessions: listed, windows };
  }),

  load: Effect.fnUntraced(function* () {
    const load = yield* Load;
    const panes = yield* Panes;
    const open = yield* (yield* Sessions).list;
    const cards = open.map((session) => session.card());
    const roots = open.map(
      ({ driver }) =>
        driver.pids?.() ?? driver.state().panes.flatMap((pane) => panes.find(pane)?.pid() ?? []),
    );

    const measuring = [load.machine, load.ofTrees([[process.pid], ...roots])] as const;
    const [machine, [host = null, ...trees]] = yield* Effect.all(measuring, { concurrency: "unbounded" });
    const sessions = cards.map(({ id, name }, index) => ({ id, name, load: trees[index] ?? null }));
    return { ...machine, host, sessions };
  }),

  "load machine": () => Effect.flatMap(Load, ({ machine }) => machine),
};
