/**
 * The manifest cut up by first word, a line for each. Parsing all of it would be a tenth of the CLI's time,
 * and a command's own line is enough to read its words.
 */
import type { Manifest } from "../domain/commands/manifest.ts";

export const FAMILIES_FILE = "commands-by-word.txt";

function firstWord(name: string): string {
  return name.split(" ")[0] ?? "";
}

/** An alias brings the whole family of the command that it stands for. */
function familyOf(manifest: Manifest, word: string): Manifest {
  const aliased = manifest.filter(({ aliases }) => aliases.map(firstWord).includes(word));
  const heads = [word, ...aliased.map(({ name }) => firstWord(name))];
  return manifest.filter(({ name }) => heads.includes(firstWord(name)));
}

export function writeFamilies(manifest: Manifest): string {
  const words = new Set(manifest.flatMap(({ name, aliases }) => [name, ...aliases].map(firstWord)));
  return `${[...words].map((word) => `\n${word}\t${JSON.stringify(familyOf(manifest, word))}`).join("")}\n`;
}

/** It takes bytes, so that only the one line is decoded. Undefined if no command starts with the word. */
export function readFamily(families: Buffer, word: string): Manifest | undefined {
  const label = `\n${word}\t`;
  const found = families.indexOf(label);
  if (found === -1 || /\s/.test(word)) {
    return undefined;
  }
  const start = found + Buffer.byteLength(label);
  return JSON.parse(families.toString("utf8", start, families.indexOf("\n", start))) as Manifest;
}
