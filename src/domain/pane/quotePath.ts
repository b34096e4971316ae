import * as Schema from "effect/Schema";
import { isPowerShell, programName } from "../process/shells.ts";
import { powerShellQuoted } from "../text/powerShellQuoted.ts";
import { singleQuoted } from "../text/singleQuoted.ts";

/** The rules by which a pane's program reads a quoted word. */
export const Quoting = Schema.Literals(["posix", "fish", "csh", "nushell", "powershell", "cmd"]);
export type Quoting = typeof Quoting.Type;

const SHELLS: ReadonlyArray<readonly [RegExp, Quoting]> = [
  [/^(sh|ash|dash|bash|zsh|m?ksh)$/, "posix"],
  [/^fish$/, "fish"],
  [/^t?csh$/, "csh"],
  [/^nu$/, "nushell"],
  [/^cmd$/, "cmd"],
];

/** Undefined for a program that is no shell. A login shell's name starts with a dash. */
export function quotingOf(program: string): Quoting | undefined {
  const name = programName(program);
  return isPowerShell(name) ? "powershell" : SHELLS.find(([pattern]) => pattern.test(name))?.[1];
}

const QUOTERS: Readonly<Record<Quoting, (path: string) => string>> = {
  posix: singleQuoted,
  fish: (path) => `'${path.replace(/['\\]/g, "\\$&")}'`,
  csh: (path) => `'${path.replace(/['!]/g, "'\\$&'")}'`,
  nushell: (path) => (path.includes("'") ? `"${path.replace(/["\\]/g, "\\$&")}"` : `'${path}'`),
  powershell: powerShellQuoted,
  // A Windows path holds no double quote. `%` expands inside quotes, and can be escaped only outside them.
  cmd: (path) => `"${path.replaceAll("%", '"^%"')}"`,
};

export function quotePath(path: string, quoting: Quoting): string {
  return QUOTERS[quoting](path);
}
