/** Looks inside a built host, and moves its clock. See `probePreload.cjs`. */
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import type { ScratchEmber } from "../../support/scratchEmber.ts";
import type { Host } from "./host.ts";

export const KILOBYTE = 1024;
export const MEGABYTE = 1024 * KILOBYTE;

/** An entry of /proc may go between the listing and the reading. */
function readIfThere(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/** Linux only. */
function countHeld(pid: number) {
  const descriptors = readdirSync(`/proc/${pid}/fdinfo`);
  const details = descriptors.map((name) => readIfThere(`/proc/${pid}/fdinfo/${name}`)).join("");
  const parents = readdirSync("/proc").map(
    (name) => /\) \S (\d+)/.exec(readIfThere(`/proc/${name}/stat`))?.[1],
  );
  return {
    descriptors: descriptors.length,
    watchers: details.match(/^inotify wd:/gm)?.length ?? 0,
    threads: readdirSync(`/proc/${pid}/task`).length,
    children: parents.filter((parent) => parent === String(pid)).length,
  };
}

export type Probe = Awaited<ReturnType<typeof startProbedHost>>;
export type Holdings = Awaited<ReturnType<Probe["measure"]>>;

export async function startProbedHost(ember: ScratchEmber, host: Host) {
  const address = join(ember.root, "probe.sock");
  const preload = JSON.stringify(join(import.meta.dirname, "probePreload.cjs"));
  const pid = await host.start({ NODE_OPTIONS: `--require ${preload}`, FAULT_PROBE: address });

  function ask(request: object) {
    const connection = connect(address);
    connection.write(`${JSON.stringify(request)}\n`);
    return json(connection) as Promise<
      Record<"liveBytes" | "codeBytes" | "residentBytes" | "timers", number>
    >;
  }

  return {
    pid,
    /** After a full garbage collection on every thread. */
    measure: async () => ({ ...(await ask({ measure: true })), ...countHeld(pid) }),
    /** Writes a heap snapshot of the main thread and the mirror's, to files whose names start with `path`. */
    snapshot: (path: string) => ask({ snapshot: path }),
    shiftClock: (milliseconds: number) => ask({ shiftClock: milliseconds }),
    /** Makes the host keep this much memory, a descriptor and a watcher for good. */
    leak: (bytes: number) => ask({ leak: bytes, folder: mkdtempSync(join(ember.root, "watched-")) }),
  };
}
