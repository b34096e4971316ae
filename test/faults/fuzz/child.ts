/**
 * `child.ts <module> [first target] [seconds]` fuzzes that module's targets, and prints a line of JSON before each input
 * and for each fault. `supervise.ts` runs it, and sees the faults that end it or hold it up.
 */
import { writeFileSync, writeSync } from "node:fs";
import { Worker } from "node:worker_threads";
import fc from "fast-check";
import { seeded } from "../support/seed.ts";
import type { Target } from "./target.ts";

/** Time on the processor is counted, so a busy machine changes nothing. The slowest sound parser takes a fifth of this. */
const MOST_MILLISECONDS = 2000;
const FULL_SIZE = 100_000;
/** Work that grows with the square of the input shows at a tenth of the size, and most inputs stop there. */
const TRIAL_SIZE = FULL_SIZE / 10;
const SUSPECT_MILLISECONDS = 5;
const RUNS_FACTOR = Number(process.env.EMBER_FUZZ_TIMES || 1);

const [module, first = "0", hangSeconds = "Infinity"] = process.argv.slice(2);
const { targets } = await import(module);
let current = { target: "", input: "" };

const progress = new Int32Array(new SharedArrayBuffer(4));
const workerData = { progress, hangSeconds: Number(hangSeconds) };
new Worker(new URL("watchdog.ts", import.meta.url), { workerData }).unref();

function tell(news: object) {
  Atomics.add(progress, 0, 1);
  writeSync(3, `${JSON.stringify(news)}\n`);
}

/** The input with its long runs counted, so that it fits in a report. */
function abridged(input: string): string {
  const short = input.replace(/(.{1,200}?)\1{20,}/gs, (all, unit) => `«${unit}»×${all.length / unit.length}`);
  const at = Math.max(0, short.indexOf("«") - 150);
  return JSON.stringify(short.slice(at, at + 300)).replaceAll("\u2028", "\\u2028");
}

function report(fault: string) {
  const kept = `${process.env.EMBER_FUZZ_FOLDER}/${current.target.replace(/\W+/g, "-")}`;
  writeFileSync(kept, current.input);
  tell({ fault: `${current.target}: ${fault} on ${abridged(current.input)}, kept in ${kept}` });
}

async function cost({ read }: Target, input: string): Promise<number> {
  current = { ...current, input };
  const before = process.threadCpuUsage();
  await read(input);
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1000;
}

function isNothing(value): boolean {
  return !value || value.length === 0 || value._tag === "Failure";
}

async function fuzz(target: Target) {
  current = { ...current, input: target.samples[0] };
  if (isNothing(await target.read(current.input))) {
    return report("makes nothing of its sample");
  }

  const cases = seeded(
    fc.tuple(fc.constantFrom(...target.samples), target.damage),
    target.runs * RUNS_FACTOR,
  );
  const usual = new Map<string, number>();
  for (const [number, [sample, damage]] of cases.entries()) {
    tell({ input: number });
    usual.set(sample, usual.get(sample) ?? Math.min(await cost(target, sample), await cost(target, sample)));
    let spent = await cost(target, damage.apply(sample, TRIAL_SIZE));
    if (damage.grows && spent > usual.get(sample) + SUSPECT_MILLISECONDS && spent < MOST_MILLISECONDS / 10) {
      spent = await cost(target, damage.apply(sample, FULL_SIZE));
    } else if (damage.grows && spent >= MOST_MILLISECONDS / 10 && spent < MOST_MILLISECONDS) {
      spent = await cost(target, damage.apply(sample, FULL_SIZE / 3));
    }
    if (spent > MOST_MILLISECONDS) {
      return report(`took ${Math.round(spent)} ms`);
    }
  }
}

process.on("unhandledRejection", (error) => report(`left a rejection, ${error?.stack}`));

for (const [place, [name, target]] of Object.entries(targets).entries()) {
  if (place >= Number(first) && name.includes(process.env.EMBER_FUZZ_ONLY ?? "")) {
    current = { target: name, input: "" };
    tell({ target: name, place });
    await fuzz(target).catch((error) =>
      report(`threw ${String(error?.stack).split("\n", 4).join(" ").slice(0, 500)}`),
    );
  }
}
tell({ isDone: true });
process.exit(0);
