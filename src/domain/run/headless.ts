import type { Environment } from "../host/localProtocol.ts";
import type { ProgressEvent } from "./events.ts";
import type { Access } from "./request.ts";

export interface RunContext {
  readonly access: Access;
  /** The folder that the run is about. */
  readonly project: string;
  /** The CLI is started in an empty folder instead: see `projectPrograms`. */
  readonly startsApart: boolean;
  readonly environment: Environment;
  readonly userHome: string;
  /** An owner-only folder that lasts as long as the run. */
  readonly scratch: string;
  readonly budgetUsd?: number | undefined;
}

/** What a plan must know first: what the CLI prints for these arguments, or the text of a file. */
export type Survey = { readonly args: ReadonlyArray<string> } | { readonly file: string };

/** Links the entries of a user's folder into the scratch folder, so that a sign-in is used but not read. */
export interface Overlay {
  readonly source: string;
  readonly target: string;
  readonly except: ReadonlyArray<string>;
}

/** How to start one run. The prompt always goes to stdin. Paths are absolute. */
export interface RunPlan {
  readonly args: ReadonlyArray<string>;
  /** Laid over the caller's. Undefined removes a variable. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
  readonly files?: Readonly<Record<string, string>>;
  readonly overlay?: Overlay;
  /** A JSON file that the CLI leaves behind. It is read like a last line of output. */
  readonly report?: string;
}

export interface ReportedFailure {
  readonly kind: "failure";
  /** Empty when the reason is to be found on stderr. */
  readonly message: string;
  readonly status?: number | undefined;
  /** Epoch milliseconds. */
  readonly resetsAt?: number | undefined;
  readonly retryAfterSeconds?: number | undefined;
}

/** How the turn ended. The last of these counts, since a failure may be retried. */
export type Ending = { readonly kind: "reply"; readonly text: string } | ReportedFailure;

export type Reading = ProgressEvent | Ending;

/** Takes one run's JSON lines in order. A line that it does not know gives nothing. */
export type OutputReader = (line: unknown) => ReadonlyArray<Reading>;

/** How one CLI runs a turn with nobody at the keyboard. */
export interface Headless {
  /**
   * Paths in a project from which the CLI runs programs, and that no flag makes it ignore. Where there
   * is one, a run that may not edit is started outside the project, and told where that is.
   */
  readonly projectPrograms?: ReadonlyArray<string>;
  /** For a CLI that tells an HTTP status by its exit code alone. */
  readonly statusByExitCode?: Readonly<Record<number, number>>;
  survey?(context: RunContext): Readonly<Record<string, Survey>>;
  /** `surveyed` has each survey's text; a missing file is empty. It throws on text it cannot read, or a `RunRefused`. */
  plan(context: RunContext, surveyed: Readonly<Record<string, string>>): RunPlan;
  reader(): OutputReader;
  /** What this CLI calls a tool of an MCP server. */
  toolName(server: string, tool: string): string;
}

/** Each named tool as a CLI spells it. */
export function namedTools(access: Access, toolName: Headless["toolName"]): ReadonlyArray<string> {
  if (access.mode !== "namedTools") {
    return [];
  }
  return access.servers.flatMap((server) => server.tools.map((tool) => toolName(server.name, tool)));
}
