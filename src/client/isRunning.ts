import { readFileSync } from "node:fs";
import { probeProcess } from "../domain/process/probe.ts";
import { parseStat } from "../domain/process/procStat.ts";

export function isRunning(pid: number): boolean {
  if (probeProcess(pid) !== "own") {
    return false;
  }
  try {
    // In a container, nothing may reap an orphan that has ended.
    return process.platform !== "linux" || !parseStat(readFileSync(`/proc/${pid}/stat`, "latin1")).isZombie;
  } catch {
    return false;
  }
}
