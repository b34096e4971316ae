/** One word of PowerShell, whatever it holds. PowerShell takes the curly single quotes for plain ones. */
export function powerShellQuoted(word: string): string {
  return `'${word.replace(/['\u2018-\u201B]/g, "$&$&")}'`;
}
