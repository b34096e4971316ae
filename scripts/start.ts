/** Builds if need be, then is `ember`. Words after `npm start --` go to it. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildIfStale } from "./build/distribution.ts";
import { distribution } from "./build/paths.ts";

await buildIfStale(distribution);

// Bare `ember` inside a session lists the commands, but `npm start` always means the window.
const words = process.argv.length > 2 ? process.argv.slice(2) : ["open"];
const { status } = spawnSync(process.execPath, [join(distribution, "cli.js"), ...words], {
  cwd: process.env.INIT_CWD,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
