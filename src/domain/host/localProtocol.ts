/**
 * The local socket carries one line of JSON each way, and then closes. Any version of the CLI must
 * be able to find and stop any version of the host, so `hello` and `stop` never change.
 */

import { versionOrder } from "../text/versionOrder.ts";

export interface Build {
  /** Differs whenever the built files do. */
  readonly id: string;
  readonly version: string;
  /** Epoch milliseconds. It orders two builds of one version. */
  readonly builtAt: number;
}

export interface Hello {
  readonly pid: number;
  readonly url: string;
  readonly build: Build;
}

export type Environment = Readonly<Record<string, string>>;

export interface RunRequest {
  readonly kind: "run";
  readonly command: string;
  readonly input: unknown;
  readonly cwd: string;
  readonly build?: Build;
  readonly token?: string;
  readonly environment?: Environment;
  /** A tool call is an agent's, whatever Ember has seen running in the token's pane. */
  readonly via?: "mcp";
}

export type LocalRequest =
  | { readonly kind: "hello"; readonly build?: Build }
  | { readonly kind: "stop"; readonly token?: string }
  /** Whose token this is, for a local command that is for people only. Answers `{agent: boolean}`. */
  | { readonly kind: "identify"; readonly token: string }
  /** For a local verb that the host might run in its place. Answers `{buildId, folder}`. */
  | { readonly kind: "notes" }
  /** From `ember remote serve`. The connection stays open, and carries another machine's link. */
  | { readonly kind: "link"; readonly token?: string }
  | RunRequest;

export type FailureKind = "failed" | "refused" | "usage" | "timeout";

export type LocalResponse =
  | {
      readonly ok: true;
      readonly value: unknown;
      readonly text: string;
      /** For a person: the command worked, but all is not well with the host. */
      readonly warning?: string | undefined;
    }
  | {
      readonly ok: false;
      readonly kind: FailureKind;
      readonly message: string;
      /** The host is on its way out and did not act on the request, so the next host may be asked. */
      readonly stopping?: true;
    };

export function isNewer(candidate: Build, running: Build): boolean {
  if (candidate.id === running.id) {
    return false;
  }
  const order = versionOrder(candidate.version, running.version);
  return order === 0 ? candidate.builtAt > running.builtAt : order > 0;
}

/** A host that cannot start writes this to its log, then the reason, for the client that started it. */
export const START_FAILURE_PREFIX = "Cannot start: ";
