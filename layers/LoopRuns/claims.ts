/**
 * The lock on a checkout. A process puts a claim in a folder, and holds the lock if no other claim there
 * is of a living process. Unlike a lock that goes stale with time, it outlasts a night's sleep, and is free
 * the moment that its holder is killed.
 */
import { createHash, randomUUID } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { mkdir, readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname, uptime } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { probeProcess } from "../../src/domain/process/probe.ts";
import { parseStat } from "../../src/domain/process/procStat.ts";

/** A holder on another machine, or in a container, cannot be looked at. It touches its claim instead. */
export const TOUCH_MILLISECONDS = 5000;
const UNTOUCHED_MILLISECONDS = 30_000;
const TRIES = 5;
const LONGEST_PAUSE_MILLISECONDS = 60;

export interface Claim {
  readonly pid: number;
  readonly file: string;
}

function orNothing(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

/** Where a pid means what it means here. */
function place(): string {
  const namespace = orNothing(() => readlinkSync("/proc/self/ns/pid"));
  return createHash("sha256").update(`${hostname()} ${namespace}`).digest("hex").slice(0, 12);
}

/** Tells a process from a later one with its pid. Only Linux has it, and not for a zombie. */
function birthOf(pid: number): string {
  const status = orNothing(() => readFileSync(`/proc/${pid}/stat`, "latin1"));
  const { isZombie, startedAt } = parseStat(status);
  return status === "" || isZombie ? "" : String(startedAt);
}

async function isLiving(file: string, [where, pid, birth]: ReadonlyArray<string>): Promise<boolean> {
  const touched = (await stat(file).catch(() => undefined))?.mtimeMs;
  if (touched === undefined) {
    return false;
  }
  if (where !== place()) {
    return Date.now() - touched < UNTOUCHED_MILLISECONDS;
  }
  if (birth !== "") {
    return birthOf(Number(pid)) === birth;
  }
  // Another user's process is no loop of this checkout's.
  return touched > Date.now() - uptime() * 1000 && probeProcess(Number(pid)) === "own";
}

async function claimsIn(folder: string): Promise<ReadonlyArray<Claim & { readonly isLiving: boolean }>> {
  const names = await readdir(folder).catch((): string[] => []);
  const claims = names.map(async (name) => {
    const file = join(folder, name);
    const parts = name.split("-");
    return { pid: Number(parts[1]), file, isLiving: parts.length > 3 && (await isLiving(file, parts)) };
  });
  return Promise.all(claims);
}

export async function holderOf(folder: string): Promise<Claim | undefined> {
  return (await claimsIn(folder)).find((claim) => claim.isLiving);
}

export async function claim(folder: string): Promise<{ readonly own: Claim } | { readonly rival: Claim }> {
  await mkdir(folder, { recursive: true });
  const { pid } = process;
  const own = { pid, file: join(folder, [place(), pid, birthOf(pid), randomUUID()].join("-")) };

  for (let tries = 1; ; tries++) {
    await writeFile(own.file, "");
    const others = (await claimsIn(folder)).filter(({ file }) => file !== own.file);
    const rival = others.find((other) => other.isLiving);
    if (rival === undefined) {
      await Promise.all(others.map(release));
      return { own };
    }

    // Two that started together have seen each other. Both step back, and one returns first.
    await release(own);
    if (tries === TRIES) {
      return { rival };
    }
    await sleep(Math.random() * LONGEST_PAUSE_MILLISECONDS);
  }
}

export function touch({ file }: Claim): Promise<void> {
  return utimes(file, new Date(), new Date()).catch(() => undefined);
}

export function release({ file }: Claim): Promise<void> {
  return rm(file, { force: true }).catch(() => undefined);
}
