import { randomUUID } from "node:crypto";

const waiting = new Map();

export const print = (line) => console.log(JSON.stringify(line));

export const system = (subtype, fields) => print({ type: "system", subtype, ...fields });

/** Asks the host, and takes the request back if the turn is stopped first. */
export function askHost(request, signal) {
  const id = randomUUID();
  print({ type: "control_request", request_id: id, request });
  return new Promise((resolve, reject) => {
    waiting.set(id, resolve);
    signal.addEventListener("abort", () => {
      if (waiting.delete(id)) {
        print({ type: "control_cancel_request", request_id: id });
        reject(signal.reason);
      }
    });
  });
}

export function settle({ request_id: id, response }) {
  waiting.get(id)?.(response);
  waiting.delete(id);
}
