/** Joins with blank lines, leaving out what is empty or absent. */
export function paragraphs(...parts: ReadonlyArray<string | false | null | undefined>): string {
  return parts.filter(Boolean).join("\n\n");
}
