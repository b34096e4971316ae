import type { Browser, Page } from "playwright-core";

export const SIZE = { cols: 120, rows: 40 };
export const HISTORY_LINES = 10_000;
export const PROMPT = "bench>";

/** The key that echo is timed with. It is part of no escape sequence that a contender sends. */
export const ECHO_KEY = "%";

/** Long enough for the slowest contender on a busy machine. It only ends a run that hangs. */
export const STEP_LIMIT_MS = 300_000;

/** One shell with its viewer attached. Times are in milliseconds. */
export interface Viewer {
  /** Types `input`, and gives the time until the viewer has `text`. */
  timeUntil(input: string, text: string): Promise<number>;
  timeEcho(): Promise<number>;
  type(input: string): Promise<void>;
  /** Only for a viewer in the browser. */
  readonly page?: Page;
  /** Each row's text and colours, in the form of `describeScreen`. Only in the browser. */
  screen?(): Promise<string[]>;
}

export interface Instance {
  /** Opens shells, each visible in a viewer of its own, and returns once they show the prompt. */
  view(count: number): Promise<Viewer[]>;
  /** Only in the browser: two shells, side by side in one page. */
  viewSideBySide?(): Promise<Viewer[]>;
  /** Only for Ember: runs a command, such as `set` or `new`, and gives what it printed. */
  command?(...words: string[]): Promise<string>;
  /** Only for Ember: its `EMBER_HOME`. */
  readonly home?: string;
  /** Only for a contender with a server that keeps the screens of sessions that nobody views. */
  readonly server?: {
    pid(): Promise<number>;
    /** Starts a shell with no viewer, types `input` and waits for `text`. */
    run(input: string, text: string): Promise<void>;
  };
}

export interface Stage {
  readonly browser: Browser;
  /** The same shell, with the same prompt, for everyone. */
  readonly shell: ReadonlyArray<string>;
  readonly environment: Readonly<Record<string, string>>;
  /** Deleted when the run ends. */
  readonly folder: string;
}

export interface Contender {
  readonly name: string;
  /** A program that must be on `PATH`. */
  readonly needs?: { readonly program: string; readonly versionFlag: string };
  /** Everything that it starts goes on `cleanup`. */
  start(stage: Stage, cleanup: AsyncDisposableStack): Promise<Instance>;
}

export async function inTurn<Value>(
  count: number,
  make: (index: number) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  for (let index = 0; index < count; index++) {
    values.push(await make(index));
  }
  return values;
}
