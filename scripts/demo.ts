/** Opens Ember in a scratch home, with a sample repository and scripted stand-in agents. */
import { join } from "node:path";
import { reasonOf } from "../src/domain/text/reasonOf.ts";
import { scratchEmber } from "../test/support/scratchEmber.ts";
import { buildIfStale } from "./build/distribution.ts";
import { distribution } from "./build/paths.ts";
import { stageDemo } from "./demo/stageDemo.ts";
import { closeDemoWindow, openDemoWindow } from "./demo/window.ts";

await buildIfStale(distribution);

let isStopping = false;
const stopped = new Promise<void>((resolve) => {
  // These stay on: npm and the launcher each pass Ctrl+C along, so it arrives more than once.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      isStopping = true;
      resolve();
    });
  }
});
const keepAlive = setInterval(() => {}, 60_000);
// After a hang-up there is no terminal to print to, and the cleaning up must still happen.
process.stdout.on("error", () => {});

const ember = scratchEmber();
try {
  await stageDemo(ember);
  if (!isStopping) {
    openDemoWindow(ember);
    console.log(`
This is Ember's demo. Its agents are scripted stand-ins: no CLI, model or login is used.
  - Answer the question in "stand-in: cart" with 1 or 2, or type a prompt into any of them.
  - The shell session has the demo's own \`ember\`. Try \`ember list\` there.
  - For another window: ${join(ember.emberHome, "bin", "ember")} url
Press Ctrl+C to end the demo and delete all that it made.`);
  }
  await stopped;
} catch (error) {
  if (!isStopping) {
    console.error(reasonOf(error));
    process.exitCode = 1;
  }
  // Ctrl+C may have cut off a command whose host is still starting, and so cannot be stopped yet.
  await ember.run(["host", "start"]);
}

await closeDemoWindow(ember);
await ember.dispose();
clearInterval(keepAlive);
