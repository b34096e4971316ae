import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { HomePaths } from "../../domain/host/homePaths.ts";

const FORMAT_VERSION = 1;

/** Why Electron was last given up on. It is kept so that the user waits for it and hears of it once. */
export interface Setback {
  /** The version of Electron that failed, or null if none was tried. */
  readonly electron: string | null;
  readonly reason: string;
}

function setbackFile(paths: HomePaths): string {
  return join(paths.root, "window", "setback.json");
}

export async function readSetback(paths: HomePaths): Promise<Setback | null> {
  try {
    const stored = JSON.parse(await readFile(setbackFile(paths), "utf8")) as Setback & { version: unknown };
    return stored.version === FORMAT_VERSION ? stored : null;
  } catch {
    return null;
  }
}

export async function rememberSetback(paths: HomePaths, setback: Setback): Promise<void> {
  await mkdir(dirname(setbackFile(paths)), { recursive: true, mode: 0o700 });
  await writeFileAtomic(setbackFile(paths), JSON.stringify({ version: FORMAT_VERSION, ...setback }));
}

export function forgetSetback(paths: HomePaths): Promise<void> {
  return rm(setbackFile(paths), { force: true });
}
