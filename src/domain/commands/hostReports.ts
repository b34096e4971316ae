/** What the `host …` rows print, in the CLI and in the window alike. */

interface HostStatus {
  readonly pid: number | null;
  readonly url: string | null;
}

export const RESTARTING = "The host is restarting.";

export function describeHost({ pid, url }: HostStatus): string {
  return pid === null ? "The host is not running." : `The host is running as process ${pid}, at ${url}.`;
}

/** The host answers a window before it goes, so there a stop and a restart have only begun. */
export const reportsInWindow: ReadonlyMap<string, (status: HostStatus) => string> = new Map([
  ["host status", describeHost],
  ["host start", describeHost],
  ["host restart", () => RESTARTING],
  ["host stop", () => "The host is stopping. Run `ember` in a terminal to start it again."],
]);
