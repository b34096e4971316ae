/** The first `length` code units, or one fewer where the cut would leave half a character. */
export function startOf(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}
