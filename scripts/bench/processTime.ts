import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

const MILLISECONDS_IN_TICK = 10;

function fromPs(pid: number, column: string): string {
  return execFileSync("ps", ["-o", `${column}=`, "-p", String(pid)], { encoding: "utf8" }).trim();
}

/** The process that runs git for a busy host. Its time is the host's, as it would be once it had ended. */
function deputiesOf(pid: number): number[] {
  // With this process named too, `ps` finds itself, and so does not fail for want of a row.
  const rows = execFileSync("ps", ["-ww", "-o", "pid=,args=", "--ppid", `${pid},${process.pid}`], {
    encoding: "utf8",
  });
  return rows.split("\n").flatMap((row) => (row.endsWith("deputyWorker.js") ? Number.parseInt(row, 10) : []));
}

export function hostCpuMilliseconds(pid: number): number {
  const pids = process.platform === "linux" ? [pid, ...deputiesOf(pid)] : [pid];
  return pids.map(cpuMilliseconds).reduce((sum, time) => sum + time);
}

/** The CPU time of a process's threads. On Linux it also counts the programs that it ran to their end, such as git. */
function cpuMilliseconds(pid: number): number {
  if (process.platform !== "linux") {
    const parts = fromPs(pid, "time").split(":").map(Number);
    return 1000 * parts.reduce((seconds, part) => seconds * 60 + part, 0);
  }

  const nanoseconds = readdirSync(`/proc/${pid}/task`)
    .map((thread) => Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10))
    .reduce((sum, time) => sum + time, 0);
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
  const childrenTicks = Number(fields[13]) + Number(fields[14]);
  return nanoseconds / 1_000_000 + childrenTicks * MILLISECONDS_IN_TICK;
}

export function residentMegabytes(pid: number): number {
  return (Number(fromPs(pid, "rss")) * 1024) / 1_000_000;
}
