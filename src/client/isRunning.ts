import { readFileSync } from "node:fs";
import { probeProcess } from "../domain/process/probe.ts";

export function isRunning(pid: number): boolean {
  if (probeProcess(pid) !== "own") {
    return false;
  }
  try {
    // In a container, nothing may reap an orphan that has ended.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
