import { spawn } from "node:child_process";
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  statfsSync,
  statSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import type { HomePaths } from "../domain/host/homePaths.ts";
import { type Environment, START_FAILURE_PREFIX } from "../domain/host/localProtocol.ts";
import { NOTES_VARIABLE } from "../domain/notes/folder.ts";
import { TREE_VARIABLE } from "../domain/process/variables.ts";
import { expandHome } from "../domain/text/expandHome.ts";
import { reasonOf } from "../domain/text/reasonOf.ts";
import { ClientError, callHost } from "./hostSocket.ts";
import { type Installation, readInstallation } from "./installation.ts";
import { nodeFile } from "./packagedApp.ts";
import { installedDistribution, installRuntime } from "./runtime.ts";

const START_TIMEOUT_MILLISECONDS = 60_000;
const POLL_MILLISECONDS = 15;
const LOCK_POLL_MILLISECONDS = 50;
const STALE_LOCK_MILLISECONDS = 10_000;
const LARGEST_LOG_BYTES = 1024 * 1024;
const FULL_DISK_BYTES = 1024 * 1024;

type Release = () => Promise<void>;

async function hostState(paths: HomePaths): Promise<"running" | "stopping" | "absent"> {
  const answer = await callHost(paths, { kind: "hello" });
  if (answer === "absent") {
    return answer;
  }
  return !answer.ok && answer.stopping ? "stopping" : "running";
}

/** Gives the log, opened for appending, and where this host's part of it will begin. */
function openLog(paths: HomePaths): { descriptor: number; start: number } {
  mkdirSync(paths.logs, { recursive: true, mode: 0o700 });
  let start = statSync(paths.hostLog, { throwIfNoEntry: false })?.size ?? 0;
  if (start > LARGEST_LOG_BYTES) {
    renameSync(paths.hostLog, `${paths.hostLog}.old`);
    start = 0;
  }
  return { descriptor: openSync(paths.hostLog, "a", 0o600), start };
}

function whyItStopped(paths: HomePaths, logStart: number): ClientError {
  const lines = readFileSync(paths.hostLog).subarray(logStart).toString().split("\n");
  const reason = lines
    .find((line) => line.startsWith(START_FAILURE_PREFIX))
    ?.slice(START_FAILURE_PREFIX.length);
  const { bavail, bsize } = statfsSync(paths.root);
  // Then the host could not write its reason to the log either.
  if (reason === undefined && bavail * bsize < FULL_DISK_BYTES) {
    return new ClientError(
      "failed",
      `The host cannot start: the disk of ${paths.root} is full. Free some room.`,
    );
  }
  return new ClientError("failed", reason ?? `The host stopped as it started. See ${paths.hostLog}.`);
}

/** A process started from a session must not be taken for one of that session's own, or end with it. */
function outsideAnySession({ environment, paths, userHome }: Installation): Environment {
  const dropped = [TREE_VARIABLE, "EMBER_SESSION", "EMBER_BRIDGE_URL", "EMBER_BRIDGE_TOKEN"];
  const kept = Object.entries(environment).filter(([name]) => !dropped.includes(name));
  // The host runs in another folder, where a relative path would mean something else.
  const notes = environment[NOTES_VARIABLE];
  const anchored: Environment = notes ? { [NOTES_VARIABLE]: resolve(expandHome(notes, userHome)) } : {};
  return { ...Object.fromEntries(kept), ...anchored, EMBER_HOME: paths.root };
}

async function spawnHost(installation: Installation, deadline: number): Promise<void> {
  const { paths, distribution, build } = installation;
  const runtime = await installRuntime(paths, distribution, build);
  const log = openLog(paths);
  const child = spawn(runtime.node, [join(runtime.distribution, "host.js")], {
    cwd: paths.root,
    env: outsideAnySession(installation),
    stdio: ["ignore", log.descriptor, log.descriptor],
    detached: true,
    windowsHide: true,
  });
  closeSync(log.descriptor);
  child.unref();

  let hasEnded = false;
  const end = () => {
    hasEnded = true;
  };
  child.once("exit", end).once("error", end);

  while ((await hostState(paths)) !== "running") {
    if (hasEnded) {
      throw whyItStopped(paths, log.start);
    }
    if (performance.now() > deadline) {
      throw new ClientError("failed", `The host did not start within a minute. See ${paths.hostLog}.`);
    }
    await sleep(POLL_MILLISECONDS);
  }
}

/** On Windows, a lock that is just being removed cannot be made again yet, and that reads as EPERM. */
function isHeldByAnother({ code }: NodeJS.ErrnoException): boolean {
  return code === "ELOCKED" || (code === "EPERM" && process.platform === "win32");
}

/** The library's own retries would also sit out a folder that can never be written. */
async function tryStartLock(paths: HomePaths): Promise<Release | undefined> {
  try {
    mkdirSync(paths.root, { recursive: true, mode: 0o700 });
    return await lock(paths.root, {
      lockfilePath: join(paths.root, "start.lock"),
      stale: STALE_LOCK_MILLISECONDS,
      // A host that finds another on its socket leaves, so losing the lock does no harm.
      onCompromised: () => undefined,
    });
  } catch (error) {
    if (isHeldByAnother(error as NodeJS.ErrnoException)) {
      return undefined;
    }
    const reason = reasonOf(error);
    throw new ClientError(
      "failed",
      `Cannot start the host: ${reason}. Set EMBER_HOME to a folder you can write to.`,
    );
  }
}

async function takeStartLock(paths: HomePaths): Promise<Release> {
  const deadline = performance.now() + START_TIMEOUT_MILLISECONDS;
  while (performance.now() < deadline) {
    const release = await tryStartLock(paths);
    if (release !== undefined) {
      return release;
    }
    await sleep(LOCK_POLL_MILLISECONDS);
  }
  throw new ClientError(
    "failed",
    `Another command has been starting the host for a minute. See ${paths.hostLog}.`,
  );
}

/** Returns once a host is running. However many clients race here, one host is started. */
export async function startHost(installation: Installation): Promise<void> {
  const { paths } = installation;
  const release = await takeStartLock(paths);
  try {
    const deadline = performance.now() + START_TIMEOUT_MILLISECONDS;
    let state = await hostState(paths);
    while (state === "stopping" && performance.now() < deadline) {
      await sleep(POLL_MILLISECONDS);
      state = await hostState(paths);
    }
    if (state === "absent") {
      await spawnHost(installation, deadline);
    }
  } finally {
    await release().catch(() => undefined);
  }
}

/** Whether this is the running host's copy of a package that has since been replaced by another build. */
export async function isSuperseded({ distribution, build }: Installation): Promise<boolean> {
  const installed = await installedDistribution(distribution);
  return existsSync(join(installed, "build.json")) && readInstallation(installed).build.id !== build.id;
}

/**
 * Stopping the host ends every process in its sessions, this one included. So the restart is left to
 * a detached process, which runs the installed package and not the running host's copy of it.
 */
export async function restartFromOutside(installation: Installation): Promise<void> {
  const installed = await installedDistribution(installation.distribution);
  const entries = [join(installed, "..", "bin", "ember.js"), join(installed, "cli.js")];
  const entry = entries.find((file) => existsSync(file)) ?? join(installation.distribution, "cli.js");
  const packagedNode = join(installed, nodeFile());

  spawn(existsSync(packagedNode) ? packagedNode : process.execPath, [entry, "host", "restart"], {
    cwd: installation.paths.root,
    env: outsideAnySession(installation),
    stdio: "ignore",
    detached: true,
    windowsHide: true,
  }).unref();
}
