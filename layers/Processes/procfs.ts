/** Linux's view of processes. Any of them can vanish between two reads, so every read may come back empty. */

import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { readdir, readFile, readlink } from "node:fs/promises";
import type { Inspection } from "../../services/Processes.ts";
import { type ProcStat, parseStat } from "../../src/domain/process/procStat.ts";
import type { ProcessRow } from "../../src/domain/process/tree.ts";
import { TREE_VARIABLE } from "../../src/domain/process/variables.ts";

const DELETED_NOTE = " (deleted)";

/** Undefined for a zombie too: it has ended, and in a container nothing may ever collect it. */
export function readStat(pid: number): ProcStat | undefined {
  try {
    const stat = parseStat(readFileSync(`/proc/${pid}/stat`, "latin1"));
    return stat.isZombie ? undefined : stat;
  } catch {
    return undefined;
  }
}

function listPids(): ReadonlyArray<number> {
  return readdirSync("/proc").flatMap((entry) => (/^\d+$/.test(entry) ? Number(entry) : []));
}

function readStats(pids = listPids()): ReadonlyArray<ProcStat> {
  return pids.flatMap((pid) => readStat(pid) ?? []);
}

/** Not a number, or zero, where a sandbox does not tell. */
function lastPidGiven(): number {
  try {
    return Number(readFileSync("/proc/loadavg", "latin1").split(" ")[4]);
  } catch {
    return Number.NaN;
  }
}

/** Pids are given out in rising order. If the count has begun again since `first`, this gives them all. */
function pidsFrom(first: number): ReadonlyArray<number> {
  if (lastPidGiven() === first) {
    return [first];
  }
  const pids = listPids();
  const last = lastPidGiven();
  return last >= first ? pids.filter((pid) => pid >= first && pid <= last) : pids;
}

/** Asynchronous, because this read waits for a process that is stuck on a disk. */
async function readList(pid: number, file: "cmdline" | "environ"): Promise<ReadonlyArray<string>> {
  const text = await readFile(`/proc/${pid}/${file}`, "utf8").catch(() => "");
  return text === "" ? [] : text.replace(/(?<!\0)\0+$/, "").split("\0");
}

/**
 * Against this process's own. No descendant can fail to be younger. `from` is the pid of a child that was
 * started a moment ago: reading only what has come since spares each call to git a look at every process.
 */
export type Age = "younger" | "any" | { readonly from: number };

export function listProcesses(age: Age): Promise<ReadonlyArray<ProcessRow>> {
  const since = age === "any" ? 0 : (readStat(process.pid)?.startedAt ?? 0);
  const pids = typeof age === "object" ? pidsFrom(age.from) : listPids();
  const stats = readStats(pids).filter((stat) => stat.startedAt >= since && stat.pid !== process.pid);

  return Promise.all(
    stats.map(async (stat) => {
      const [argv, variables] = await Promise.all([
        readList(stat.pid, "cmdline"),
        readList(stat.pid, "environ"),
      ]);
      return { ...stat, commandLine: argv.join(" "), mark: markIn(variables) };
    }),
  );
}

/** A multiplexer hands its first client's mark to all that ever runs in it. There it means nothing. */
function markIn(variables: ReadonlyArray<string>): string | null {
  if (variables.some((variable) => /^(TMUX|STY|ZELLIJ)=/.test(variable))) {
    return null;
  }
  const prefix = `${TREE_VARIABLE}=`;
  return variables.find((variable) => variable.startsWith(prefix))?.slice(prefix.length) ?? null;
}

/** Linux adds a note to the name of a folder that has been removed. */
function readFolder(pid: number): string | null {
  try {
    const folder = readlinkSync(`/proc/${pid}/cwd`);
    const isRemoved = folder.endsWith(DELETED_NOTE) && !existsSync(folder);
    return isRemoved ? folder.slice(0, -DELETED_NOTE.length) : folder;
  } catch {
    return null;
  }
}

export async function inspectProcess(pid: number): Promise<Inspection | undefined> {
  const stat = readStat(pid);
  if (!stat) {
    return undefined;
  }

  const cwd = readFolder(pid);
  const group = stat.foregroundGroup;
  if (group <= 0 || group === stat.group) {
    return { foreground: null, cwd };
  }

  // The first command of a pipeline leads the job, and may be the first to end.
  const job = readStat(group) ?? readStats().find((candidate) => candidate.group === group);
  return { foreground: job ? { pid: job.pid, argv: await readList(job.pid, "cmdline") } : null, cwd };
}

/** Most kernels list them for each thread, which spares a look at every process. */
function childrenOf(pid: number): ReadonlyArray<number> {
  try {
    return readdirSync(`/proc/${pid}/task`).flatMap((thread) =>
      (readFileSync(`/proc/${pid}/task/${thread}/children`, "latin1").match(/\d+/g) ?? []).map(Number),
    );
  } catch {
    return readStats().flatMap((stat) => (stat.parent === pid ? stat.pid : []));
  }
}

export async function openFiles(pid: number): Promise<ReadonlyArray<string>> {
  const files = [pid, ...childrenOf(pid)].map(async (member) => {
    const folder = `/proc/${member}/fd`;
    const descriptors = await readdir(folder).catch(() => []);
    return Promise.all(descriptors.map((name) => readlink(`${folder}/${name}`).catch(() => "")));
  });
  return (await Promise.all(files)).flat().filter((file) => file.startsWith("/"));
}

/** The descriptors of this process's pseudo-terminals. */
export function terminalDescriptors(): ReadonlyArray<number> {
  return readdirSync("/proc/self/fd")
    .filter((descriptor) => {
      try {
        return readlinkSync(`/proc/self/fd/${descriptor}`).endsWith("/ptmx");
      } catch {
        return false;
      }
    })
    .map(Number);
}
