/**
 * An installer's Ember is an Electron app with a build and a Node in its resources. This is how each
 * of the two finds the other.
 */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { HomePaths } from "../domain/host/homePaths.ts";

/** The same as `appId` in electron-builder.yml. Windows ties notifications to it, and macOS its grants. */
export const APP_ID = "dev.ember.terminal";

/** The build's folder among the app's resources. */
export const PACKAGED_BUILD = "ember";

/** Only a package's build has this file. It names the app's program, relative to itself. */
export const APP_FILE = "app.json";

const FORMAT_VERSION = 1;

export function nodeFile(platform: NodeJS.Platform = process.platform): string {
  return platform === "win32" ? "node.exe" : "node";
}

export function programRecord(program: string): string {
  return JSON.stringify({ version: FORMAT_VERSION, program });
}

function readProgram(file: string): string | null {
  try {
    const { version, program } = JSON.parse(readFileSync(file, "utf8")) as Record<string, unknown>;
    const path = version === FORMAT_VERSION ? resolve(dirname(file), String(program)) : null;
    return path !== null && existsSync(path) ? path : null;
  } catch {
    return null;
  }
}

function appImageFile(paths: HomePaths): string {
  return join(paths.root, "window", "app-image.json");
}

/** An AppImage's files are there only while it runs, so it leaves word of where it is itself. */
export function rememberAppImage(paths: HomePaths, appImage: string): void {
  mkdirSync(dirname(appImageFile(paths)), { recursive: true, mode: 0o700 });
  writeFileSync(appImageFile(paths), programRecord(appImage));
}

/** The app that this build came with, if any. `installed` is the folder that `running` is a copy of. */
export function findPackagedApp(running: string, installed: string, paths: HomePaths): string | null {
  if (!existsSync(join(running, APP_FILE))) {
    return null;
  }
  const isInAppImage = installed.includes("/.mount_");
  const beside = isInAppImage ? null : readProgram(join(installed, APP_FILE));
  return beside ?? readProgram(appImageFile(paths));
}
