/** Its letters and digits alone, by which text is known again however a screen wrapped or decorated it. */
export function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}
