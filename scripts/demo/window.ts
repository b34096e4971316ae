import { spawnSync } from "node:child_process";
import { readlinkSync } from "node:fs";
import { join } from "node:path";
import { pollUntil } from "../../src/cli/open/detached.ts";
import { findChromium } from "../../src/cli/open/findChromium.ts";
import { windowEnvironment } from "../../src/client/windowEnvironment.ts";
import type { ScratchEmber } from "../../test/support/scratchEmber.ts";
import { distribution } from "../build/paths.ts";

const CLOSE_MS = 3000;

/** Even with a profile of its own, Chromium on Linux writes to these folders. */
function scratchFolders(scratch: string): NodeJS.ProcessEnv {
  // The default browser must keep them: they hold the user's choice of browser, and its profile.
  const isAppWindow = (process.env.EMBER_WINDOW ?? "app") === "app";
  if (process.platform !== "linux" || !isAppWindow || findChromium("linux", process.env).length === 0) {
    return {};
  }
  const names = ["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "TMPDIR"];
  return Object.fromEntries(names.map((name) => [name, scratch]));
}

/**
 * With the user's own environment, since that says where the display is. It starts from an app
 * window: Electron would be fetched into the scratch home, and so anew for every demo.
 */
export function openDemoWindow({ root, emberHome }: ScratchEmber): void {
  const env = {
    EMBER_WINDOW: "app",
    ...windowEnvironment(process.env),
    ...scratchFolders(root),
    EMBER_HOME: emberHome,
  };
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
export async function closeDemoWindow({ emberHome }: ScratchEmber): Promise<void> {
  for (const profile of ["browser", "electron"]) {
    const pid = ownerOf(join(emberHome, "window", profile));
    if (pid !== null && signal(pid, "SIGTERM")) {
      await pollUntil(() => !signal(pid, 0), CLOSE_MS);
    }
  }
}
