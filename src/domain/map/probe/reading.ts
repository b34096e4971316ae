import type { LoggedCommit } from "../../project/gitLog.ts";
import type { Health, PullRequest } from "../source.ts";

interface OpenPullRequest extends Omit<PullRequest, "parts"> {
  readonly files: ReadonlyArray<string>;
}

/** What one probe of one source found. */
export interface Reading {
  readonly health: Health;
  readonly detail: string;
  readonly error?: string;
  /** It differs when the architecture may. Absent if the source could not be probed. */
  readonly mark?: string | undefined;
  /** What an agent is told, besides `detail`. It is untrusted, and holds no secret. */
  readonly findings?: unknown;
  readonly pullRequests?: ReadonlyArray<OpenPullRequest>;
  readonly commits?: {
    /** The mark that the two lists lie on either side of. */
    readonly accounted: string | undefined;
    readonly pending: ReadonlyArray<LoggedCommit>;
    readonly recent: ReadonlyArray<LoggedCommit>;
  };
}

export function unreached(error: string): Reading {
  return { health: "unknown", detail: "", error };
}
