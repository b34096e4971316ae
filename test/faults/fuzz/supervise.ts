import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const HEAP_MEGABYTES = 256;
/** Of time on the processor, for one input. */
const HANG_SECONDS = 15;
/** By the clock, for a parser that waits for ever and uses no processor. */
const SILENT_SECONDS = 180;

/** The inputs that found a fault stay here. */
const KEPT = join(tmpdir(), "ember-fuzz");

interface Options {
  environment?: Record<string, string>;
  hangSeconds?: number;
}

/** Fuzzes a module's targets in a child with a capped heap, and goes on in another if that one dies or hangs. */
export async function faultsIn(module: string, options: Options = {}, first = 0): Promise<string[]> {
  const { environment, hangSeconds = HANG_SECONDS } = options;
  mkdirSync(KEPT, { recursive: true });
  const script = [join(import.meta.dirname, "child.ts"), import.meta.resolve(module), String(first)];
  const child = spawn(
    process.execPath,
    [`--max-old-space-size=${HEAP_MEGABYTES}`, ...script, String(hangSeconds)],
    {
      env: { ...process.env, ...environment, EMBER_FUZZ_FOLDER: KEPT },
      stdio: ["ignore", "ignore", "pipe", "pipe"],
    },
  );
  const closed = once(child, "close");
  let complaints = "";
  child.stderr.on("data", (text) => {
    complaints = (complaints + text).slice(-20_000);
  });

  const faults: string[] = [];
  const state = { target: undefined, place: first, input: 0, isDone: false, isHung: false };
  let watchdog: NodeJS.Timeout | undefined;
  for await (const line of createInterface({ input: child.stdio[3] })) {
    const { fault, ...news } = JSON.parse(line);
    faults.push(...(fault ? [fault] : []));
    Object.assign(state, news);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => child.kill("SIGKILL"), SILENT_SECONDS * 1000);
  }
  clearTimeout(watchdog);
  await closed;

  if (state.target === undefined && !state.isDone) {
    throw new Error(`${module} did not load: ${complaints}`);
  }
  if (state.isDone) {
    return faults;
  }
  const death = complaints.includes("out of memory")
    ? "ran out of memory"
    : `died (${complaints.slice(-500)})`;
  const fault = `${state.target}: ${state.isHung || child.killed ? "hung" : death} on input ${state.input}`;
  return [...faults, fault, ...(await faultsIn(module, options, state.place + 1))];
}
