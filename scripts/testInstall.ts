/**
 * Installs the last commit in each way that a user might, outside the checkout and with the
 * machine's own Node, and runs a session in it. Name some of the ways to try only those.
 */
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import packageJson from "../package.json" with { type: "json" };
import { readVariable } from "../src/cli/open/findChromium.ts";
import { windowEnvironment } from "../src/client/windowEnvironment.ts";
import { reasonOf } from "../src/domain/text/reasonOf.ts";
import { projectRoot } from "./build/paths.ts";

type Ember = (...words: string[]) => string;

/** What to give `npm install`. */
interface Release {
  readonly tarball: string;
  readonly git: string;
}

const STEP_LIMIT_MS = 15 * 60_000;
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

/** An Ember whose state is in `folder`. `words` is what runs it. */
function emberIn(folder: string, words: string[]): Ember {
  return (...more) => run(folder, [...words, ...more], { EMBER_HOME: join(folder, "state") });
}

/** The launcher that a running host keeps in its home, which is all that sessions and hooks use. */
function launcherIn(folder: string): Ember {
  return emberIn(folder, [join(folder, "state", "bin", "ember")]);
}

function hostPid(ember: Ember): number {
  return (JSON.parse(ember("host", "status", "--json")) as { pid: number }).pid;
}

/** Nothing but a real program's answer can satisfy the `wait`. */
async function exercise(ember: Ember): Promise<void> {
  const link = /http:\S+#link=\S+/.exec(ember())?.[0];
  assert(link && (await (await fetch(link)).text()).includes("<script"), "Ember gave no link to its page.");
  const { id } = JSON.parse(ember("new", "--json", "--", "node", "-p", "6 * 7 + 'ok'")) as { id: string };
  ember("wait", id, "--text", "42ok", "--timeout", "60");
}

/** Starts a session, and gives a check that the same program is still running in it. */
function startWitness(folder: string): () => void {
  const ember = launcherIn(folder);
  const counter = join(scratch, "counter.cjs");
  writeFileSync(counter, 'let count = 0; process.stdin.on("data", () => console.log("count " + ++count));');
  const { id } = JSON.parse(ember("new", "--json", "--", "node", counter)) as { id: string };

  let count = 0;
  const check = () => {
    ember("key", id, "enter");
    ember("wait", id, "--text", `count ${++count}`, "--timeout", "60");
  };
  check();
  return check;
}

function clone(folder: string): string {
  run(scratch, ["git", "clone", "--quiet", projectRoot, folder]);
  return folder;
}

/** The last commit, and a later version of it. */
function makeReleases(): [Release, Release] {
  const folder = clone(join(scratch, "releases"));
  const release = (): Release => {
    const name = run(folder, ["npm", "pack", "--silent"]).trim().split("\n").at(-1) ?? "";
    const commit = run(folder, ["git", "rev-parse", "HEAD"]).trim();
    return { tarball: join(folder, name), git: `git+${pathToFileURL(folder).href}#${commit}` };
  };

  const first = release();
  run(folder, ["npm", "version", "patch", "--no-git-tag-version", "--ignore-scripts"]);
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  run(folder, ["git", ...author, "commit", "--all", "--no-gpg-sign", "--message", "Raise the version"]);
  return [first, release()];
}

let madeReleases: [Release, Release] | undefined;

function releases(): [Release, Release] {
  madeReleases ??= makeReleases();
  return madeReleases;
}

async function installLocally(folder: string, source: keyof Release): Promise<void> {
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, ["npm", "install", releases()[0][source]]);
  await exercise(emberIn(folder, [join(folder, "node_modules", ".bin", "ember")]));
}

/** Installs, then upgrades and removes the package under a live host. */
async function installGlobally(folder: string, source: keyof Release): Promise<void> {
  const prefix = join(folder, "prefix");
  const npm = (...words: string[]) => run(folder, ["npm", "--global", "--prefix", prefix, ...words]);
  const ember = emberIn(folder, [join(prefix, process.platform === "win32" ? "" : "bin", "ember")]);
  const launcher = launcherIn(folder);
  const [first, second] = releases();

  npm("install", first[source]);
  await exercise(ember);
  const [pid, version] = [hostPid(ember), ember("--version")];
  const checkOldSession = startWitness(folder);

  npm("install", second[source]);
  assert.notEqual(ember("--version"), version, "The package was not upgraded.");
  await exercise(ember);
  assert.equal(hostPid(ember), pid, "The upgrade restarted the host.");
  checkOldSession();

  ember("host", "restart");
  assert.equal(launcher("--version"), ember("--version"), "The restarted host is still the old one.");
  const checkNewSession = startWitness(folder);

  npm("uninstall", packageJson.name);
  await exercise(launcher);
  checkNewSession();
}

/** With some of npm's settings for install scripts. */
async function installWith(folder: string, source: keyof Release, setting: string): Promise<void> {
  const prefix = join(folder, "prefix");
  run(folder, ["npm", "install", "--global", "--prefix", prefix, setting, releases()[0][source]]);
  await exercise(emberIn(folder, [join(prefix, process.platform === "win32" ? "" : "bin", "ember")]));
}

async function runFromClone(folder: string): Promise<void> {
  await exercise(emberIn(clone(folder), ["npm", "start", "--silent", "--"]));
  const checkSession = startWitness(folder);
  run(folder, ["npm", "run", "build"]);
  checkSession();
}

const WAYS: Record<string, (folder: string) => unknown> = {
  "clone-start": runFromClone,
  "clone-test": (folder) => run(clone(folder), ["npm", "test", "--", "test/unit/setup/build.test.ts"]),
  "tarball-local": (folder) => installLocally(folder, "tarball"),
  "tarball-global": (folder) => installGlobally(folder, "tarball"),
  "tarball-allow-scripts": (folder) => installWith(folder, "tarball", "--allow-scripts=node-pty"),
  "tarball-ignore-scripts": (folder) => installWith(folder, "tarball", "--ignore-scripts"),
  "git-local": (folder) => installLocally(folder, "git"),
  "git-global": (folder) => installGlobally(folder, "git"),
  "git-allow-scripts": (folder) => installWith(folder, "git", "--allow-scripts=ember-terminal,node-pty"),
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
    console.log(`FAILED ${name}: ${reasonOf(error)}`);
    process.exitCode = 1;
  }
  if (existsSync(join(folder, "state", "bin"))) {
    launcherIn(folder)("host", "stop");
  }
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
