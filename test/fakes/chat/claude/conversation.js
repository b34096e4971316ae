import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { print } from "./wire.js";

const FOLDER = join(process.env.HOME, ".claude", "projects", "stand-in");

export function flag(name) {
  return process.argv.findLast((word) => word.startsWith(`--${name}=`))?.slice(name.length + 3);
}

function refuse(reason) {
  console.error(reason);
  print({ type: "result", subtype: "error_during_execution", is_error: true, errors: [reason] });
  process.exit(1);
}

function load(id, lastKept) {
  const file = join(FOLDER, `${id}.jsonl`);
  if (!existsSync(file)) {
    refuse(`No conversation found with session ID: ${id}`);
  }
  const records = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
  const end = lastKept ? records.findIndex(({ uuid }) => uuid === lastKept) : records.length;
  if (end === -1) {
    refuse(`No message found with message.uuid of: ${lastKept}`);
  }
  return records.slice(0, end + 1);
}

/** Nothing is saved before the first prompt. */
export function openConversation() {
  const resumed = flag("resume");
  const id = resumed && !process.argv.includes("--fork-session") ? resumed : flag("session-id");
  const records = resumed ? load(resumed, flag("resume-session-at")) : [];

  return {
    id,
    messages: () => records.map(({ message }) => message),
    keep(message, uuid) {
      records.push({ uuid, message });
      mkdirSync(FOLDER, { recursive: true });
      writeFileSync(
        join(FOLDER, `${id}.jsonl`),
        records.map((record) => `${JSON.stringify(record)}\n`).join(""),
      );
    },
  };
}
