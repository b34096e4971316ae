/** The text of the small programs that stand in for the agents on a shell's `PATH`. */

import { win32 } from "node:path";
import { BYTE_ORDER_MARK, NOTICE } from "../host/generatedScripts.ts";
import { powerShellCommand, shCommand } from "./quoting.ts";

export interface ShimTarget {
  /** Ember's `attach` folder. */
  readonly folder: string;
  readonly node: string;
  /** `resources/attach/client.js`. */
  readonly client: string;
  /** `resources/attach/launch.sh`. */
  readonly launchScript: string;
}

/** What `client.js` exits with when it has started nothing. */
const NOT_STARTED = 213;

function shScript(...lines: ReadonlyArray<string>): string {
  return ["#!/bin/sh", `# ${NOTICE}`, ...lines, ""].join("\n");
}

/** The user's NODE_OPTIONS may name a loader that is slow, or that only their project has. */
export function shClient({ node, client }: ShimTarget): string {
  return shScript("unset NODE_OPTIONS", `exec ${shCommand([node, client])} "$@"`);
}

/** It names the home, because the user may have pointed EMBER_HOME elsewhere since the shell started. */
export function shServer(home: string, node: string, cli: string): string {
  return shScript(
    "unset NODE_OPTIONS",
    `export EMBER_HOME=${shCommand([home])}`,
    `exec ${shCommand([node, cli])} mcp "$@"`,
  );
}

/** It reads the script in, so that its command line still names the agent while it waits for the host. */
export function shShim(agent: string, program: string, { launchScript, folder }: ShimTarget): string {
  return shScript(`set -- ${shCommand([folder, agent, program])} "$@"`, `. ${shCommand([launchScript])}`);
}

/** cmd reads a script in the console's code page, so paths are written from the script's own folder. */
export function cmdShim(agent: string, program: string, { folder, node, client }: ShimTarget): string {
  const quote = (path: string) => {
    const relative = win32.relative(win32.join(folder, "bin"), path);
    return `"${win32.isAbsolute(relative) ? "" : "%~dp0"}${relative.replaceAll("%", "%%")}"`;
  };
  return [
    "@echo off",
    `rem ${NOTICE}`,
    "setlocal DisableDelayedExpansion",
    `if not exist ${quote(node)} goto plain`,
    `${quote(node)} ${quote(client)} run ${agent} ${program} %*`,
    `if %errorlevel% neq ${NOT_STARTED} exit /b %errorlevel%`,
    ":plain",
    'set "ember_found="',
    `for /f "delims=" %%f in ('where $PATH:${program}.exe $PATH:${program}.cmd 2^>nul') do (`,
    `  if not defined ember_found if /i not "%%~dpf"=="%~dp0" set "ember_found=%%f"`,
    ")",
    `if not defined ember_found (echo ${program}: command not found 1>&2 & exit /b 9009)`,
    '"%ember_found%" %*',
    "",
  ].join("\r\n");
}

export function powerShellShim(agent: string, program: string, { node, client }: ShimTarget): string {
  return [
    `${BYTE_ORDER_MARK}# ${NOTICE}`,
    "if ($MyInvocation.PipelineLength -eq 1) {",
    "  try {",
    `    ${powerShellCommand([node, client, "run", agent, program])} @args`,
    `    if ($LASTEXITCODE -ne ${NOT_STARTED}) { exit $LASTEXITCODE }`,
    "  } catch [Management.Automation.CommandNotFoundException] {}",
    "}",
    `$found = Get-Command ${program} -All -CommandType Application, ExternalScript |`,
    "  Where-Object { (Split-Path $_.Source) -ne $PSScriptRoot } | Select-Object -First 1",
    `if (-not $found) { throw '${program}: command not found' }`,
    "if ($MyInvocation.ExpectingInput) { $input | & $found @args } else { & $found @args }",
    "exit $LASTEXITCODE",
    "",
  ].join("\r\n");
}
