/** When two ways to write an id mean the same PRD or criterion. */

const PADDED_DIGITS = 3;

export function padded(digits: string | number): string {
  return withoutLeadingZeros(String(digits)).padStart(PADDED_DIGITS, "0");
}

function withoutLeadingZeros(text: string): string {
  return text.replace(/(?<!\d)0+(?=\d)/g, "");
}

/** What is left of an id without its letter case and leading zeros: `AC-001`, `ac1` and `AC_1` have one key. */
export function idKey(id: string): string {
  return withoutLeadingZeros(id.normalize("NFKC").trim().toLowerCase()).replace(
    /(?<=\p{L})[-_. ](?=\d)/gu,
    "",
  );
}

export function withoutExtension(filename: string): string {
  return filename.replace(/\.(?:md|markdown|mdx|mdown|mkd)$/i, "");
}

/** The leading digits of the file's name, or else the name. A date is not a number. */
export function prdIdOf(filename: string): string {
  const name = withoutExtension(filename.slice(filename.lastIndexOf("/") + 1));
  const digits = /^\d+/.exec(name)?.[0];
  const isDated = /^(?:19|20)\d\d-\d\d-\d\d(?!\d)/.test(name);
  return digits === undefined || isDated ? name : padded(digits);
}

export function sliceIdOf(prdId: string, criterionId: string): string {
  return `${prdId}:${criterionId.toLowerCase()}`;
}
