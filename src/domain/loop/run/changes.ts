/** What `git status --porcelain -z --no-renames` lists. */

export interface Change {
  readonly path: string;
  readonly isUntracked: boolean;
  readonly isStaged: boolean;
  /** The file differs from the index. */
  readonly isUnstaged: boolean;
}

export function parseChanges(output: string): ReadonlyArray<Change> {
  return output
    .split("\0")
    .filter((entry) => entry !== "")
    .map((entry) => ({
      path: entry.slice(3),
      isUntracked: entry[0] === "?",
      isStaged: entry[0] !== "?" && entry[0] !== " ",
      isUnstaged: entry[1] !== " ",
    }));
}

/** Whether a path is among these, or inside one of them that ends in a slash. */
export function among(paths: ReadonlyArray<string>): (path: string) => boolean {
  const known = new Set(paths);
  return (path) =>
    known.has(path) || [...path.matchAll(/\//g)].some(({ index }) => known.has(path.slice(0, index + 1)));
}
