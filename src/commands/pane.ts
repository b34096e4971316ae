import * as Effect from "effect/Effect";
import type { Sessions } from "../../services/Sessions.ts";
import type { Terminals } from "../../services/Terminals.ts";
import { Windows } from "../../services/Windows.ts";
import { badUsage, failed } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { paneAt, resized, sharesFrom, stepTowards, switched, withActive } from "../domain/pane/arrange.ts";
import type { Handlers } from "./handlers.ts";
import { describeUnknownPane, resolvePane } from "./resolvePane.ts";

const NOT_SPLIT = "This session has one pane. Add another with `ember split right`.";

/** From outside any session, a split goes where the person is looking. */
export const lookingAtWindow = Effect.fnUntraced(function* (caller: Caller) {
  const [latest] = yield* (yield* Windows).presences;
  return { ...caller, session: caller.session ?? latest?.session ?? null };
});

export const paneHandlers: Handlers<Sessions | Terminals | Windows> = {
  split: Effect.fnUntraced(function* (input, caller) {
    const { session, terminal, pane } = yield* resolvePane(input, yield* lookingAtWindow(caller));
    const added = yield* terminal.split(pane.id, input.direction === "right" ? "row" : "column", caller);
    return { id: session.id, pane: added.id };
  }),

  "pane list": Effect.fnUntraced(function* (input, caller) {
    const { terminal } = yield* resolvePane(input, caller);
    const { active, shares } = terminal.layout();
    return terminal.summaries().map((summary, index) => ({
      ...summary,
      position: index + 1,
      active: summary.id === active,
      share: shares[index] ?? 0,
    }));
  }),

  "pane focus": Effect.fnUntraced(function* (input, caller) {
    const { session, terminal, ids } = yield* resolvePane(input, caller);
    const pane = paneAt(terminal.layout(), ids, input.where);
    if (pane === undefined) {
      return yield* failed(describeUnknownPane(input.where));
    }
    terminal.setLayout(withActive(terminal.layout(), pane));
    return { id: session.id, pane };
  }),

  "pane resize": Effect.fnUntraced(function* (input, caller) {
    const { session, terminal, pane, ids } = yield* resolvePane(input, caller);
    const layout = terminal.layout();
    if (ids.length === 1) {
      return yield* failed(NOT_SPLIT);
    }
    if (input.how !== "even" && stepTowards(layout, input.how) === 0) {
      const sides = layout.direction === "row" ? "left or right" : "up or down";
      return yield* failed(`These panes form a ${layout.direction}. Use ${sides}.`);
    }

    const shares = resized(layout, ids.indexOf(pane.id), input.how);
    terminal.setLayout({ ...layout, shares });
    return { id: session.id, shares };
  }),

  "pane sizes": Effect.fnUntraced(function* (input, caller) {
    const { session, terminal, ids } = yield* resolvePane(input, caller);
    if (input.sizes.length !== ids.length) {
      return yield* badUsage(`Give one size for each pane: ${ids.length}, not ${input.sizes.length}.`);
    }

    const shares = sharesFrom(input.sizes);
    terminal.setLayout({ ...terminal.layout(), shares });
    return { id: session.id, shares };
  }),

  "pane close": Effect.fnUntraced(function* (input, caller) {
    const { session, terminal, pane, ids } = yield* resolvePane(input, caller);
    yield* terminal.closePane(pane.id);
    if (ids.length === 1) {
      yield* session.untilClosed;
    }
    return { id: session.id, pane: pane.id };
  }),

  zoom: Effect.fnUntraced(function* (input, caller) {
    const { session, terminal, pane, ids } = yield* resolvePane(input, caller);
    const layout = terminal.layout();
    const on = switched(layout.zoomed && layout.active === pane.id, input.state);
    if (on && ids.length === 1) {
      return yield* failed(NOT_SPLIT);
    }
    terminal.setLayout({ ...layout, zoomed: on, active: on ? pane.id : layout.active });
    return { id: session.id, on };
  }),

  broadcast: Effect.fnUntraced(function* (input, caller) {
    const { session, terminal, ids } = yield* resolvePane(input, caller);
    const on = switched(terminal.layout().broadcast, input.state);
    if (on && ids.length === 1) {
      return yield* failed(NOT_SPLIT);
    }
    terminal.setLayout({ ...terminal.layout(), broadcast: on });
    return { id: session.id, on };
  }),

  clear: Effect.fnUntraced(function* (input, caller) {
    const { session, terminal, pane } = yield* resolvePane(input, caller);
    if ((yield* pane.screen()).alternate) {
      return yield* failed("A full-screen program draws this pane. Leave it, then clear.");
    }
    yield* terminal.clear(pane.id);
    return { id: session.id, pane: pane.id };
  }),
};
