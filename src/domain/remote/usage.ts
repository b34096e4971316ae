import type { PlanWindow, UsageSnapshot } from "../usage/usage.ts";

const SAME_RESET_MILLISECONDS = 60_000;

/** Two machines on one plan report the same window, which shows by when it resets. */
function isSamePlan(own: PlanWindow, remote: PlanWindow): boolean {
  return (
    own.agent === remote.agent &&
    remote.name.startsWith(`${own.name}_`) &&
    own.resetsAt !== null &&
    remote.resetsAt !== null &&
    Math.abs(own.resetsAt - remote.resetsAt) < SAME_RESET_MILLISECONDS
  );
}

/** Another machine's window gets a row unless this machine's shows as much of the same plan. */
export function withRemoteUsage(own: UsageSnapshot, remote: UsageSnapshot): UsageSnapshot {
  const addsNothing = (window: PlanWindow) =>
    own.windows.some((mine) => isSamePlan(mine, window) && mine.usedPercent >= window.usedPercent);
  return {
    sessions: [...own.sessions, ...remote.sessions],
    windows: [...own.windows, ...remote.windows.filter((window) => !addsNothing(window))],
  };
}
