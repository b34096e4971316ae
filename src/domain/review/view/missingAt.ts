import type { DiffSource } from "../diff.ts";

/** What to say of a source that needs a checkpoint or a commit, and was given none. */
export function missingAt({
  source,
  at,
}: {
  readonly source: DiffSource;
  readonly at?: string;
}): string | undefined {
  return at === undefined && (source === "turn" || source === "commit")
    ? "Name it too. `ember checkpoint list` and `ember review commits` list them."
    : undefined;
}
