/** From what a person calls a workspace to its branch and its folder. */

/** Leaves room in a file name's 255 bytes, and in Windows's short paths, at four bytes a letter. */
const MOST_LETTERS = 50;

const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d|head)$/;

/** Letters and digits of any script are kept. */
function slugOf(text: string): string {
  const words =
    text
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*(?:\.\p{N}+)*/gu) ?? [];
  const slug = [...words.join("-")].slice(0, MOST_LETTERS).join("").replace(/[-.]$/, "");
  return RESERVED.test(slug) ? `${slug}-1` : slug;
}

export function folderFor(name: string): string {
  return slugOf(name) || "workspace";
}

export function branchFor(name: string): string {
  return name.split("/").map(slugOf).filter(Boolean).join("/") || "workspace";
}

export function withPrefix(prefix: string | null, branch: string): string {
  return prefix === null ? branch : `${prefix}${/[/_-]$/.test(prefix) ? "" : "/"}${branch}`;
}

export function isSameName(one: string, other: string): boolean {
  return one.normalize("NFC").toLowerCase() === other.normalize("NFC").toLowerCase();
}

export function firstFree(wanted: string, isTaken: (name: string) => boolean, joiner = "-"): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) {
    name = `${wanted}${joiner}${number}`;
  }
  return name;
}

/** A branch is a file, so `fix` rules out `fix/cart`, and some disks know no letter case. */
export function freeBranch(wanted: string, branches: ReadonlyArray<string>): string {
  const taken = branches.map((branch) => branch.toLowerCase());
  const isUnderBranch = taken.some((branch) => wanted.toLowerCase().startsWith(`${branch}/`));
  return firstFree(isUnderBranch ? wanted.replaceAll("/", "-") : wanted, (name) =>
    taken.some((branch) => `${branch}/`.startsWith(`${name.toLowerCase()}/`)),
  );
}

/** The first few, and how many more. */
export function someOf(names: ReadonlyArray<string>, most = 4): string {
  const more = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + more;
}

/** The folders above a path of git's, the outermost first. */
export function foldersOf(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
}
