/** Measures Ember beside its peers. The method is in docs/performance.md. */

import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import which from "which";
import { reasonOf } from "../src/domain/text/reasonOf.ts";
import { scratchEmber } from "../test/support/scratchEmber.ts";
import { PROMPT } from "./bench/contender.ts";
import { barePty } from "./bench/contenders/barePty.ts";
import { ember } from "./bench/contenders/ember.ts";
import { tmux } from "./bench/contenders/tmux.ts";
import { ttyd } from "./bench/contenders/ttyd.ts";
import { Report } from "./bench/report.ts";
import { createBench, stopRunningContender } from "./bench/scenario.ts";
import { board } from "./bench/scenarios/board.ts";
import { chat } from "./bench/scenarios/chat.ts";
import { crowd } from "./bench/scenarios/crowd.ts";
import { drain } from "./bench/scenarios/drain.ts";
import { echo } from "./bench/scenarios/echo.ts";
import { effects } from "./bench/scenarios/effects.ts";
import { growth } from "./bench/scenarios/growth.ts";
import { idle } from "./bench/scenarios/idle.ts";
import { interrupt } from "./bench/scenarios/interrupt.ts";
import { launchers } from "./bench/scenarios/launchers.ts";
import { map } from "./bench/scenarios/map.ts";
import { memory } from "./bench/scenarios/memory.ts";
import { motion } from "./bench/scenarios/motion.ts";
import { notes } from "./bench/scenarios/notes.ts";
import { resting } from "./bench/scenarios/resting.ts";
import { review } from "./bench/scenarios/review.ts";
import { streaming } from "./bench/scenarios/streaming.ts";
import { strip, transcript } from "./bench/scenarios/usage.ts";
import { workspaces } from "./bench/scenarios/workspaces.ts";
import { buildIfStale } from "./build/distribution.ts";
import { distribution } from "./build/paths.ts";
import { findTestBrowser, HOW_TO_GET_A_BROWSER } from "./test/browser.ts";

const SCENARIOS = [
  drain,
  echo,
  interrupt,
  memory,
  idle,
  crowd,
  resting,
  streaming,
  launchers,
  growth,
  effects,
  motion,
  notes,
  workspaces,
  transcript,
  strip,
  map,
  review,
  board,
  chat,
];
const CONTENDERS = [barePty, tmux, ttyd, ember];

const FULL = { megabytes: 50, rounds: 3, keystrokes: 210, sessions: 50 };
const QUICK = { megabytes: 2, rounds: 1, keystrokes: 20, sessions: 3 };

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function readFlags() {
  const text = { type: "string" } as const;
  const sizeFlags = { megabytes: text, rounds: text, keystrokes: text, sessions: text };
  const options = { quick: { type: "boolean" }, only: text, contenders: text, ...sizeFlags } as const;
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return refuse(`${reasonOf(error)}. The flags are: --${Object.keys(options).join(", --")}.`);
  }
}

function choose<Item extends { name: string }>(all: Item[], list: string | undefined): Item[] {
  const known = all.map((item) => item.name);
  const names = list?.split(",").map((name) => name.trim().toLowerCase()) ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    refuse(`There is no "${unknown}". Choose from: ${known.join(", ")}.`);
  }
  return all.filter((item) => names.includes(item.name));
}

const flags = readFlags();
const sizes = { ...(flags.quick ? QUICK : FULL) };
for (const key of Object.keys(sizes) as Array<keyof typeof sizes>) {
  sizes[key] = Number(flags[key] ?? sizes[key]);
  if (!Number.isInteger(sizes[key]) || sizes[key] < 1) {
    refuse(`--${key} takes a whole number from 1 up.`);
  }
}

const scenarios = choose(SCENARIOS, flags.only);
const contenders = choose(CONTENDERS, flags.contenders).filter(({ name, needs }) => {
  const isAbsent = needs !== undefined && which.sync(needs.program, { nothrow: true }) === null;
  if (isAbsent) {
    console.log(`Skipping ${name}: ${needs.program} is not on PATH.`);
  }
  return !isAbsent;
});

if (process.platform === "win32") {
  refuse("The benchmark needs bash and a POSIX pty. On Windows, run it in WSL.");
}
if (contenders.includes(ember)) {
  await buildIfStale(distribution);
}

const browser = await chromium.launch({
  executablePath: (await findTestBrowser()) ?? refuse(HOW_TO_GET_A_BROWSER),
  handleSIGINT: false,
  handleSIGTERM: false,
});
const { root: folder, environment } = scratchEmber();
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => stopRunningContender().finally(() => process.exit(130)));
}

const startupFile = join(folder, "bashrc");
writeFileSync(startupFile, `PS1='${PROMPT} '\nunset HISTFILE PROMPT_COMMAND\n`);
const shell = [which.sync("bash"), "--noprofile", "--rcfile", startupFile];

const loadBefore = loadavg()[0]?.toFixed(1);
const started = performance.now();
const report = new Report();
const bench = createBench({ browser, shell, environment, folder }, sizes, report, contenders);
for (const scenario of scenarios) {
  console.error(`${elapsedSeconds().padStart(4)} s  Measuring: ${scenario.name}`);
  await scenario.run(bench).catch((error: Error) => report.fault(scenario.name, error.message));
}
await browser.close();

const peers = contenders.flatMap(({ needs }) =>
  needs ? execFileSync(needs.program, [needs.versionFlag], { encoding: "utf8" }).trim() : [],
);
const software = [`Node ${process.versions.node}`, `Chromium ${browser.version()}`, ...peers];
console.log(`
${availableParallelism()} cores (${cpus()[0]?.model}), ${process.platform} ${process.arch}, load ${loadBefore} at the start.
${software.join(", ")}.
${sizes.rounds === 1 ? "One round" : `${sizes.rounds} rounds`}, in ${elapsedSeconds()} seconds.

${report.format(contenders.map(({ name }) => name))}`);
process.exit(report.hasFault ? 1 : 0);

function elapsedSeconds(): string {
  return ((performance.now() - started) / 1000).toFixed(0);
}
