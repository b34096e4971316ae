/**
 * Calls the host from inside an agent's launch. It runs in Node and in the agents' own runtimes,
 * once for each hook, so it imports nothing of Ember's and never throws.
 */
import { connect } from "node:net";

/** An agent waits for its hooks, so a host that does not answer must not hold it up for long. */
const TIMEOUT_MILLISECONDS = 5000;

/** A tool's input or output can be a whole file, of which the host needs none. */
const LARGE_PAYLOAD_CHARACTERS = 1024 * 1024;
const KEPT_CHARACTERS = 256 * 1024;

function socketAddress(url) {
  return url.startsWith("npipe:")
    ? url.slice("npipe:".length).replaceAll("/", "\\")
    : url.slice("unix://".length);
}

/** The command's result, or null if it failed or the host could not be reached. */
export function runCommand(command, input, environment) {
  const { EMBER_BRIDGE_URL: url, EMBER_BRIDGE_TOKEN: token } = process.env;

  return new Promise((resolve, reject) => {
    const request = JSON.stringify({ kind: "run", command, input, cwd: process.cwd(), token, environment });
    const socket = connect({ path: socketAddress(url) }, () => socket.write(`${request}\n`));
    let answer = "";
    socket.setEncoding("utf8").setTimeout(TIMEOUT_MILLISECONDS, () => socket.destroy());
    socket.on("data", (text) => {
      answer += text;
    });
    socket.on("error", reject).on("close", () => resolve(answer));
  })
    .then((answer) => JSON.parse(answer).value ?? null)
    .catch(() => null);
}

function shortened(text) {
  const shorten = (_key, value) => (typeof value === "string" ? value.slice(0, KEPT_CHARACTERS) : value);
  return JSON.parse(text, text.length > LARGE_PAYLOAD_CHARACTERS ? shorten : undefined);
}

let lastReport = Promise.resolve();

/** Reports a hook's JSON. Reports arrive in the order they were made. */
export function report(event, json) {
  const launch = process.env.EMBER_ATTACH_ID;
  lastReport = lastReport
    .then(() => launch && runCommand("attach hook", { launch, event, payload: shortened(json) }))
    .catch(() => null);
  return lastReport;
}

/** For a plugin: false in an agent that the attached one started, which inherits its variables. */
export function isAttachedProcess() {
  process.env.EMBER_ATTACH_PROCESS ??= String(process.pid);
  return process.env.EMBER_ATTACH_PROCESS === String(process.pid);
}
