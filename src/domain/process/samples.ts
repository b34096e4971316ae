/** What processes use of the machine, as each system reports it. */
import { parseStat } from "./procStat.ts";

export interface ProcessSample {
  readonly pid: number;
  readonly parent: number;
  /** The leader of its terminal, where the system says. It finds a process whose parent has ended. */
  readonly leader?: number;
  /** On Linux, with that of its children that have ended. */
  readonly cpuSeconds: number;
  readonly memoryBytes: number;
}

/** The sums for each group of roots. */
export function sumTrees(
  samples: ReadonlyArray<ProcessSample>,
  groups: ReadonlyArray<ReadonlyArray<number>>,
): ReadonlyArray<Pick<ProcessSample, "cpuSeconds" | "memoryBytes">> {
  const byPid = new Map(samples.map((sample) => [sample.pid, sample]));
  const groupOfRoot = new Map(groups.flatMap((roots, group) => roots.map((root) => [root, group] as const)));
  const sums = groups.map(() => ({ cpuSeconds: 0, memoryBytes: 0 }));

  function groupOf(sample: ProcessSample): number | undefined {
    // Windows reuses the pids of parents that have ended, so a chain can be a ring.
    const chain = new Set([sample]);
    for (const { pid, parent, leader = pid } of chain) {
      const group = groupOfRoot.get(pid) ?? groupOfRoot.get(leader);
      if (group !== undefined) {
        return group;
      }
      chain.add(byPid.get(parent) ?? sample);
    }
    return undefined;
  }

  for (const sample of samples) {
    const sum = sums[groupOf(sample) ?? -1];
    if (sum) {
      sum.cpuSeconds += sample.cpuSeconds;
      sum.memoryBytes += sample.memoryBytes;
    }
  }
  return sums;
}

/** `/proc/<pid>/stat` counts in hundredths of a second, whatever the kernel's own clock. */
const TICKS_IN_SECOND = 100;

export function parseProcStat(text: string, pageBytes: number): ProcessSample {
  const { pid, parent, session, cpuTicks, residentPages } = parseStat(text);
  return {
    pid,
    parent,
    leader: session,
    cpuSeconds: cpuTicks / TICKS_IN_SECOND,
    memoryBytes: residentPages * pageBytes,
  };
}

/** Lines of a pid, its parent's, resident kilobytes, and CPU time as `[[days-]hours:]minutes:seconds` or seconds. */
export function parseProcessTable(text: string): ReadonlyArray<ProcessSample> {
  const rows = text.matchAll(/^[ \t]*(\d+)\s+(\d+)\s+(\d+)\s+(?:(\d+)-)?([\d:.]+)\s*$/gm);
  return [...rows].map(([, pid, parent, kilobytes, days = "0", time = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    cpuSeconds: Number(days) * 86_400 + time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0),
    memoryBytes: Number(kilobytes) * 1024,
  }));
}

/** What macOS calls "Memory Used". Its free pages are few on any machine, since it caches files in the rest. */
export function parseVmStat(text: string): number | null {
  const pageBytes = Number(/page size of (\d+)/.exec(text)?.[1]);
  const pages = (name: string) => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(text)?.[1]);
  const applications = pages("Anonymous pages") - pages("Pages purgeable");
  const used = (applications + pages("Pages wired down") + pages("Pages occupied by compressor")) * pageBytes;
  return Number.isNaN(used) ? null : used;
}
