const KILOBYTE = 1024;
const MEGABYTE = 1024 * KILOBYTE;

/** Every stated limit. Each is far above real use, and `docs/limits.md` lists them all. */
export const limits = {
  panes: 200,
  columns: 1000,
  rows: 500,
  nameCharacters: 200,
  /** One `type`, or one paste from the window. */
  inputBytes: 4 * MEGABYTE,
  /** One message on any of the host's sockets. */
  requestBytes: 8 * MEGABYTE,
  readLines: 1_000_000,
  /** A link from `ember url` works once, within this time. */
  linkMinutes: 10,
  /** A window that has not connected for this long needs a new link. */
  windowTokenDays: 90,
  /** Closed sessions that `reopen` can bring back. Their output is kept for the minutes only. */
  closedSessions: 20,
  closedHistoryMinutes: 10,
  panesInSession: 8,
  /** With no session, client or run for this long, the host exits. */
  idleHostMinutes: 10,
  configBytes: MEGABYTE,
  /** One file for `theme import`, and the schemes in it. */
  themeFileBytes: MEGABYTE,
  importedThemes: 1000,
  recordingBytes: 100 * MEGABYTE,
  /** What `ember record --seconds` may add. Even if all of it needs escaping, the file can be replayed. */
  recordingSeconds: 3600,
  recordedOutputBytes: 12 * MEGABYTE,
  /** An agent's latest output, held in memory for `ember record`. Between half of this and all is there. */
  keptOutputBytes: 2 * MEGABYTE,
  briefBytes: MEGABYTE,
  promptBytes: 4 * MEGABYTE,
  /** Headless runs at one time, and those waiting behind them. A further one is refused. */
  runs: 4,
  queuedRuns: 64,
  /** All that one run prints. Past it, the run is ended. */
  runOutputBytes: 64 * MEGABYTE,
} as const;

export function describeBytes(bytes: number): string {
  if (bytes >= MEGABYTE) {
    return `${Math.round(bytes / MEGABYTE)} MB`;
  }
  return `${Math.round(bytes / KILOBYTE)} kB`;
}
