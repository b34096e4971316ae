/** Timed by the real clock, even under a test clock: what it waits for is the operating system. */

import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type TreeRoot, treeMembers } from "../../src/domain/process/tree.ts";
import * as procfs from "./procfs.ts";
import * as ps from "./ps.ts";

/** Long enough for a shell to save its history and an agent its conversation. */
const HANG_UP_GRACE_MILLISECONDS = 1500;
const TERMINATE_GRACE_MILLISECONDS = 500;
const POLL_MILLISECONDS = 10;
/** A process that is being killed can still have just started another. */
const KILL_ROUNDS = 3;

const isLinux = process.platform === "linux";

export async function endTree(root: TreeRoot, age: procfs.Age = "younger"): Promise<void> {
  if (process.platform === "win32") {
    return endWindowsTree(root);
  }

  const steps: ReadonlyArray<readonly [NodeJS.Signals, number]> = [
    ["SIGHUP", HANG_UP_GRACE_MILLISECONDS],
    ["SIGTERM", TERMINATE_GRACE_MILLISECONDS],
    ...Array.from({ length: KILL_ROUNDS }, () => ["SIGKILL", TERMINATE_GRACE_MILLISECONDS] as const),
  ];

  let survivors: ReadonlyArray<number> = [];
  for (const [signal, grace] of steps) {
    // A survivor whose parent has gone may no longer be traceable to the root.
    const pids = new Set([...survivors, ...(await findMembers(root, age))]);
    if (pids.size === 0) {
      return;
    }
    for (const pid of pids) {
      send(pid, signal);
      send(pid, "SIGCONT");
    }
    survivors = await survivorsAfter([...pids], grace);
  }
}

async function findMembers(root: TreeRoot, age: procfs.Age): Promise<ReadonlyArray<number>> {
  const rows = await (isLinux ? procfs.listProcesses(age) : ps.listProcesses());
  // A host may have been started by one of the strays that it ends.
  const others = rows.filter(({ pid }) => pid !== process.pid);
  return treeMembers(others, root).map((row) => row.pid);
}

async function survivorsAfter(pids: ReadonlyArray<number>, grace: number): Promise<ReadonlyArray<number>> {
  const deadline = performance.now() + grace;
  let running = pids;
  while (running.length > 0 && performance.now() < deadline) {
    await delay(POLL_MILLISECONDS);
    running = running.filter((pid) => (isLinux ? procfs.readStat(pid) !== undefined : send(pid, 0)));
  }
  return running;
}

export function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** Windows reuses pids quickly, so one that has exited is never named. */
async function endWindowsTree(root: TreeRoot): Promise<void> {
  if (!root.exited) {
    const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    await ps.outputOf(taskkill, ["/pid", String(root.pid), "/t", "/f"]);
  }
}
