/**
 * Installs the last commit in each way that a user might, outside the checkout and with the
 * machine's own Node, and runs a session in it. Name some of the ways to try only those.
 */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import { readVariable } from "../src/cli/open/findChromium.ts";
import { windowEnvironment } from "../src/client/windowEnvironment.ts";
import { projectRoot } from "./build/paths.ts";

const STEP_LIMIT_MS = 15 * 60_000;
const gitUrl = `git+${pathToFileURL(projectRoot).href}`;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "ember-install-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** What `npm run` added is taken out again, above all the pinned Node at the front of PATH. */
function usersEnvironment(): NodeJS.ProcessEnv {
  const isAdded = /^(path|init_cwd|node|ember_.*|npm_(?!config_).*|npm_config_(\w+_)?prefix)$/i;
  const kept = Object.entries(windowEnvironment(process.env)).filter(([name]) => !isAdded.test(name));
  const folders = (readVariable(process.env, "PATH") ?? "").split(delimiter);
  const path = folders.filter((folder) => !/node_modules[\\/]\.bin$|node-gyp-bin$/.test(folder));
  return { ...Object.fromEntries(kept), PATH: path.join(delimiter), EMBER_WINDOW: "link" };
}

function run(cwd: string, [program = "", ...words]: string[], extra: NodeJS.ProcessEnv = {}): string {
  const env = { ...usersEnvironment(), ...extra };
  const result = spawn.sync(program, words, { cwd, env, encoding: "utf8", timeout: STEP_LIMIT_MS });
  if (result.status !== 0) {
    const output = result.error?.message ?? `${result.stdout}${result.stderr}`;
    throw new Error(`\`${program} ${words.join(" ")}\` failed:\n${output}`);
  }
  return result.stdout;
}

/** `ember` is the words that run it. Nothing but a real shell's answer can satisfy the `wait`. */
async function exercise(folder: string, ember: string[]): Promise<void> {
  const home = { EMBER_HOME: join(folder, "state") };
  const call = (...words: string[]) => run(folder, [...ember, ...words], home);

  try {
    const link = /http:\S+#link=\S+/.exec(call())?.[0];
    if (!link || !(await (await fetch(link)).text()).includes("<script")) {
      throw new Error("Ember gave no link to its page.");
    }
    const program = ["node", "-p", "6 * 7 + 'ok'"];
    const { id } = JSON.parse(call("new", "--json", "--", ...program)) as { id: string };
    call("wait", id, "--text", "42ok", "--timeout", "60");
    run(folder, [join(home.EMBER_HOME, "bin", "ember"), "list"]);
  } finally {
    call("host", "stop");
  }
}

function clone(folder: string): string {
  run(scratch, ["git", "clone", "--quiet", projectRoot, folder]);
  return folder;
}

let packed: string | undefined;

function tarball(): string {
  if (!packed) {
    const folder = clone(join(scratch, "packing"));
    const name = run(folder, ["npm", "pack", "--silent"]).trim().split("\n").at(-1) ?? "";
    packed = join(folder, name);
  }
  return packed;
}

function installLocally(folder: string, source: string): Promise<void> {
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, ["npm", "install", source]);
  return exercise(folder, [join(folder, "node_modules", ".bin", "ember")]);
}

async function installGlobally(folder: string, source: string): Promise<void> {
  const prefix = join(folder, "prefix");
  // The second time is an upgrade, during which npm moves the first install aside.
  for (let time = 0; time < 2; time++) {
    run(folder, ["npm", "install", "--global", "--prefix", prefix, source]);
    await exercise(folder, [join(prefix, process.platform === "win32" ? "" : "bin", "ember")]);
  }
}

const WAYS: Record<string, (folder: string) => unknown> = {
  "clone-start": (folder) => exercise(clone(folder), ["npm", "start", "--silent", "--"]),
  "clone-test": (folder) => run(clone(folder), ["npm", "test", "--", "test/unit/setup/build.test.ts"]),
  "tarball-local": (folder) => installLocally(folder, tarball()),
  "tarball-global": (folder) => installGlobally(folder, tarball()),
  "git-local": (folder) => installLocally(folder, gitUrl),
  "git-global": (folder) => installGlobally(folder, gitUrl),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS);
if (chosen.some((name) => !Object.hasOwn(WAYS, name))) {
  console.error(`Choose from: ${Object.keys(WAYS).join(", ")}.`);
  process.exit(2);
}

console.log(`Installing with Node ${run(scratch, ["node", "--version"]).trim()}`);
for (const name of chosen) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  try {
    await WAYS[name]?.(folder);
    console.log(`ok     ${name}`);
  } catch (error) {
    console.log(`FAILED ${name}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
