import * as Effect from "effect/Effect";
import type { Inspection } from "../../services/Processes.ts";
import type { PtyProcess } from "../../services/Pty.ts";
import type { PaneStatus, Timing } from "./PaneStatus.ts";

/**
 * The waits between looks after a pane has been active. A job starts and ends with output or input,
 * so a pane at rest is never polled.
 */
const LOOKS_MILLISECONDS = [40, 250, 1200];

/** Within this of a folder that the shell reported itself, its word stands: it knows the unresolved path. */
const REPORTED_FOLDER_MILLISECONDS = 2000;

/** Asks the system which job holds a pane's terminal, and which folder its shell is in. */
export class JobWatcher {
  private readonly pty: PtyProcess;
  private readonly status: PaneStatus;
  private readonly timing: Timing;
  private timer: NodeJS.Timeout | undefined;
  private nextLook = 0;
  private isStopped = false;
  private lastJob: string | undefined;
  private lastPid: number | undefined;
  private lastFolder: string | undefined;
  private folderReportedAt = Number.NEGATIVE_INFINITY;

  constructor(pty: PtyProcess, status: PaneStatus, timing: Timing) {
    this.pty = pty;
    this.status = status;
    this.timing = timing;
  }

  get look(): Effect.Effect<void> {
    return Effect.map(this.pty.inspect, (inspection) => {
      if (inspection !== undefined && !this.isStopped) {
        this.take(inspection);
      }
    });
  }

  /** Steady output gets the middle pace; the first after a lull, and a submitted line, the quickest. */
  noteActivity(isUrgent: boolean): void {
    const isWindingDown = this.timer === undefined || this.nextLook >= LOOKS_MILLISECONDS.length;
    if (isUrgent || isWindingDown) {
      this.schedule(0);
    } else {
      this.nextLook = 1;
    }
  }

  noteReportedFolder(): void {
    this.folderReportedAt = performance.now();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private schedule(look: number): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.nextLook = look + 1;

    const wait = LOOKS_MILLISECONDS[look];
    if (wait !== undefined && !this.isStopped) {
      this.timer = setTimeout(() => {
        this.schedule(this.nextLook);
        this.timing.run(this.look);
      }, wait);
    }
  }

  private take({ foreground, cwd }: Inspection): void {
    const isReportFresh = performance.now() - this.folderReportedAt < REPORTED_FOLDER_MILLISECONDS;
    if (cwd !== null && cwd !== this.lastFolder) {
      this.lastFolder = cwd;
      if (!isReportFresh) {
        this.status.take({ kind: "folder", path: cwd });
      }
    }

    const job = JSON.stringify(foreground);
    if (job !== this.lastJob) {
      const sameProcess = foreground !== null && foreground.pid === this.lastPid;
      this.lastJob = job;
      this.lastPid = foreground?.pid;
      this.status.take({ kind: "foreground", argv: foreground?.argv ?? null, sameProcess });
    }
  }
}
