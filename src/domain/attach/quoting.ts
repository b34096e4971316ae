/** For Ember's own paths, where a program takes only a shell command. Never for anyone else's text. */

import { powerShellQuoted } from "../text/powerShellQuoted.ts";
import { singleQuoted } from "../text/singleQuoted.ts";

export function shCommand(words: ReadonlyArray<string>): string {
  return words.map(singleQuoted).join(" ");
}

export function powerShellCommand(words: ReadonlyArray<string>): string {
  return ["&", ...words.map(powerShellQuoted)].join(" ");
}
