import { Worker } from "node:worker_threads";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import { onThread } from "../../src/domain/events/onThread.ts";
import type { Draft } from "../../src/domain/panel/draft.ts";

/** The build puts the bundled worker beside the host; tests run the source. */
const WORKER_FILE = import.meta.url.endsWith(".ts") ? "./diagramWorker.ts" : "./diagramWorker.js";

/** After this the caller is told of no error. The panel still shows any that there is. */
const PATIENCE = "15 seconds";
const THREADS = 2;
const HEAP_MEGABYTES = 512;

export type Checked = Pick<Draft, "format" | "content">;

function checkOnThread({ format, content }: Checked): Effect.Effect<ReadonlyArray<string>> {
  const start = () =>
    new Worker(new URL(WORKER_FILE, import.meta.url), {
      workerData: { format, content },
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
    });
  return Effect.catch(onThread<ReadonlyArray<string>>(start), (error) =>
    Effect.as(Effect.logWarning("Diagrams were not checked", error), []),
  );
}

/**
 * Gives Mermaid's syntax errors for a document. Mermaid is large and the text is untrusted, so each check
 * has a thread of its own, which takes the memory with it and never holds up a keystroke.
 */
export const makeDiagramChecker = Effect.map(Semaphore.make(THREADS), (threads) => (checked: Checked) => {
  const { format, content } = checked;
  if (format !== "mermaid" && !(format === "markdown" && /mermaid|mmd/i.test(content))) {
    return Effect.succeed([]);
  }
  return Effect.timeoutOrElse(threads.withPermit(checkOnThread(checked)), {
    duration: PATIENCE,
    orElse: () => Effect.succeed([]),
  });
});
