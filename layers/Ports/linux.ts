/** Any process can vanish between two reads, and another user's cannot be read at all. */
import { readdir, readFile, readlink } from "node:fs/promises";
import * as Effect from "effect/Effect";
import { parseProcNet } from "../../src/domain/port/socketTables.ts";
import { parseStat } from "../../src/domain/process/procStat.ts";
import type { ListeningProcess, PortSystem } from "./system.ts";

function read(file: string): Promise<string> {
  return readFile(file, "utf8").catch(() => "");
}

async function hasAny(pid: string, sockets: ReadonlySet<string>): Promise<boolean> {
  const descriptors = await readdir(`/proc/${pid}/fd`).catch(() => []);
  const targets = await Promise.all(
    descriptors.map((name) => readlink(`/proc/${pid}/fd/${name}`).catch(() => "")),
  );
  return targets.some((target) => sockets.has(target));
}

async function describe(pid: string): Promise<ListeningProcess> {
  const { parent, startedAt } = parseStat(await read(`/proc/${pid}/stat`));
  const argv = (await read(`/proc/${pid}/cmdline`)).split("\0");
  return {
    pid: Number(pid),
    parent,
    started: String(startedAt),
    // The system's own name for Node is that of its thread, "MainThread".
    program: argv[0] ?? "",
    commandLine: argv.join(" "),
    cwd: await readlink(`/proc/${pid}/cwd`).catch(() => null),
  };
}

export const linux: PortSystem = {
  listeners: Effect.promise(async () =>
    parseProcNet((await read("/proc/net/tcp")) + (await read("/proc/net/tcp6"))),
  ),

  processesOf: (listeners) =>
    Effect.promise(async () => {
      const sockets = new Set(listeners.map(({ owner }) => `socket:[${owner}]`));
      const pids = (await readdir("/proc")).filter((name) => /^\d+$/.test(name));
      const found = await Promise.all(
        pids.map(async (pid) => ((await hasAny(pid, sockets)) ? [await describe(pid)] : [])),
      );
      return found.flat();
    }),
};
