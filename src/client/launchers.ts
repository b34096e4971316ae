import { mkdir, readFile } from "node:fs/promises";
import { join, win32 } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { BYTE_ORDER_MARK, NOTICE } from "../domain/host/generatedScripts.ts";
import type { HomePaths } from "../domain/host/homePaths.ts";
import { ASKPASS_LAUNCHER } from "../domain/remote/ssh.ts";
import { powerShellQuoted } from "../domain/text/powerShellQuoted.ts";
import { singleQuoted } from "../domain/text/singleQuoted.ts";

export interface Launcher {
  readonly name: string;
  /** Words put before the caller's own. They are plain words, which no shell needs quoted. */
  readonly words: ReadonlyArray<string>;
}

export interface LauncherTarget {
  readonly home: string;
  readonly node: string;
  readonly cli: string;
}

const LAUNCHERS: ReadonlyArray<Launcher> = [
  { name: "ember", words: [] },
  ...["notes", "note", "todo", "map"].map((name) => ({ name, words: [name] })),
  { name: ASKPASS_LAUNCHER, words: ["remote", "askpass", "--"] },
];

export async function writeLaunchers(paths: HomePaths, node: string, cli: string): Promise<void> {
  const target = { home: paths.root, node, cli };
  await mkdir(paths.bin, { recursive: true, mode: 0o700 });

  for (const launcher of LAUNCHERS) {
    const file = join(paths.bin, launcher.name);
    // Windows gets the sh one too, for Git Bash.
    await writeIfChanged(file, shLauncher(launcher, target));
    if (process.platform === "win32") {
      await writeIfChanged(`${file}.cmd`, cmdLauncher(launcher, target));
      await writeIfChanged(`${file}.ps1`, powerShellLauncher(launcher, target));
    }
  }
}

async function writeIfChanged(file: string, script: string): Promise<void> {
  const present = await readFile(file, "utf8").catch(() => null);
  if (present !== script) {
    await writeFileAtomic(file, script, { mode: 0o755, fsync: false });
  }
}

function shLauncher(launcher: Launcher, target: LauncherTarget): string {
  return [
    "#!/bin/sh",
    `# ${NOTICE}`,
    `[ -n "$EMBER_HOME" ] || export EMBER_HOME=${singleQuoted(target.home)}`,
    ["exec", singleQuoted(target.node), singleQuoted(target.cli), ...launcher.words, '"$@"'].join(" "),
    "",
  ].join("\n");
}

/**
 * cmd reads a script in the console's code page, which would garble a user's name. So paths inside
 * the home are written from the script's own folder, `%~dp0`.
 */
export function cmdLauncher(launcher: Launcher, target: LauncherTarget): string {
  const quote = (path: string) => {
    const inHome = win32.relative(target.home, path);
    const isOutside = inHome.startsWith("..") || win32.isAbsolute(inHome);
    return isOutside ? `"${path.replaceAll("%", "%%")}"` : `"%~dp0..\\${inHome.replaceAll("%", "%%")}"`;
  };
  return [
    "@echo off",
    `rem ${NOTICE}`,
    "setlocal DisableDelayedExpansion",
    'if not defined EMBER_HOME set "EMBER_HOME=%~dp0.."',
    [quote(target.node), quote(target.cli), ...launcher.words, "%*"].join(" "),
    "",
  ].join("\r\n");
}

export function powerShellLauncher(launcher: Launcher, target: LauncherTarget): string {
  const call = [
    "&",
    powerShellQuoted(target.node),
    powerShellQuoted(target.cli),
    ...launcher.words,
    "@args",
  ].join(" ");
  return [
    `${BYTE_ORDER_MARK}# ${NOTICE}`,
    "$callersHome = $env:EMBER_HOME",
    `if (-not $callersHome) { $env:EMBER_HOME = ${powerShellQuoted(target.home)} }`,
    // Windows PowerShell pipes text to a program as ASCII, which turns every other letter into "?".
    "$callersEncoding = $global:OutputEncoding",
    "try {",
    "  $global:OutputEncoding = New-Object Text.UTF8Encoding $false",
    `  if ($MyInvocation.ExpectingInput) { $input | ${call} } else { ${call} }`,
    "} finally {",
    "  $global:OutputEncoding = $callersEncoding",
    "  $env:EMBER_HOME = $callersHome",
    "}",
    "exit $LASTEXITCODE",
    "",
  ].join("\r\n");
}
