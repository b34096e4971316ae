/**
 * Runs Electron's own installer, which checks the download against the checksums in the package.
 * It unpacks beside itself, so a copy of it runs in Ember's home: a global package is often
 * read-only, and an upgrade must not take the binary from under an open window.
 */
import { spawn } from "node:child_process";
import { copyFile, mkdir, mkdtemp, readdir, rename, rm, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { oneLine } from "../../domain/text/oneLine.ts";
import { type ElectronPackage, installedBinary } from "./electronPackage.ts";
import type { Machine } from "./machine.ts";

type Say = (line: string) => void;

const INSTALLER_FILES = ["install.js", "package.json", "checksums.json"];
const STAGING_PREFIX = ".staging-";
const MEGABYTE = 1_000_000;
const PROGRESS_STEP = 10 * MEGABYTE;
const LONGEST_COMPLAINT = 4_000;

/** Gives the binary, inside `target`, or throws an error that says why it could not be had. */
export async function fetchElectron(
  electron: ElectronPackage,
  target: string,
  machine: Machine,
  say: Say,
): Promise<string> {
  await mkdir(dirname(target), { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(join(dirname(target), STAGING_PREFIX));
  const downloads = await mkdtemp(join(tmpdir(), "ember-electron-"));

  try {
    for (const file of INSTALLER_FILES) {
      await copyFile(join(electron.folder, file), join(staging, file));
    }
    say(`Fetching Electron ${electron.version} for Ember's window. This happens once.`);
    await runInstaller(electron, { staging, downloads }, machine, say);

    // Another `ember` may have finished the same download first.
    if (!installedBinary(target)) {
      await rm(target, { recursive: true, force: true });
      await rename(staging, target);
    }
  } finally {
    const leftovers = [staging, downloads];
    await Promise.allSettled(leftovers.map((folder) => rm(folder, { recursive: true, force: true })));
  }

  const binary = installedBinary(target);
  if (!binary) {
    throw new Error("its installer left no program behind");
  }
  await pruneBeside(target, machine.limits.downloadMs);
  return binary;
}

function runInstaller(
  electron: ElectronPackage,
  { staging, downloads }: { staging: string; downloads: string },
  { environment, limits }: Machine,
  say: Say,
): Promise<void> {
  const libraries = createRequire(join(electron.folder, "install.js")).resolve.paths("@electron/get") ?? [];
  const installer = spawn(process.execPath, [join(staging, "install.js")], {
    env: {
      NODE_USE_ENV_PROXY: "1",
      ...environment,
      NODE_PATH: libraries.join(delimiter),
      // Its own progress bar shows only after 30 seconds, so the size of this folder stands in for it.
      ELECTRON_GET_NO_PROGRESS: "1",
      TMPDIR: downloads,
      TEMP: downloads,
      TMP: downloads,
    },
    stdio: ["ignore", "ignore", "pipe"],
    windowsHide: true,
  });

  let complaint = "";
  installer.stderr.on("data", (chunk) => {
    complaint = `${complaint}${chunk}`.slice(0, LONGEST_COMPLAINT);
  });

  let givenUp: string | null = null;
  const giveUp = (reason: string) => {
    givenUp ??= reason;
    installer.kill("SIGKILL");
  };
  const deadline = setTimeout(giveUp, limits.downloadMs, `it took over ${limits.downloadMs / 1000} seconds`);
  const stall = setTimeout(giveUp, limits.stallMs, `nothing arrived for ${limits.stallMs / 1000} seconds`);

  let lastSize = 0;
  let reported = 0;
  const progress = setInterval(async () => {
    const downloaded = await sizeOf(downloads);
    const size = downloaded + (await sizeOf(join(staging, "dist")));
    if (installer.exitCode !== null || installer.killed || size === lastSize) {
      return;
    }

    lastSize = size;
    stall.refresh();
    if (downloaded >= reported + PROGRESS_STEP) {
      reported = downloaded;
      say(`  ${Math.round(downloaded / MEGABYTE)} MB so far`);
    }
  }, limits.progressMs);

  return new Promise<void>((resolve, reject) => {
    installer.on("error", reject);
    installer.on("close", (code) => {
      if (code === 0) {
        resolve();
        return;
      }
      const cause = complaint.split("\n").find((line) => /^\w*Error\b/.test(line));
      reject(new Error(givenUp ?? oneLine(cause ?? `its installer ended with code ${code}`, 200)));
    });
  }).finally(() => {
    clearTimeout(deadline);
    clearTimeout(stall);
    clearInterval(progress);
  });
}

/** The installer moves files about meanwhile, so one that has gone counts as nothing. */
async function sizeOf(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const files = await Promise.all(names.map((name) => stat(join(folder, name)).catch(() => null)));
  return files.reduce((total, file) => total + (file?.isFile() ? file.size : 0), 0);
}

/** Deletes other versions, and what an interrupted download left. A download under way is younger. */
async function pruneBeside(kept: string, olderThanMs: number): Promise<void> {
  const others = (await readdir(dirname(kept))).filter((name) => name !== basename(kept));
  await Promise.allSettled(
    others.map(async (name) => {
      const folder = join(dirname(kept), name);
      if (!name.startsWith(STAGING_PREFIX) || Date.now() - (await stat(folder)).mtimeMs > olderThanMs) {
        await rm(folder, { recursive: true, force: true });
      }
    }),
  );
}
