/** A thread of the fuzzing child. It ends the child once one input has had too much time on the processor. */
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";

const { progress, hangSeconds } = workerData;

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

let last = { step: -1, at: 0 };

setInterval(() => {
  const step = Atomics.load(progress, 0);
  if (step !== last.step) {
    last = { step, at: processorSeconds() };
  } else if (processorSeconds() - last.at > hangSeconds) {
    writeSync(3, `${JSON.stringify({ isHung: true })}\n`);
    process.kill(process.pid, "SIGKILL");
  }
}, 200);
