import { execFile } from "node:child_process";
import { join } from "node:path";
import type { DesktopLaunch } from "./desktopLaunch.ts";

const TIMEOUT_MILLISECONDS = 90_000;

/** Runs `ember url` on a real Node, because it may start the host, and Electron never runs that. */
export function askForLink(launch: DesktopLaunch, environment: NodeJS.ProcessEnv): Promise<string> {
  const words = [join(launch.distribution, "cli.js"), "url"];
  const options = {
    env: { ...environment, EMBER_HOME: launch.home },
    timeout: TIMEOUT_MILLISECONDS,
    windowsHide: true,
  };

  return new Promise((resolve, reject) => {
    execFile(launch.node, words, options, (error, stdout, stderr) => {
      if (error === null) {
        resolve(stdout.trim());
      } else {
        reject(new Error(stderr.trim().replace(/^ember: /, "") || error.message));
      }
    });
  });
}
