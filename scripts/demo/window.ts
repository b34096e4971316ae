import { spawnSync } from "node:child_process";
import { readlinkSync } from "node:fs";
import { join } from "node:path";
import { pollUntil } from "../../src/cli/open/detached.ts";
import { windowEnvironment } from "../../src/client/windowEnvironment.ts";
import { distribution } from "../build/paths.ts";

const CLOSE_MS = 3000;

/**
 * With the user's own environment, since that says where the display is. It starts from an app
 * window: Electron would be fetched into the scratch home, and so anew for every demo.
 */
export function openDemoWindow(emberHome: string): void {
  const env = { EMBER_WINDOW: "app", ...windowEnvironment(process.env), EMBER_HOME: emberHome };
  spawnSync(process.execPath, [join(distribution, "cli.js"), "open"], { env, stdio: "inherit" });
}

function signal(pid: number, name: "SIGTERM" | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** Chromium locks its profile with a link to `<machine>-<pid>`. Windows has no such link. */
function ownerOf(profile: string): number | null {
  try {
    return Number(/-(\d+)$/.exec(readlinkSync(join(profile, "SingletonLock")))?.[1]) || null;
  } catch {
    return null;
  }
}

/** Left open, the window would write its profile back into the folder that is about to be deleted. */
export async function closeDemoWindow(emberHome: string): Promise<void> {
  for (const profile of ["browser", "electron"]) {
    const pid = ownerOf(join(emberHome, "window", profile));
    if (pid !== null && signal(pid, "SIGTERM")) {
      await pollUntil(() => !signal(pid, 0), CLOSE_MS);
    }
  }
}
