/**
 * A host runs from its own copy of the build, `runtime/<build id>/`, so that upgrading, rebuilding
 * or removing the package takes no file from under a live session.
 */
import { execFile } from "node:child_process";
import { constants, existsSync } from "node:fs";
import {
  copyFile,
  link,
  mkdir,
  mkdtemp,
  readdir,
  readFile,
  realpath,
  rename,
  rm,
  stat,
} from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import writeFileAtomic from "write-file-atomic";
import type { HomePaths } from "../domain/host/homePaths.ts";
import type { Build } from "../domain/host/localProtocol.ts";
import { writeLaunchers } from "./launchers.ts";
import { nodeFile } from "./packagedApp.ts";

export interface Runtime {
  readonly node: string;
  readonly distribution: string;
}

/** Names the distribution that a runtime was copied from. */
const ORIGIN_FILE = "origin.json";
const ORIGIN_VERSION = 1;

const NODE_FILE = nodeFile();
const NODE_TRIAL_MILLISECONDS = 30_000;

const KEYRING = "@napi-rs/keyring";

/** Call it under the start lock and only while no host runs: it deletes every other build. */
export async function installRuntime(paths: HomePaths, distribution: string, build: Build): Promise<Runtime> {
  const folder = join(paths.runtime, build.id);
  const origin = await installedDistribution(distribution);
  await mkdir(paths.runtime, { recursive: true, mode: 0o700 });

  if (!isWhole(folder)) {
    await copyBuild(distribution, folder);
  }
  if ((await readOrigin(folder)) !== origin) {
    const record = JSON.stringify({ version: ORIGIN_VERSION, distribution: origin });
    await writeFileAtomic(join(folder, ORIGIN_FILE), record, { fsync: false });
  }

  const ownNode = join(folder, NODE_FILE);
  const node = existsSync(ownNode) ? ownNode : process.execPath;
  await writeLaunchers(paths, node, join(folder, "cli.js"));
  await pruneExcept(paths.runtime, build.id);
  return { node, distribution: folder };
}

/** The package's own `dist`, beside which Electron is installed, given that or a runtime's copy of it. */
export async function installedDistribution(distribution: string): Promise<string> {
  return (await readOrigin(distribution)) ?? distribution;
}

async function readOrigin(folder: string): Promise<string | null> {
  try {
    const record = JSON.parse(await readFile(join(folder, ORIGIN_FILE), "utf8")) as Record<string, unknown>;
    return record.version === ORIGIN_VERSION && typeof record.distribution === "string"
      ? record.distribution
      : null;
  } catch {
    return null;
  }
}

function isWhole(folder: string): boolean {
  const landmarks = ["cli.js", "host.js", "build.json", join("node_modules", "node-pty", "package.json")];
  return landmarks.every((landmark) => existsSync(join(folder, landmark)));
}

/** Makes `folder` a build that runs by itself, with its native modules and this Node. An installer ships one. */
export async function copyBuild(distribution: string, folder: string): Promise<void> {
  const staging = await mkdtemp(join(dirname(folder), ".staging-"));
  try {
    await copyTree(distribution, staging, ["node_modules", ORIGIN_FILE, NODE_FILE]);
    await copyNodePty(distribution, join(staging, "node_modules", "node-pty"));
    await copyKeyring(distribution, join(staging, "node_modules"));
    await copyNode(join(staging, NODE_FILE));

    await rm(folder, { recursive: true, force: true });
    await rename(staging, folder);
  } catch (cause) {
    await rm(staging, { recursive: true, force: true });
    const reason = cause instanceof Error ? cause.message.split("\n")[0] : String(cause);
    throw new Error(
      `Could not copy Ember into ${folder}: ${reason}. Check that the disk has room, or install Ember again.`,
      { cause },
    );
  }
}

async function copyNodePty(distribution: string, target: string): Promise<void> {
  const source = dirname(createRequire(join(distribution, "cli.js")).resolve("node-pty/package.json"));
  const parts = [
    "package.json",
    "LICENSE",
    "lib",
    join("prebuilds", `${process.platform}-${process.arch}`),
    // Where there is no prebuilt binary, npm compiles one into here.
    join("build", "Release"),
  ];

  for (const part of parts.filter((candidate) => existsSync(join(source, candidate)))) {
    await mkdir(dirname(join(target, part)), { recursive: true });
    await copyTree(join(source, part), join(target, part));
  }
}

/** The keychain's module, and the binary that npm chose for this system. Without them, keys stay in memory. */
async function copyKeyring(distribution: string, modules: string): Promise<void> {
  const manifest = findPackage(KEYRING, join(distribution, "cli.js"));
  if (manifest === undefined) {
    return;
  }
  const { optionalDependencies = {} } = JSON.parse(await readFile(manifest, "utf8")) as Record<
    string,
    object
  >;
  for (const name of [KEYRING, ...Object.keys(optionalDependencies)]) {
    const found = findPackage(name, manifest);
    if (found !== undefined) {
      await copyTree(dirname(found), join(modules, name), ["node_modules"]);
    }
  }
}

function findPackage(name: string, from: string): string | undefined {
  try {
    return createRequire(from).resolve(`${name}/package.json`);
  } catch {
    return undefined;
  }
}

/** Homebrew's and conda's Node find their libraries by a relative path, so a copy may not start. */
async function copyNode(target: string): Promise<void> {
  await linkOrCopy(await realpath(process.execPath), target);
  try {
    await promisify(execFile)(target, ["--version"], { timeout: NODE_TRIAL_MILLISECONDS, windowsHide: true });
  } catch {
    await rm(target, { force: true });
  }
}

async function copyTree(source: string, target: string, leftOut: ReadonlyArray<string> = []): Promise<void> {
  if (!(await stat(source)).isDirectory()) {
    return linkOrCopy(await realpath(source), target);
  }

  await mkdir(target, { recursive: true });
  for (const entry of await readdir(source, { withFileTypes: true })) {
    const { name } = entry;
    const isDebugSymbols = name.endsWith(".pdb");
    if (!isDebugSymbols && !leftOut.includes(name)) {
      await (entry.isFile() ? linkOrCopy : copyTree)(join(source, name), join(target, name));
    }
  }
}

/** `source` must be the file itself: a hard link to a symlink would be a symlink. */
async function linkOrCopy(source: string, target: string): Promise<void> {
  const copy = () => copyFile(source, target, constants.COPYFILE_FICLONE);
  // Windows locks a running program under all of its names, which would make npm's upgrade fail.
  if (process.platform === "win32") {
    return copy();
  }
  await link(source, target).catch(copy);
}

async function pruneExcept(runtime: string, kept: string): Promise<void> {
  const others = (await readdir(runtime)).filter((name) => name !== kept);
  // One that is still in use on Windows cannot go yet, and goes at a later start.
  await Promise.allSettled(others.map((name) => rm(join(runtime, name), { recursive: true, force: true })));
}
