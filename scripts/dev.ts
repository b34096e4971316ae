/**
 * Serves the page through Vite, in front of a host of its own that is rebuilt and restarted when its
 * source changes. That host has a scratch EMBER_HOME, so the Ember you work in is never touched.
 */
import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { createServer, type ViteDevServer } from "vite";
import { windowEnvironment } from "../src/client/windowEnvironment.ts";
import { pageConfig } from "./build/page.ts";
import { projectRoot } from "./build/paths.ts";
import { hostProxy, quietAboutProxy } from "./dev/proxy.ts";
import { isWithin } from "./imports/rules.ts";

const WATCHED = ["src", "services", "layers", "resources"];
const PAGE_ONLY = ["src/ui", "src/client/window"];

/** An editor's save, or a checkout, is several changes in a row. */
const SETTLE_MS = 150;

const scratch = mkdtempSync(join(tmpdir(), "ember-dev-"));
const home = join(scratch, "home");
const built = join(scratch, "dist");
const env = { ...windowEnvironment(process.env), EMBER_HOME: home, EMBER_DIST: built };

let page: { server: ViteDevServer; hostOrigin: string } | undefined;
let runningBuild = "";
let work = Promise.resolve();
let settling: NodeJS.Timeout | undefined;

async function node(...words: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, words, { env })).stdout.trim();
}

function ember(...words: string[]): Promise<string> {
  return node(join(built, "cli.js"), ...words);
}

async function servePage(hostOrigin: string): Promise<ViteDevServer> {
  if (page?.hostOrigin === hostOrigin) {
    return page.server;
  }

  await page?.server.close();
  const server = await createServer({
    configFile: pageConfig,
    customLogger: quietAboutProxy(),
    server: { host: "127.0.0.1", cors: false, proxy: hostProxy(hostOrigin) },
  });
  server.watcher.add(WATCHED.map((folder) => join(projectRoot, folder)));
  server.watcher.on("all", (_event, path) => onChange(relative(projectRoot, path).replaceAll("\\", "/")));
  page = { server: await server.listen(), hostOrigin };
  return server;
}

async function refreshHost(): Promise<void> {
  // In a new process each time, because the build imports the command table.
  await node(join(projectRoot, "scripts", "build.ts"), "--no-page");
  const { id } = JSON.parse(readFileSync(join(built, "build.json"), "utf8")) as { id: string };
  if (id === runningBuild) {
    return;
  }

  await ember("host", "restart");
  runningBuild = id;
  const link = new URL(await ember("url"));
  const server = await servePage(link.origin);
  console.log(`The host is up. Open ${server.resolvedUrls?.local[0]}${link.hash}`);
}

function onChange(path: string): void {
  const isIn = (folder: string) => isWithin(path, folder);
  if (WATCHED.some(isIn) && !PAGE_ONLY.some(isIn)) {
    clearTimeout(settling);
    settling = setTimeout(() => {
      work = work.then(refreshHost).catch((error: Error) => console.error(error.message));
    }, SETTLE_MS);
  }
}

// On `exit`, because Vite ends the process by itself on SIGTERM and at the end of stdin.
process.on("exit", () => {
  spawnSync(process.execPath, [join(built, "cli.js"), "host", "stop"], { env });
  rmSync(scratch, { recursive: true, force: true });
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => process.exit(0));
}

console.log(`To reach this host from a terminal, use ${join(home, "bin", "ember")}`);
work = refreshHost().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
