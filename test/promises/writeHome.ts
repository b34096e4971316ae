/** Has the built Ember fill a home, and keeps that in `test/fixtures/homes/<version>` with what Ember says of it. */
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import packageJson from "../../package.json" with { type: "json" };
import { furnishedEmber } from "../support/furnishedEmber.ts";
import { isRunning } from "../support/isRunning.ts";
import { git } from "../support/repository.ts";
import { fillHome, SHOP } from "./fillHome.ts";
import { filesUnder, KEPT_HOMES, keepHome, replaceTokens } from "./keptHome.ts";

/** What Ember stores and the repositories that it stored things in, less what each host writes afresh. */
const KEPT = /^(\.ember|Documents|src\/(shop|door))\//;
const WRITTEN_AFRESH =
  /^\.ember\/(runtime|bin|attach|logs|processes|socket-secret|config\.schema\.json)|\.sample$|\/(logs|lock)\//;

/** Fields that tell of the present moment, of a process or of the machine. */
const PASSING = [
  "since",
  "reason",
  "pid",
  "seenAt",
  "modified",
  "source",
  "trackers",
  "checkedAt",
  "problems",
];

const STOP_MILLISECONDS = 120_000;

const IN_WORKSPACE = "--workspace total";
// biome-ignore format: a list of command lines
const QUESTIONS = [
  "get font.size", "get profiles", "get keys.bindings", "get themes", "get labs.phoneAddress",
  "list", "pane list build", "search 1234", "search built", "panel list build", "inbox",
  "briefs api", "brief show b1", "jobs --all", "permissions api", "activity", "usage cart", "orchestrator log",
  "chat list", "chat entries cart", "chat export cart", "chat search receipt",
  "workspace list --all", "workspace settings total",
  `checkpoint list ${IN_WORKSPACE}`, `review comments ${IN_WORKSPACE}`, `review diff ${IN_WORKSPACE}`,
  "map list", "map show Shop", "map show Shop --at 1", "map history Shop",
  "notes list", "notes read καλάθι", "todo list --all", "todo archive", "todo check status",
  "board list", "board list --dismissed", "remote list", "device list",
];

const fixture = join(KEPT_HOMES, packageJson.version);
if (existsSync(fixture) && !process.argv.includes("--anew")) {
  console.log(`${fixture} stays as it is, since a released version's home never changes.`);
  process.exit(0);
}

const furnished = await furnishedEmber(SHOP);
const { ember, project } = furnished;
const door = join(project, "..", "door");

async function runIn(cwd: string, words: string[]) {
  const { code, stdout, stderr } = await ember.run([...words, "--json"], { cwd });
  if (code !== 0) {
    throw new Error(`ember ${words.join(" ")} exited ${code}: ${stderr}${stdout}`);
  }
  return JSON.parse(stdout, (key, value) => (PASSING.includes(key) ? undefined : value));
}

/** On a busy machine, `host stop` gives up before the host has ended. */
async function stopHost(): Promise<void> {
  const { running, pid } = await ember.json("host", "status");
  await ember.run(["host", "stop"]);
  const deadline = Date.now() + STOP_MILLISECONDS;
  while (running && isRunning(pid)) {
    if (Date.now() > deadline) {
      const log = readFileSync(join(ember.emberHome, "logs", "host.log"), "utf8");
      throw new Error(`The host, process ${pid}, did not stop. Its log:\n${log}`);
    }
    await sleep(100);
  }
}

try {
  const tokens = await fillHome({ ...furnished, run: (...words) => runIn(project, words) });
  const loop = await runIn(door, ["status"]);
  await stopHost();

  const commands = [];
  for (const words of QUESTIONS.map((line) => line.split(" "))) {
    commands.push({ words, answer: await runIn(door, words) });
  }
  await stopHost();

  for (const repository of [project, door]) {
    git(repository, "repack", "-Adn");
  }
  const files = filesUnder(ember.userHome).filter((file) => KEPT.test(file) && !WRITTEN_AFRESH.test(file));
  rmSync(fixture, { recursive: true, force: true });
  keepHome(ember.userHome, files, { writtenAt: Date.now(), loop, commands }, fixture);
  replaceTokens(fixture, tokens);
  console.log(`Kept ${files.length} files in ${fixture}.`);
} finally {
  await furnished.dispose();
}
