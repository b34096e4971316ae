/** The host's own thread carries every terminal, so a large draft is made on another. */
import { Worker } from "node:worker_threads";
import * as Effect from "effect/Effect";
import { onThread } from "../../src/domain/events/onThread.ts";
import { type Findings, findingsOf, type ScanRequest } from "../../src/domain/map/scan/findings.ts";

/** The build puts the bundled worker beside the host; tests run the source. */
const WORKER_FILE = import.meta.url.endsWith(".ts") ? "./scanWorker.ts" : "./scanWorker.js";

/** Up to this many, a draft costs less than starting a thread. */
const FEW_FILES = 1000;

export function draftOnThread(request: ScanRequest): Effect.Effect<Findings> {
  const start = () =>
    new Worker(new URL(WORKER_FILE, import.meta.url), { workerData: request, execArgv: [] });
  return Effect.orDie(onThread<Findings>(start));
}

export function draft(request: ScanRequest): Effect.Effect<Findings> {
  const files = request.folders.reduce((count, folder) => count + folder.files.length, 0);
  return files > FEW_FILES ? draftOnThread(request) : Effect.sync(() => findingsOf(request));
}
