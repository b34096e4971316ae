/** The `electron` package is only read here. Importing it would start a download with no time limit. */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export interface ElectronPackage {
  readonly folder: string;
  readonly version: string;
}

export function findElectronPackage(distribution: string): ElectronPackage | null {
  try {
    const manifest = createRequire(join(distribution, "cli.js")).resolve("electron/package.json");
    const { version } = JSON.parse(readFileSync(manifest, "utf8")) as { version: string };
    return { folder: dirname(manifest), version };
  } catch {
    return null;
  }
}

/** The binary that Electron's installer left in a folder. It writes `path.txt` last. */
export function installedBinary(folder: string): string | null {
  try {
    const binary = join(folder, "dist", readFileSync(join(folder, "path.txt"), "utf8").trim());
    return existsSync(binary) ? binary : null;
  } catch {
    return null;
  }
}
