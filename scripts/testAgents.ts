/** Runs `test/agents`, which drives the real, pinned agent CLIs. Arguments go to vitest. */
import { join } from "node:path";
import spawn from "cross-spawn";
import { projectRoot } from "./build/paths.ts";
import { runOrExit } from "./setup/runOrExit.ts";
import { installSidePackage } from "./setup/sidePackage.ts";

const folder = join(projectRoot, "test", "agents");

/** The words that run a command with loopback as its only network, or none where that cannot be done. */
function isolation(): ReadonlyArray<string> {
  const withLoopback = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"];
  const attempts = [
    ["--net", ...withLoopback],
    ["--net", "--map-root-user", ...withLoopback],
  ];
  const working = attempts.find((args) => spawn.sync("unshare", [...args, "true"]).status === 0);
  if (working) {
    return ["unshare", ...working];
  }

  console.warn(
    "No network namespace could be made (that takes Linux, `unshare` and `ip`), so the CLIs can reach " +
      "the network. They still get only a scratch HOME, a dummy key and the scripted model.",
  );
  return [];
}

installSidePackage(folder);
runOrExit([process.execPath, join("scripts", "build.ts")], projectRoot);

const vitest = join(projectRoot, "node_modules", "vitest", "vitest.mjs");
const config = join(folder, "vitest.config.ts");
runOrExit(
  [...isolation(), process.execPath, vitest, "run", "--config", config, ...process.argv.slice(2)],
  folder,
);
