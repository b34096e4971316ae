/** Finds programs on a given environment's `PATH`, which is seldom this process's own. */

import { constants } from "node:fs";
import { access, lstat, readFile, stat } from "node:fs/promises";
import { userInfo } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import * as Effect from "effect/Effect";
import { FolderNotFound, type Launch, ProgramNotFound } from "../../services/Processes.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { isBatchFile, npmShimTarget } from "../../src/domain/process/batchFile.ts";
import { readVariable, searchPath } from "../../src/domain/process/searchPath.ts";
import { terminalArguments } from "../../src/domain/process/shells.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { codeOf } from "../../src/domain/text/reasonOf.ts";

const { platform } = process;
const isWindows = platform === "win32";

async function isRunnable(file: string): Promise<boolean> {
  try {
    if (isWindows) {
      // An app from the Store is a kind of link that `stat` cannot follow.
      return !(await lstat(file)).isDirectory();
    }
    await access(file, constants.X_OK);
    return (await stat(file)).isFile();
  } catch {
    return false;
  }
}

function isPath(program: string): boolean {
  return program.includes("/") || (isWindows && program.includes("\\"));
}

/** Unlike cmd.exe and `which`, it never looks in the current folder for a bare name: that may be a stranger's repository. */
export async function findProgram(
  program: string,
  cwd: string,
  environment: Environment,
): Promise<string | null> {
  const folders = isPath(program)
    ? [""]
    : searchPath(environment, platform).filter((folder) => folder !== "");
  const startable = [".com", ".exe", ".bat", ".cmd"];
  const endings = isWindows && !startable.includes(extname(program).toLowerCase()) ? startable : [""];

  for (const folder of folders) {
    for (const ending of endings) {
      const file = resolve(cwd, isWindows ? folder.replaceAll('"', "") : folder, program + ending);
      if (await isRunnable(file)) {
        return file;
      }
    }
  }
  return null;
}

async function folderProblem(folder: string): Promise<string | null> {
  try {
    if (!(await stat(folder)).isDirectory()) {
      return `${oneLine(folder)} is a file. Name a folder instead.`;
    }
    await access(folder, constants.X_OK);
    return null;
  } catch (error) {
    return codeOf(error) === "EACCES"
      ? `You may not open the folder ${oneLine(folder)}. Check its permissions, or name another.`
      : `The folder ${oneLine(folder)} does not exist. Create it, or name another.`;
  }
}

async function withoutNpmShim(launch: Launch): Promise<Launch> {
  const target = npmShimTarget(await readFile(launch.file, "utf8").catch(() => ""));
  if (!target) {
    return launch;
  }

  const folder = dirname(launch.file);
  const file = join(folder, target.path);
  if (!target.needsNode) {
    return { ...launch, file };
  }
  const node =
    (await findProgram(join(folder, "node.exe"), folder, launch.environment)) ??
    (await findProgram("node.exe", folder, launch.environment));
  return node ? { ...launch, file: node, args: [file, ...launch.args] } : launch;
}

export const prepare = Effect.fnUntraced(function* (
  request: Omit<Launch, "file"> & { readonly program: string },
) {
  const { program, args, cwd, environment } = request;
  const problem = yield* Effect.promise(() => folderProblem(cwd));
  if (problem) {
    return yield* new FolderNotFound({ message: problem });
  }

  const file = yield* Effect.promise(() => findProgram(program, cwd, environment));
  if (!file) {
    const message = isPath(program)
      ? `${oneLine(program)} does not exist or cannot be run. Check the path and its permissions.`
      : `${oneLine(program)} was not found on PATH. Install it, or give its full path.`;
    return yield* new ProgramNotFound({ program, message });
  }

  const launch: Launch = { file, args, cwd, environment };
  return isWindows && isBatchFile(file) ? yield* Effect.promise(() => withoutNpmShim(launch)) : launch;
});

/** A user in a container often has no account entry. */
function accountShell(): string | null {
  try {
    const { shell } = userInfo();
    return shell && !/\/(nologin|false)$/.test(shell) ? shell : null;
  } catch {
    return null;
  }
}

export async function findUserShell(
  environment: Environment,
  userHome: string,
): Promise<{ program: string; args: ReadonlyArray<string> }> {
  const candidates = isWindows
    ? ["pwsh", "powershell", readVariable(environment, "ComSpec", platform)]
    : [environment.SHELL, accountShell(), "bash"];

  for (const candidate of candidates) {
    const program = candidate ? await findProgram(candidate, userHome, environment) : null;
    if (program) {
      return { program, args: terminalArguments(program, platform) };
    }
  }
  return { program: isWindows ? "cmd.exe" : "/bin/sh", args: [] };
}
