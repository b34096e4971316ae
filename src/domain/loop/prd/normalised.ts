/** Line feeds and plain spaces, whatever editor or terminal it came from. */
export function normalised(text: string): string {
  return text
    .replace(/\r\r?\n|[\r\u0085\u2028\u2029]/g, "\n")
    .replace(/[\ufeff\u200b\u2060\u00ad\x1a]|\x1b\[[\d;]*m/g, "")
    .replace(/[\u00a0\u2000-\u200a\u202f\u3000]/g, " ")
    .normalize("NFC");
}
