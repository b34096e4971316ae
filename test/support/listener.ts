import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";

/** A dev server for `node server.js [port]`. With no port, the system picks a free one. */
export const SERVER_SOURCE = `
const server = require("node:http").createServer((request, response) => response.end("served"));
server.listen(Number(process.argv[2] ?? 0), "127.0.0.1", () => {
  console.log("Local: http://127.0.0.1:" + server.address().port + "/");
});
`;

/** A process of the test's own that listens on loopback, until the test ends. */
export async function startListener({ port = 0, ignoresSigterm = false } = {}) {
  const source = SERVER_SOURCE + (ignoresSigterm ? 'process.on("SIGTERM", () => {});' : "");
  const child = spawn(process.execPath, ["-e", source, "listener", String(port)], { stdio: "pipe" });
  const ended = once(child, "exit");
  onTestFinished(() => void child.kill("SIGKILL"));

  const [printed] = await once(child.stdout, "data");
  return {
    pid: child.pid,
    port: Number(/:(\d+)\//.exec(String(printed))[1]),
    ended,
    isRunning: () => child.exitCode === null && child.signalCode === null,
    async stop() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}
