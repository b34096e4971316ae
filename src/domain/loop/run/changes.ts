/** What `git status` lists. */

export interface Change {
  readonly path: string;
  readonly isUntracked: boolean;
  readonly isStaged: boolean;
  /** The file differs from the index. */
  readonly isUnstaged: boolean;
}

/** From `--porcelain -z --no-renames`. */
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

/** What is on disk, and beyond any commit of this repository. A folder ends in a slash. */
export interface OutOfReach {
  readonly ignored: ReadonlyArray<string>;
  readonly editedSubmodules: ReadonlyArray<string>;
}

/** `S.MU` is a submodule with changed and with untracked files. Three modes and two hashes follow. */
const EDITED_SUBMODULE = /^1 .. S.(?:M.|.U) (?:\S+ ){5}(.*)$/s;

/** From `--porcelain=v2 -z --no-renames --ignored=matching`. */
export function parseOutOfReach(output: string): OutOfReach {
  const entries = output.split("\0");
  return {
    ignored: entries.filter((entry) => entry.startsWith("! ")).map((entry) => entry.slice("! ".length)),
    editedSubmodules: entries
      .flatMap((entry) => EDITED_SUBMODULE.exec(entry)?.[1] ?? [])
      .map((path) => `${path}/`),
  };
}

/** Whether a path is among these, or inside one of them that ends in a slash. */
export function among(paths: ReadonlyArray<string>): (path: string) => boolean {
  const known = new Set(paths);
  return (path) =>
    known.has(path) || [...path.matchAll(/\//g)].some(({ index }) => known.has(path.slice(0, index + 1)));
}
