import { existsSync } from "node:fs";
import {
  chmod,
  cp,
  mkdir,
  mkdtemp,
  readdir,
  readFile,
  rename,
  rm,
  symlink,
  writeFile,
} from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import packageJson from "../../package.json" with { type: "json" };
import type { Build } from "../../src/domain/host/localProtocol.ts";
import { allEnded } from "./allEnded.ts";
import { fingerprint } from "./fingerprint.ts";
import { thirdPartyNotices } from "./notices.ts";
import { projectRoot } from "./paths.ts";
import { precompile } from "./precompile.ts";

const INPUTS = [
  ...["src", "services", "layers", "resources", "scripts/build"],
  ...["package.json", "package-lock.json", "tsconfig.base.json", "tsconfig.json", "vite.config.ts"],
];
const INPUTS_STAMP = ".inputs";

export async function buildIfStale(target: string): Promise<void> {
  const builtFrom = await readFile(join(target, INPUTS_STAMP), "utf8").catch(() => null);
  if (builtFrom !== fingerprint(projectRoot, INPUTS)) {
    console.error("Building Ember…");
    await buildDistribution(target);
  }
}

/**
 * Builds beside the target and then swaps folders. So a failed build leaves the last good one, and
 * no file that a running host has a hard link to is ever written over.
 */
export async function buildDistribution(target: string, { withPage = true } = {}): Promise<void> {
  await refuseForeignFolder(target);
  const isInProject = target.startsWith(projectRoot + sep);
  const scratch = isInProject ? join(projectRoot, "node_modules", ".cache") : dirname(target);
  await mkdir(scratch, { recursive: true });
  await mkdir(dirname(target), { recursive: true });

  const work = await mkdtemp(join(scratch, ".ember-build-"));
  try {
    const inputs = fingerprint(projectRoot, INPUTS);
    const staged = join(work, "new");
    await writeDistribution(staged, withPage);
    if (withPage) {
      await writeFile(join(staged, INPUTS_STAMP), inputs);
    }
    if (!isInProject) {
      await symlink(join(projectRoot, "node_modules"), join(staged, "node_modules"), "junction");
    }
    await precompile(staged);

    await rename(target, join(work, "old")).catch(ignoreMissing);
    await rename(staged, target);
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}

async function writeDistribution(folder: string, withPage: boolean): Promise<void> {
  // The bundlers take a while to load, which a start with nothing to build should not pay for.
  const { buildNodeBundles } = await import("./nodeBundles.ts");
  const { buildGuest } = await import("./guest.ts");
  const { buildPage, buildPhonePage } = await import("./page.ts");

  await mkdir(folder);
  await chmod(folder, 0o755);
  const bundled = await allEnded([
    buildNodeBundles(folder),
    withPage ? buildPage(join(folder, "ui")) : [],
    withPage ? buildPhonePage(join(folder, "phone")) : [],
  ]);
  // After the page, whose build empties that folder.
  bundled.push(await buildGuest(join(folder, "ui", "guest")));
  await cp(join(projectRoot, "resources"), join(folder, "resources"), { recursive: true });

  const { version } = packageJson;
  const desktopApp = { name: "ember", productName: "Ember", version, type: "module", main: "main.js" };
  await mkdir(join(folder, "desktop"), { recursive: true });
  await writeFile(join(folder, "desktop", "package.json"), JSON.stringify(desktopApp));
  await writeFile(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  await writeFile(join(folder, "THIRD-PARTY-NOTICES.txt"), thirdPartyNotices(bundled.flat()));

  const build: Build = { id: fingerprint(folder, ["."]), version, builtAt: Date.now() };
  await writeFile(join(folder, "build.json"), JSON.stringify(build));
}

async function refuseForeignFolder(target: string): Promise<void> {
  const names = await readdir(target).catch(() => []);
  const isBuild = ["build.json", "cli.js", "host.js"].some((name) => existsSync(join(target, name)));
  if (names.length > 0 && !isBuild) {
    throw new Error(
      `${target} holds files that are not a build of Ember. Set EMBER_DIST to an empty folder.`,
    );
  }
}

function ignoreMissing(error: NodeJS.ErrnoException): void {
  if (error.code !== "ENOENT") {
    throw error;
  }
}
