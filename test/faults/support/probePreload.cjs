/**
 * Preloaded into a host and its threads, and into none of its children. On the socket that `FAULT_PROBE` names, it
 * takes one line of JSON: `{measure: true}`, `{snapshot: path}`, `{shiftClock: milliseconds}` or `{leak: bytes}`.
 */
const { once } = require("node:events");
const { openSync, rmSync, watch } = require("node:fs");
const { writeFile } = require("node:fs/promises");
const { createServer } = require("node:net");
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const { getHeapCodeStatistics, setFlagsFromString, writeHeapSnapshot } = require("node:v8");
const { runInNewContext } = require("node:vm");
const threads = require("node:worker_threads");

const SHARED = "fault-probe";

/** Only the calendar moves. Timers and `performance.now()` go on evenly, as they do when a clock is set. */
function followClock(shift) {
  const realNow = Date.now;
  const now = () => realNow() + shift[0];
  Date.now = now;
  globalThis.Date = new Proxy(Date, {
    construct: (target, given, subclass) =>
      Reflect.construct(target, given.length === 0 ? [now()] : given, subclass),
  });
}

function collectGarbage() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
}

function probeThread(shift) {
  followClock(shift);
  const channel = new BroadcastChannel(SHARED);
  channel.onmessage = collectGarbage;
  channel.unref();
}

function probeHost(address) {
  const shift = new Float64Array(new SharedArrayBuffer(8));
  threads.setEnvironmentData(SHARED, shift);
  followClock(shift);

  const channel = new BroadcastChannel(SHARED);
  channel.unref();
  const workers = new Set();
  process.on("worker", (worker) => {
    workers.add(worker);
    worker.once("exit", () => workers.delete(worker));
  });

  // Threads take their preloads from the environment, so only children are spared it.
  const ownOptions = process.env.NODE_OPTIONS;
  const { Worker } = threads;
  threads.Worker = class extends Worker {
    constructor(file, options) {
      super(file, { env: { ...process.env, NODE_OPTIONS: ownOptions }, ...options });
    }
  };
  require("node:module").syncBuiltinESMExports();
  delete process.env.NODE_OPTIONS;
  delete process.env.FAULT_PROBE;

  async function measure() {
    // What a finaliser frees goes only in a later collection.
    for (let round = 0; round < 3; round++) {
      channel.postMessage("collect");
      collectGarbage();
      await sleep(100);
    }
    const heaps = await Promise.all(
      [...workers].map((worker) => worker.getHeapStatistics().catch(() => null)),
    );
    const { heapUsed, external, rss } = process.memoryUsage();
    const inThreads = heaps.map((heap) => (heap ? heap.used_heap_size + heap.external_memory : 0));
    // V8 goes on compiling for hundreds of rounds, as each function gets warm.
    const code = getHeapCodeStatistics();
    const codeBytes = code.code_and_metadata_size + code.bytecode_and_metadata_size;
    return {
      liveBytes: inThreads.reduce((sum, bytes) => sum + bytes, heapUsed + external - codeBytes),
      codeBytes,
      residentBytes: rss,
      timers: process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length,
    };
  }

  async function snapshot(path) {
    writeHeapSnapshot(`${path}-main.heapsnapshot`);
    // The first thread is the mirror's. Any other may leave during a snapshot, which ends the process.
    const [mirror] = workers;
    await writeFile(`${path}-mirror.heapsnapshot`, await mirror.getHeapSnapshot());
  }

  const leaked = [];
  async function answer(request) {
    shift[0] += request.shiftClock ?? 0;
    if (request.leak) {
      leaked.push(Buffer.alloc(request.leak, 1), openSync(__filename), watch(request.folder));
    }
    if (request.snapshot) {
      await snapshot(request.snapshot);
    }
    return request.measure ? measure() : {};
  }

  rmSync(address, { force: true });
  const server = createServer(async (connection) => {
    const [line] = await once(createInterface(connection), "line");
    connection.end(JSON.stringify(await answer(JSON.parse(line))));
  });
  server.listen(address).unref();
}

if (!threads.isMainThread && threads.getEnvironmentData(SHARED)) {
  probeThread(threads.getEnvironmentData(SHARED));
} else if (process.argv[1]?.endsWith("host.js")) {
  probeHost(process.env.FAULT_PROBE);
}
