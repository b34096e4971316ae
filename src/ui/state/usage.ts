import { signal } from "@preact/signals";
import type { SessionId } from "../../domain/session/session.ts";
import type { PlanWindow, SessionUsage, UsageNews } from "../../domain/usage/usage.ts";

/** A session in which no agent has been attached has none. One that has not changed keeps its object. */
export const usageBySession = signal<ReadonlyMap<SessionId, SessionUsage>>(new Map());

/** By agent, and the shortest window first. */
export const planWindows = signal<ReadonlyArray<PlanWindow>>([]);

export function receiveUsage({ present, changed, windows }: UsageNews): void {
  const known = new Map([
    ...usageBySession.peek(),
    ...changed.map((usage) => [usage.session, usage] as const),
  ]);
  const isPresent = new Set(present);
  usageBySession.value = new Map([...known].filter(([session]) => isPresent.has(session)));
  if (JSON.stringify(windows) !== JSON.stringify(planWindows.peek())) {
    planWindows.value = windows;
  }
}
