import { Worker } from "node:worker_threads";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { type Mirror, Mirrors } from "../../services/Mirrors.ts";
import type { Answer, Call } from "./workerMessages.ts";

/** The build puts the bundled worker beside the host; tests run the source. */
const WORKER_FILE = import.meta.url.endsWith(".ts") ? "./worker.ts" : "./mirrorWorker.js";

class MirrorThread {
  private readonly worker = new Worker(new URL(WORKER_FILE, import.meta.url), { execArgv: [] });
  private readonly waiting: Array<(answer: Answer) => void> = [];

  constructor() {
    this.worker.on("message", (answer: Answer) => this.waiting.shift()?.(answer));
  }

  call<Value>(mirror: number, call: Call, transfer: ArrayBuffer[] = []): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.worker.postMessage({ ...call, mirror }, transfer);
      this.waiting.push((answer) => {
        if ("error" in answer) {
          reject(new Error(answer.error));
        } else {
          resolve(answer.value as Value);
        }
      });
    });
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}

/** In memory of its own, which `Buffer.concat` does not promise: a pool cannot be handed to another thread. */
function joinForTransfer(chunks: ReadonlyArray<Uint8Array>): Uint8Array<ArrayBuffer> {
  const joined = Buffer.allocUnsafeSlow(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}

function remoteMirror(thread: MirrorThread, id: number): Mirror {
  return {
    write(chunks) {
      const batch = joinForTransfer(chunks);
      return thread.call(id, { method: "write", argument: batch }, [batch.buffer]);
    },
    resize: (argument) => thread.call(id, { method: "resize", argument }),
    configure: (argument) => thread.call(id, { method: "configure", argument }),
    screen: (argument) => thread.call(id, { method: "screen", argument }),
    snapshot: (argument) => thread.call(id, { method: "snapshot", argument }),
    lastLines: (argument) => thread.call(id, { method: "lastLines", argument }),
    historySource: () => thread.call(id, { method: "historySource", argument: undefined }),
    hint: (argument) => thread.call(id, { method: "hint", argument }),
  };
}

export const MirrorsLive: Layer.Layer<Mirrors> = Layer.effect(
  Mirrors,
  Effect.gen(function* () {
    const thread = yield* Effect.acquireRelease(
      Effect.sync(() => new MirrorThread()),
      (started) => Effect.promise(() => started.stop()),
    );
    let lastId = 0;

    return Mirrors.of({
      open: Effect.fnUntraced(function* (options) {
        const id = ++lastId;
        yield* Effect.acquireRelease(
          Effect.promise(() => thread.call(id, { method: "open", argument: options })),
          () => Effect.promise(() => thread.call(id, { method: "close", argument: undefined })),
        );
        return remoteMirror(thread, id);
      }),
    });
  }),
);
