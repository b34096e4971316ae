/** When a process started, as text that is only compared. With its pid, it names that process and no later one. */

import { createHash } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { send } from "./endTree.ts";
import { readStat } from "./procfs.ts";
import { outputOf } from "./ps.ts";

export interface StartTimes {
  /** Pids and times mean nothing in another realm: after a reboot, in a container, on a machine that shares the home. */
  readonly realm: string;
  /** Undefined if the process has ended. It fails if the system does not say. */
  of(pid: number): Promise<string | undefined>;
}

function linuxRealm(): string {
  try {
    const names =
      readFileSync("/proc/sys/kernel/random/boot_id", "latin1") + readlinkSync("/proc/self/ns/pid");
    return createHash("sha256").update(names).digest("hex").slice(0, 16);
  } catch {
    return "linux";
  }
}

/** Ticks since the boot, which setting the clock does not move. */
function procfsStartTimes(): StartTimes {
  return { realm: linuxRealm(), of: async (pid) => readStat(pid)?.startedAt.toString() };
}

/** The date to the second, in one zone and language whatever the user's are. */
function psStartTimes(): StartTimes {
  return {
    realm: "ps",
    async of(pid) {
      const args = ["-o", "stat=,lstart=", "-p", String(pid)];
      const [state, ...date] =
        (await outputOf("/bin/ps", args, { LC_ALL: "C", TZ: "UTC" })).match(/\S+/g) ?? [];
      if (state === undefined && send(pid, 0)) {
        throw new Error(`ps says nothing of ${pid}, which is running.`);
      }
      return state === undefined || state.startsWith("Z") ? undefined : date.join("").replaceAll(":", "");
    },
  };
}

export function startTimesOn(platform: NodeJS.Platform): StartTimes {
  if (platform === "win32") {
    // Windows ends a console's programs with it, and a child with its parent, so nothing is recorded there.
    return { realm: "windows", of: async () => undefined };
  }
  return platform === "linux" ? procfsStartTimes() : psStartTimes();
}
