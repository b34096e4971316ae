import { Worker } from "node:worker_threads";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Semaphore from "effect/Semaphore";
import { MapPictures, PictureFailed } from "../../services/MapPictures.ts";
import { onThread } from "../../src/domain/events/onThread.ts";
import { limits } from "../../src/domain/limits.ts";
import type { PictureRequest } from "../../src/domain/map/view/exportSvg.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";

/** The build puts the bundled worker beside the host; tests run the source. */
const WORKER_FILE = import.meta.url.endsWith(".ts") ? "./worker.ts" : "./mapWorker.js";
const THREADS = 2;

function failure(reason: string): PictureFailed {
  return new PictureFailed({ message: `The map was not drawn: ${reason}. Try one part of it, with --part.` });
}

/** ELK is large and slow, so each picture has a thread of its own, which takes the memory with it. */
function drawOnThread(request: PictureRequest): Effect.Effect<string, PictureFailed> {
  const start = () =>
    new Worker(new URL(WORKER_FILE, import.meta.url), { workerData: request, execArgv: [] });
  return Effect.mapError(onThread<string>(start), (error) => failure(reasonOf(error)));
}

export const MapPicturesLive = Layer.effect(
  MapPictures,
  Effect.map(Semaphore.make(THREADS), (threads) => ({
    svg: (request) =>
      Effect.timeoutOrElse(threads.withPermit(drawOnThread(request)), {
        duration: `${limits.mapExportSeconds} seconds`,
        orElse: () => Effect.fail(failure(`it took over ${limits.mapExportSeconds} seconds`)),
      }),
  })),
);
