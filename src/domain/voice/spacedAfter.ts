/** Dictated words, with a space first if they would otherwise join what stands before the caret. */
export function spacedAfter(before: string, words: string): string {
  return /\S$/.test(before) ? ` ${words}` : words;
}
