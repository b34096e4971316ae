/** What is staged, in the form that `git update-index -z --index-info` takes. */

/** Each side is a mode, a blob, a tab and the path. A mode of zeros means that there is no such file. */
export interface StagedEntry {
  /** As git printed it. */
  readonly path: string;
  readonly committed: string;
  readonly staged: string;
  readonly isDeleted: boolean;
}

const RAW_ENTRY = /:(\d+) (\d+) (\w+) (\w+) (\w)\d*\0([^\0]*)\0/g;

/** Reads the `-z --raw` output of `git diff-index`, `diff-files` or `diff-tree`, which find no renames. */
export function parseStaged(raw: string): StagedEntry[] {
  return [...raw.matchAll(RAW_ENTRY)].map(([, oldMode, newMode, oldBlob, newBlob, status, path = ""]) => ({
    path,
    committed: `${oldMode} ${oldBlob}\t${path}`,
    staged: `${newMode} ${newBlob}\t${path}`,
    isDeleted: status === "D",
  }));
}

export function indexInfo(entries: ReadonlyArray<string>): string {
  return entries.map((entry) => `${entry}\0`).join("");
}

export function blobOf(entry: string): string {
  return entry.slice(entry.indexOf(" ") + 1, entry.indexOf("\t"));
}
