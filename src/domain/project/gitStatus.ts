import * as Schema from "effect/Schema";
import { oneLine } from "../text/oneLine.ts";

export const GitStatus = Schema.Struct({
  /** The branch or, when detached, the start of the commit's id. */
  head: Schema.String,
  detached: Schema.Boolean,
  /** Staged, modified, conflicted and untracked files. */
  changedFiles: Schema.Int,
});
export type GitStatus = typeof GitStatus.Type;

const SHORT_ID_LENGTH = 7;

/** Reads `git status --porcelain=v2 --branch`, where a path's own line ends are escaped. */
export function parseStatus(output: string): GitStatus {
  const lines = output.split("\n");
  const header = (name: string) =>
    lines.find((line) => line.startsWith(`# branch.${name} `))?.split(" ")[2] ?? "";
  const detached = header("head") === "(detached)";

  return {
    head: detached ? header("oid").slice(0, SHORT_ID_LENGTH) : oneLine(header("head")),
    detached,
    changedFiles: lines.filter((line) => /^[12u?] /.test(line)).length,
  };
}
