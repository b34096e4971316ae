/** Processes run in real time, whatever clock the host has. */

import { cpus, totalmem } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Semaphore from "effect/Semaphore";
import { Load } from "../../services/Load.ts";
import { Processes } from "../../services/Processes.ts";
import { clamp } from "../../src/domain/number/clamp.ts";
import { sumTrees } from "../../src/domain/process/samples.ts";
import { type LoadSystem, linux, throughPowerShell, throughPs } from "./systems.ts";

const MOMENT_MILLISECONDS = 500;
/** An average over more than this would not be the present load. */
const LONGEST_SPAN_MILLISECONDS = 60_000;

const moment = Effect.promise((signal) => delay(MOMENT_MILLISECONDS, undefined, { signal }));

function readCpuTimes() {
  const times = cpus().map((cpu) => cpu.times);
  const idle = times.reduce((sum, time) => sum + time.idle, 0);
  const busy = times.reduce((sum, { user, nice, sys, irq }) => sum + user + nice + sys + irq, 0);
  return { at: performance.now(), idle, busy };
}

function asPercent(share: number): number {
  return Math.round(1000 * clamp(share, 0, 1)) / 10;
}

export function loadOver(system: LoadSystem): Load["Service"] {
  const oneAtATime = Semaphore.makeUnsafe(1);
  let last: { readonly times: ReturnType<typeof readCpuTimes>; readonly percent: number | null } | null =
    null;

  const cpuPercent = Effect.gen(function* () {
    const age = last ? performance.now() - last.times.at : Number.POSITIVE_INFINITY;
    if (last && age < MOMENT_MILLISECONDS) {
      return last.percent;
    }
    const before =
      last && age < LONGEST_SPAN_MILLISECONDS ? last.times : yield* Effect.as(moment, readCpuTimes());

    const times = readCpuTimes();
    const busy = times.busy - before.busy;
    const all = busy + times.idle - before.idle;
    last = { times, percent: all > 0 ? asPercent(busy / all) : null };
    return last.percent;
  }).pipe(oneAtATime.withPermit);

  const ofTrees = Effect.fnUntraced(function* (groups: ReadonlyArray<ReadonlyArray<number>>) {
    const before = yield* system.processes;
    const start = performance.now();
    yield* moment;
    const after = yield* system.processes;
    const capacitySeconds = ((performance.now() - start) / 1000) * Math.max(cpus().length, 1);

    const earlier = sumTrees(before, groups);
    return sumTrees(after, groups).map(({ cpuSeconds, memoryBytes }, group) => {
      const used = cpuSeconds - (earlier[group]?.cpuSeconds ?? 0);
      const isKnown = before.length > 0 && after.length > 0;
      return isKnown ? { cpuPercent: asPercent(used / capacitySeconds), memoryBytes } : null;
    });
  });

  const machine = Effect.all({
    cpuPercent,
    memoryBytes: system.usedMemory,
    totalMemoryBytes: Effect.sync(totalmem),
  });
  return Load.of({ machine, ofTrees });
}

export const LoadLive: Layer.Layer<Load, never, Processes> = Layer.effect(
  Load,
  Effect.map(Processes, ({ askSystem }) => {
    if (process.platform === "linux") {
      return loadOver(linux);
    }
    return loadOver(process.platform === "win32" ? throughPowerShell(askSystem) : throughPs(askSystem));
  }),
);
