import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runOrExit } from "./runOrExit.ts";

/** Installs a folder that has a lockfile of its own, unless that is done. */
export function installSidePackage(folder: string): void {
  const stamp = join(folder, "node_modules", ".installed-lockfile");
  const lockfile = readFileSync(join(folder, "package-lock.json"));
  const wanted = createHash("sha256").update(lockfile).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) {
    return;
  }

  // `npm ci` would refuse a lockfile that lacks some builds for other platforms, as OpenCode's does.
  runOrExit(
    ["npm", "install", "--no-save", "--include=dev", "--no-audit", "--no-fund", "--prefix", folder],
    folder,
  );
  writeFileSync(stamp, wanted);
}
