/** For Ember's own paths, where a program takes only a shell command. Never for anyone else's text. */

import { singleQuoted } from "../text/singleQuoted.ts";

export function shCommand(words: ReadonlyArray<string>): string {
  return words.map(singleQuoted).join(" ");
}

export function powerShellCommand(words: ReadonlyArray<string>): string {
  // PowerShell takes the curly single quotes for plain ones.
  return ["&", ...words.map((word) => `'${word.replace(/['\u2018-\u201B]/g, "$&$&")}'`)].join(" ");
}
