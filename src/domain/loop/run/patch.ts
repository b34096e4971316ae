/** A slice's diff, as git prints it, cut to fit a prompt. */

export interface FilePatch {
  readonly path: string;
  /** Its path before, which differs if it was renamed. */
  readonly oldPath: string;
  readonly status: "added" | "deleted" | "changed";
  readonly added: ReadonlyArray<string>;
  readonly removed: ReadonlyArray<string>;
  readonly text: string;
}

function pathsIn(header: string): { path: string; oldPath: string } {
  const unquoted = (name: string) => name.replace(/^"|"$/g, "");
  const renamed = /^rename from (.*)\nrename to (.*)$/m.exec(header);
  if (renamed) {
    return { oldPath: unquoted(renamed[1] ?? ""), path: unquoted(renamed[2] ?? "") };
  }
  // The first line names the same path twice, and a path may hold spaces.
  const both = (header.split("\n", 1)[0] ?? "").slice("diff --git ".length);
  const path = unquoted(both.slice(0, (both.length - 1) / 2)).slice("a/".length);
  return { path, oldPath: path };
}

function readFilePatch(text: string): FilePatch {
  const firstHunk = text.search(/\n@@ /);
  const header = firstHunk < 0 ? text : text.slice(0, firstHunk);
  const lines = text.slice(header.length).split("\n");
  const signed = (sign: string) => lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1));
  const isAdded = header.includes("\nnew file mode ");
  const isDeleted = header.includes("\ndeleted file mode ");
  const status = isAdded ? "added" : isDeleted ? "deleted" : "changed";
  return { ...pathsIn(header), status, added: signed("+"), removed: signed("-"), text };
}

export function filePatches(diff: string): ReadonlyArray<FilePatch> {
  return diff
    .split(/(?<=\n)(?=diff --git )/)
    .filter((text) => text.startsWith("diff --git "))
    .map(readFilePatch);
}

/** Every file keeps at least this much, which is its header. */
const LEAST_CHARACTERS = 200;

/** Each file gets a fair share, so that a lockfile does not crowd out the code. A cut says that it is one. */
export function clipDiff(diff: string, characters: number): string {
  if (diff.length <= characters) {
    return diff;
  }

  const all = filePatches(diff);
  const files = all.slice(0, Math.floor(characters / LEAST_CHARACTERS));
  const lengths = files.map(({ text }) => text.length).sort((a, b) => a - b);
  let share = 0;
  let left = characters;
  for (const [index, length] of lengths.entries()) {
    share = Math.floor(left / (lengths.length - index));
    if (length > share) {
      break;
    }
    left -= length;
  }

  const shown = files.map(({ text }) =>
    text.length <= share
      ? text
      : `${text.slice(0, share)}\n[Cut here: ${text.length - share} more characters. Read the file.]\n`,
  );
  const others = all.length - files.length;
  return shown.join("") + (others > 0 ? `[${others} more files changed, and are not shown.]\n` : "");
}
