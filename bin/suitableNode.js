// This runs on whichever Node the user has, so it keeps to syntax that old ones can parse.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { dirname, join } from "node:path";

const OLDEST_NODE = 24;

export function isSuitable(version) {
  return Number.parseInt(version, 10) >= OLDEST_NODE;
}

/** The binary of the pinned `node` package, which that package's install script fetches. */
export function pinnedNode() {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve("node/package.json"));
    const binary = join(folder, "bin", process.platform === "win32" ? "node.exe" : "node");
    return existsSync(binary) ? binary : null;
  } catch {
    return null;
  }
}

export function failForOldNode() {
  console.error(
    `Ember needs Node ${OLDEST_NODE} or later, this is ${process.versions.node}, and its own copy of Node ` +
      "is missing. Install Ember again without --ignore-scripts, --allow-scripts and --omit=optional, " +
      "or use a newer Node.",
  );
  process.exit(1);
}

/** Runs a script on another Node, and ends this process the way that one ends. */
export function handOver(node, words) {
  const child = spawn(node, words, { stdio: "inherit" });

  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    // On Windows the console tells the child itself, and `kill` would end it before it could tidy up.
    process.on(signal, () => process.platform === "win32" || child.kill(signal));
  }
  child.on("error", (error) => {
    console.error(`Could not start ${node} (${error.message}). Install Ember again.`);
    process.exit(1);
  });
  child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}
