import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { DESKTOP_LAUNCH_VARIABLE, type DesktopLaunch } from "../../client/desktopLaunch.ts";
import type { HomePaths } from "../../domain/host/homePaths.ts";
import { pollUntil, startDetached } from "./detached.ts";
import { type ElectronPackage, installedBinary } from "./electronPackage.ts";
import { fetchElectron } from "./fetchElectron.ts";
import { type Machine, sandboxArguments } from "./machine.ts";

/** Gives Electron's binary, fetching it if need be. */
export async function obtainElectron(
  electron: ElectronPackage,
  paths: HomePaths,
  machine: Machine,
  say: (line: string) => void,
): Promise<string> {
  const inHome = join(paths.root, "electron", electron.version);
  const present = installedBinary(electron.folder) ?? installedBinary(inHome);
  if (present) {
    return present;
  }
  if (machine.environment.ELECTRON_SKIP_BINARY_DOWNLOAD) {
    throw new Error("Electron is not there, and ELECTRON_SKIP_BINARY_DOWNLOAD is set");
  }

  return fetchElectron(electron, inHome, machine, say).catch((cause: Error) => {
    throw new Error(`Electron could not be fetched (${cause.message})`, { cause });
  });
}

/** Returns once the window shows. It asks the host for its own link, so none is on a command line. */
export async function startElectron(
  [binary, ...app]: readonly [binary: string, ...app: string[]],
  paths: HomePaths,
  distribution: string,
  machine: Machine,
): Promise<void> {
  const readyFile = join(paths.root, "window", `ready-${randomUUID()}`);
  await mkdir(dirname(readyFile), { recursive: true, mode: 0o700 });

  const launch: DesktopLaunch = { home: paths.root, distribution, node: process.execPath, readyFile };
  const environment = { ...machine.environment, [DESKTOP_LAUNCH_VARIABLE]: JSON.stringify(launch) };
  const words = [...app, ...sandboxArguments(machine)];
  const log = join(paths.logs, "window.log");
  const child = startDetached(binary, words, environment, log);

  const { electronStartMs } = machine.limits;
  await pollUntil(() => existsSync(readyFile) || child.outcome() !== "running", electronStartMs);
  const isReady = existsSync(readyFile);
  await rm(readyFile, { force: true });

  // A second instance raises the first one's window, and then exits with 0.
  if (isReady || child.outcome() === "succeeded") {
    return;
  }
  if (child.outcome() === "running") {
    child.kill();
    throw new Error(`Electron showed no window in ${electronStartMs / 1000} seconds (see ${log})`);
  }

  const output = await readFile(log, "utf8").catch(() => "");
  throw new Error(knownCause(output, binary) ?? `Electron ended with ${child.failure()} (see ${log})`);
}

function knownCause(output: string, binary: string): string | null {
  if (/SUID sandbox|No usable sandbox/i.test(output)) {
    const helper = join(dirname(binary), "chrome-sandbox");
    return `this system needs Electron's sandbox helper, ${helper}, to be owned by root with mode 4755`;
  }

  const library = /error while loading shared libraries: ([\w.+-]+)/.exec(output)?.[1];
  if (library) {
    return `Electron needs the system library ${library}`;
  }
  return /Missing X server|cannot open display/i.test(output) ? "Electron could not reach the display" : null;
}
