/** What the CLI tells Electron's main process, as JSON in one environment variable. */
export interface DesktopLaunch {
  readonly home: string;
  readonly distribution: string;
  /** The Node that starts a host, should one be needed. Electron never runs the host. */
  readonly node: string;
  /** The main process creates this file, for a CLI that waits, once Electron has proved to work here. */
  readonly readyFile?: string;
}

export const DESKTOP_LAUNCH_VARIABLE = "EMBER_DESKTOP_LAUNCH";

export function parseDesktopLaunch(json: unknown): DesktopLaunch | null {
  try {
    const { home, distribution, node, readyFile } = JSON.parse(String(json)) as DesktopLaunch;
    const launch = { home, distribution, node, ...(readyFile !== undefined && { readyFile }) };
    return Object.values(launch).every((value) => typeof value === "string") ? launch : null;
  } catch {
    return null;
  }
}
