import * as Effect from "effect/Effect";
import { type Pane, Panes } from "../../services/Panes.ts";
import { Sessions } from "../../services/Sessions.ts";
import { Terminals } from "../../services/Terminals.ts";
import { type CommandError, failed } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { findPane } from "../domain/pane/arrange.ts";
import type { PaneId } from "../domain/session/session.ts";
import { oneLine } from "../domain/text/oneLine.ts";

export interface PaneTarget {
  readonly session?: string | undefined;
  readonly pane?: string | undefined;
}

/** A pane's id is unique, so it may stand for the session too, or come without one. */
export const resolveTarget = Effect.fnUntraced(function* (target: PaneTarget, caller: Caller) {
  const sessions = yield* Sessions;
  const reference = target.session ?? target.pane;
  const owner = (yield* sessions.list).find(({ driver }) =>
    driver.state().panes.some((id) => id === reference),
  );
  // A session's first pane has the session's id, and there the id means the session.
  const namedPane = owner !== undefined && owner.id !== reference ? reference : undefined;
  const ownPane = target.session === undefined ? caller.pane : undefined;

  return {
    session: owner ?? (yield* sessions.resolve(target.session, caller)),
    paneReference: target.pane ?? namedPane ?? ownPane,
  };
});

/** The pane that was named; else, with no session named, the caller's own; else the one with the keyboard. */
export const resolvePane = Effect.fnUntraced(function* (target: PaneTarget, caller: Caller) {
  const { session, paneReference } = yield* resolveTarget(target, caller);
  const terminal = yield* (yield* Terminals).find(session.id);
  const ids = terminal.panes().map((pane) => pane.id);
  const wanted = paneReference === undefined ? terminal.activePane().id : findPane(ids, paneReference);

  const pane = terminal.panes().find((candidate) => candidate.id === wanted);
  if (pane === undefined) {
    return yield* failed(describeUnknownPane(paneReference ?? ""));
  }
  return { session, terminal, pane, ids };
});

export function describeUnknownPane(reference: string): string {
  return `That session has no pane "${oneLine(reference, 40)}". Run \`ember pane list\` to see them.`;
}

export function requirePane(id: PaneId): Effect.Effect<Pane, CommandError, Panes> {
  return Effect.flatMap(Panes, (panes) => {
    const pane = panes.find(id);
    return pane ? Effect.succeed(pane) : Effect.fail(failed("That pane has been closed. Choose another."));
  });
}
