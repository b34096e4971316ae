import { randomUUID } from "node:crypto";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { readVariable, searchPath, withSearchPath } from "../../src/domain/process/searchPath.ts";
import { loginArguments } from "../../src/domain/process/shells.ts";
import { runChild } from "./children.ts";

/** A start-up file may wait for input, or on a network, for ever. */
const TIMEOUT_MILLISECONDS = 5000;

/** Every shell leaves single-quoted text alone, so this one line suits them all. */
const PROBE = `/bin/sh -c 'exec "$EMBER_SHELL_NODE" -p "$EMBER_SHELL_PROBE"'`;

/** What the user's start-up files make of `base`. Undefined if the shell fails or takes too long. */
export function readLoginEnvironment(
  shell: string,
  base: Environment,
  userHome: string,
): Effect.Effect<Environment | undefined> {
  // Start-up files print greetings, so the answer is fenced.
  const fence = randomUUID();
  const environment = {
    ...base,
    EMBER_SHELL_NODE: process.execPath,
    EMBER_SHELL_PROBE: `const fence = "${fence}".toUpperCase(); fence + JSON.stringify(process.env) + fence`,
  };
  const launch = { file: shell, args: loginArguments(shell, PROBE), cwd: userHome, environment };

  return runChild(launch, TIMEOUT_MILLISECONDS).pipe(
    Effect.flatMap(({ stdout }) =>
      Effect.try({
        try: (): Environment => JSON.parse(stdout.split(fence.toUpperCase())[1] ?? ""),
        catch: () => new Error("its start-up files ended it, or ran another program in its place"),
      }),
    ),
    Effect.catch((error) =>
      Effect.as(Effect.logWarning(`Could not read the environment of ${shell}: ${error.message}`), undefined),
    ),
  );
}

const REGISTRY_PATH =
  "[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false); " +
  "'Machine', 'User' | ForEach-Object { [Environment]::GetEnvironmentVariable('Path', $_) }";

/** Windows has no login shell. An installer changes the registry, which a running process never hears of. */
export function readWindowsEnvironment(
  base: Environment,
  userHome: string,
): Effect.Effect<Environment | undefined> {
  const system = readVariable(base, "SystemRoot", "win32") ?? "C:\\Windows";
  const file = join(system, "System32", "WindowsPowerShell", "v1.0", "powershell.exe");
  const args = ["-NoProfile", "-NonInteractive", "-Command", REGISTRY_PATH];

  return runChild({ file, args, cwd: userHome, environment: base }, TIMEOUT_MILLISECONDS).pipe(
    Effect.map(({ stdout }) => {
      const registered = stdout.split(/[;\r\n]/).filter((folder) => folder !== "");
      return withSearchPath(base, [...new Set([...searchPath(base, "win32"), ...registered])], "win32");
    }),
    Effect.catch((error) => Effect.as(Effect.logWarning(`Could not read PATH: ${error.message}`), undefined)),
  );
}
