import { Worker } from "node:worker_threads";
import type { Answer, Job } from "./jobs.ts";

/** The build puts the bundled worker beside the host; tests run the source. */
const WORKER_FILE = import.meta.url.endsWith(".ts") ? "./worker.ts" : "./historyWorker.js";

const IDLE_MILLISECONDS = 30_000;

/** Threads that start when there is a job for them, and end when there has been none for a while. */
export class Threads {
  private readonly all = new Set<Worker>();
  private readonly idle = new Map<Worker, NodeJS.Timeout>();

  /** Aborting ends the job's thread, whatever it is doing. */
  run(job: Job, abort: AbortSignal): Promise<Answer> {
    const worker = this.takeIdle() ?? this.start();
    const end = () => this.end(worker);

    return new Promise((resolve) => {
      const onExit = () => resolve({ error: "The history could not be read. Try again." });
      worker.once("exit", onExit);
      worker.once("message", (answer: Answer) => {
        worker.off("exit", onExit);
        abort.removeEventListener("abort", end);
        if (this.all.has(worker)) {
          this.idle.set(worker, setTimeout(end, IDLE_MILLISECONDS));
        }
        resolve(answer);
      });
      abort.addEventListener("abort", end);
      worker.postMessage(job);
    });
  }

  async stop(): Promise<void> {
    await Promise.all([...this.all].map((worker) => this.end(worker)));
  }

  private takeIdle(): Worker | undefined {
    const worker = [...this.idle.keys()].at(-1);
    if (worker !== undefined) {
      clearTimeout(this.idle.get(worker));
      this.idle.delete(worker);
    }
    return worker;
  }

  private start(): Worker {
    const worker = new Worker(new URL(WORKER_FILE, import.meta.url), { execArgv: [] });
    worker.on("error", () => this.end(worker));
    this.all.add(worker);
    return worker;
  }

  private end(worker: Worker): Promise<number> {
    clearTimeout(this.idle.get(worker));
    this.idle.delete(worker);
    this.all.delete(worker);
    return worker.terminate();
  }
}
