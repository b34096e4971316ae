const SPECIAL_CHARACTERS = /[\\^$.*+?()[\]{}|]/g;

/** Text as a regular expression that matches only itself. */
export function escapeRegex(text: string): string {
  return text.replace(SPECIAL_CHARACTERS, "\\$&");
}
