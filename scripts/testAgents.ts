/** Runs `test/agents`, which drives the real, pinned agent CLIs. Arguments go to vitest. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import spawn from "cross-spawn";
import { projectRoot } from "./build/paths.ts";

const folder = join(projectRoot, "test", "agents");

function run([program = "", ...args]: ReadonlyArray<string>, cwd: string): void {
  const { status, error } = spawn.sync(program, args, { cwd, stdio: "inherit" });
  if (error) {
    console.error(`Could not run ${program}: ${error.message}`);
  }
  if (status !== 0) {
    process.exit(status ?? 1);
  }
}

function installPinnedClis(): void {
  const stamp = join(folder, "node_modules", ".installed-lockfile");
  const lockfile = readFileSync(join(folder, "package-lock.json"));
  const wanted = createHash("sha256").update(lockfile).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) {
    return;
  }

  // `npm ci` would refuse: the lockfile lacks some of OpenCode's builds for other platforms.
  run(
    ["npm", "install", "--no-save", "--include=dev", "--no-audit", "--no-fund", "--prefix", folder],
    folder,
  );
  writeFileSync(stamp, wanted);
}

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

installPinnedClis();
run([process.execPath, join("scripts", "build.ts")], projectRoot);

const vitest = join(projectRoot, "node_modules", "vitest", "vitest.mjs");
const config = join(folder, "vitest.config.ts");
run([...isolation(), process.execPath, vitest, "run", "--config", config, ...process.argv.slice(2)], folder);
