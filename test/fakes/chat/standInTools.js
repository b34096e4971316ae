/** The tools of the stand-ins for Pi and the ACP agents, by what they do and whatever each CLI calls them. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const KINDS = {
  read: ["read", "read_file", "view"],
  edit: ["write", "write_file", "create", "edit", "replace"],
  execute: ["bash", "run_shell_command"],
  subagent: ["task", "invoke_agent"],
};

export const kindOf = (name) => Object.keys(KINDS).find((kind) => KINDS[kind].includes(name)) ?? "other";
export const pathOf = (input) => input.path ?? input.file_path ?? input.filePath;
export const readIfThere = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");

/** The values of a flag, written `--name value` or `--name=value`. */
export function flags(name) {
  return process.argv.flatMap((word, index) => {
    if (word === `--${name}`) {
      return [process.argv[index + 1]];
    }
    return word.startsWith(`--${name}=`) ? [word.slice(name.length + 3)] : [];
  });
}

/** A file before and after a call that writes or edits it. */
export function changeOf(input) {
  const path = pathOf(input);
  const oldText = readIfThere(path);
  const piece = input.edits?.[0]?.oldText ?? input.old_string ?? input.oldString ?? input.old_str;
  const replacement = input.edits?.[0]?.newText ?? input.new_string ?? input.newString ?? input.new_str;
  const newText = input.content ?? input.file_text ?? oldText.replace(piece, replacement);
  return { path, oldText, newText };
}

export function patchOf({ path, oldText, newText }) {
  const lines = (text, sign) => (text.match(/.*\n/g) ?? []).map((line) => sign + line);
  const [removed, added] = [lines(oldText, "-"), lines(newText, "+")];
  const hunk = `@@ -1,${removed.length} +1,${added.length} @@\n${[...removed, ...added].join("")}`;
  return `--- ${path}\n+++ ${path}\n${hunk}`;
}

/** Gives `{ text, failed }`, and a command's `exitCode`. */
export function perform({ name, input }) {
  switch (kindOf(name)) {
    case "read":
      return { text: readFileSync(pathOf(input), "utf8") };
    case "edit":
      writeFileSync(pathOf(input), changeOf(input).newText);
      return { text: "Written." };
    case "execute": {
      const { stdout, status } = spawnSync("sh", ["-c", input.command], { encoding: "utf8" });
      return { text: stdout, exitCode: status };
    }
    default:
      return { text: `There is no tool ${name}.`, failed: true };
  }
}

const fileOf = (id) => join(homedir(), ".stand-in", `${id}.json`);

/** Undefined for a conversation that was never saved. */
export const loadConversation = (id) =>
  existsSync(fileOf(id)) ? JSON.parse(readIfThere(fileOf(id))) : undefined;

export function saveConversation(id, conversation) {
  mkdirSync(dirname(fileOf(id)), { recursive: true });
  writeFileSync(fileOf(id), JSON.stringify(conversation));
}

export const print = (record) => process.stdout.write(`${JSON.stringify(record)}\n`);
