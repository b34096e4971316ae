import { readFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { freemem, totalmem } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import * as Effect from "effect/Effect";
import type { AskSystem } from "../../services/Processes.ts";
import {
  type ProcessSample,
  parseProcessTable,
  parseProcStat,
  parseVmStat,
} from "../../src/domain/process/samples.ts";

/** Terminals get a turn after this many processes have been read. */
const PROCESSES_IN_TURN = 32;

/** How one kind of system tells what is in use. */
export interface LoadSystem {
  readonly usedMemory: Effect.Effect<number>;
  /** Empty if the system cannot be asked. */
  readonly processes: Effect.Effect<ReadonlyArray<ProcessSample>>;
}

function unavailableMemory(): number {
  return totalmem() - freemem();
}

/** Empty for a process that has just ended. */
function read(file: string): string {
  try {
    return readFileSync(file, "latin1");
  } catch {
    return "";
  }
}

/** Node does not tell it, but this process's size is given both in pages and in kilobytes. */
function pageBytes(): number {
  const kilobytes = Number(/^VmSize:\s+(\d+)/m.exec(read("/proc/self/status"))?.[1]);
  const pages = Number.parseInt(read("/proc/self/statm"), 10);
  return 2 ** Math.round(Math.log2((kilobytes * 1024) / pages)) || 4096;
}

export const linux: LoadSystem = {
  usedMemory: Effect.sync(unavailableMemory),
  processes: Effect.promise(async () => {
    const pids = (await readdir("/proc").catch(() => [])).filter((name) => /^\d+$/.test(name));
    const page = pageBytes();
    const samples: ProcessSample[] = [];
    for (const [index, pid] of pids.entries()) {
      const text = read(`/proc/${pid}/stat`);
      if (text !== "") {
        samples.push(parseProcStat(text, page));
      }
      if (index % PROCESSES_IN_TURN === 0) {
        await nextTurn();
      }
    }
    return samples;
  }),
};

/** macOS and the BSDs. */
export function throughPs(askSystem: AskSystem): LoadSystem {
  return {
    usedMemory: Effect.map(askSystem("vm_stat", []), (text) => parseVmStat(text) ?? unavailableMemory()),
    processes: Effect.map(askSystem("ps", ["-ax", "-o", "pid=,ppid=,rss=,time="]), parseProcessTable),
  };
}

export function throughPowerShell(askSystem: AskSystem): LoadSystem {
  const seconds = "$(($_.UserModeTime + $_.KernelModeTime) / 1e7)";
  const row = `"$($_.ProcessId) $($_.ParentProcessId) $($_.WorkingSetSize -shr 10) ${seconds}"`;
  const script = `Get-CimInstance Win32_Process | ForEach-Object { ${row} }`;
  const encoded = Buffer.from(script, "utf16le").toString("base64");
  return {
    usedMemory: Effect.sync(unavailableMemory),
    processes: Effect.map(
      askSystem("powershell", ["-NoProfile", "-NonInteractive", "-EncodedCommand", encoded]),
      parseProcessTable,
    ),
  };
}
