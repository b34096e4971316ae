import type { Card } from "../session/session.ts";
import { needsYou, type State, type Status } from "../status/status.ts";
import { oneLine } from "../text/oneLine.ts";
import type { DesktopNotification } from "../window/desktopShell.ts";

const HEADLINES: Partial<Readonly<Record<State, (name: string) => string>>> = {
  question: (name) => `${name} needs you`,
  error: (name) => `${name} hit an error`,
  done: (name) => `${name} is done`,
  exited: (name) => `${name} has ended`,
};

/** A program that says how it ended and then exits, as a loop does, is never `done` for long enough. */
export function isWorthTelling({ state, source }: Status): boolean {
  return needsYou(state) || (state === "exited" && source === "program");
}

export function notificationFor({ id, name, status, remote }: Card): DesktopNotification {
  // The machine comes first, where neither a long name nor a narrow banner can hide it.
  const labelled = remote ? `${remote.machine}: ${oneLine(name, 60)}` : oneLine(name, 60);
  return {
    title: HEADLINES[status.state]?.(labelled) ?? labelled,
    body: oneLine(status.reason, 200),
    session: id,
  };
}

/** The card that has needed you longest or, from one that needs you, the one that has waited next longest. */
export function longestWaiting(cards: ReadonlyArray<Card>, shown: string | null): Card | undefined {
  const waiting = cards
    .filter(({ status }) => needsYou(status.state))
    .sort((left, right) => left.status.since - right.status.since);
  return waiting[(waiting.findIndex(({ id }) => id === shown) + 1) % waiting.length];
}
