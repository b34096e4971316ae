/** Colours and cursor moves, and strings such as titles and links. */
const ESCAPES = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|\x1b[()][0-B]/g;

/** What a program printed, as text. Node has its own function for this, which a page cannot load. */
export function withoutEscapes(printed: string): string {
  return printed.replace(ESCAPES, "");
}
