/**
 * Lays out what electron-builder packs, for this system and processor:
 *
 *     app/              the desktop shell, which becomes app.asar
 *     resources/ember/  the build, with Node, the native modules and bin/ember
 *     icons/  deb/
 */
import { existsSync } from "node:fs";
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import packageJson from "../../package.json" with { type: "json" };
import { APP_FILE, nodeFile, PACKAGED_BUILD, programRecord } from "../../src/client/packagedApp.ts";
import { copyBuild } from "../../src/client/runtime.ts";
import { projectRoot } from "../build/paths.ts";
import { writeIcons } from "./icon.ts";
import { CMD_LAUNCHER, DEB_LAUNCHER, SH_LAUNCHER } from "./launchers.ts";
import { copyNodeLicence } from "./nodeLicence.ts";

/** Where the app's program is, seen from the build. */
const PROGRAMS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "../../MacOS/Ember",
  win32: "../../Ember.exe",
  linux: "../../ember-app",
};

/** A deb must name both. */
export interface Publisher {
  readonly homepage: string | undefined;
  readonly email: string | undefined;
}

export async function stage(distribution: string, folder: string, publisher: Publisher): Promise<void> {
  const program = PROGRAMS[process.platform];
  if (program === undefined) {
    throw new Error(`Ember has no installer for ${process.platform}. Install it with npm there.`);
  }
  await rm(folder, { recursive: true, force: true });

  await stageBuild(distribution, join(folder, "resources", PACKAGED_BUILD), program);
  await stageShell(distribution, join(folder, "app"), publisher);
  await writeProgram(join(folder, "deb", "ember"), DEB_LAUNCHER);
  await writeIcons(join(folder, "icons"));
}

async function stageBuild(distribution: string, folder: string, program: string): Promise<void> {
  // `copyBuild` links where it can, and signing a linked file would change the checkout's own.
  const linked = `${folder}-linked`;
  await mkdir(dirname(folder), { recursive: true });
  await copyBuild(distribution, linked);
  await cp(linked, folder, { recursive: true });
  await rm(linked, { recursive: true });
  if (!existsSync(join(folder, nodeFile()))) {
    throw new Error(
      `${process.execPath} does not run once copied. Use \`npm run dist\`, for the pinned Node.`,
    );
  }

  for (const unused of [".inputs", "compiled", "desktop"]) {
    await rm(join(folder, unused), { recursive: true, force: true });
  }
  await cp(join(projectRoot, "LICENSE"), join(folder, "LICENSE"));
  copyNodeLicence(join(folder, "NODE-LICENSE"));
  await writeFile(join(folder, APP_FILE), programRecord(program));
  if (process.platform === "win32") {
    await writeProgram(join(folder, "bin", "ember.cmd"), CMD_LAUNCHER);
  } else {
    await writeProgram(join(folder, "bin", "ember"), SH_LAUNCHER);
  }
}

async function stageShell(distribution: string, folder: string, { homepage, email }: Publisher) {
  await cp(join(distribution, "desktop"), folder, { recursive: true });
  const file = join(folder, "package.json");
  const manifest = {
    ...(JSON.parse(await readFile(file, "utf8")) as object),
    description: packageJson.description,
    license: packageJson.license,
    author: { name: "The Ember maintainers", email },
    homepage,
    desktopName: "ember-app.desktop",
  };
  await writeFile(file, JSON.stringify(manifest));
}

async function writeProgram(file: string, script: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, script, { mode: 0o755 });
}
