import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isRunning } from "./isRunning.ts";

/** What a stand-in does in one run, in this order. */
export interface StandInTurn {
  /** Objects are printed as JSON lines, and strings as they are. */
  print?: (object | string)[];
  stderr?: string;
  /** Node code. It may use `fs`, `childProcess`, `prompt` and `say(text)`, and may await. */
  code?: string;
  /** Starts a process in a session of its own, which inherits the pipes and never ends. */
  leaveJob?: boolean;
  hang?: boolean;
  exitCode?: number;
}

/** The lines that Claude Code prints, cut down to the fields that Ember reads. */
export const claudeLines = {
  text: (text: string) => ({ type: "stream_event", event: { delta: { type: "text_delta", text } } }),
  toolCall: (id: string, name: string, input: unknown) => ({
    type: "assistant",
    message: { content: [{ type: "tool_use", id, name, input }] },
  }),
  toolResult: (id: string, content: string) => ({
    type: "user",
    message: { content: [{ type: "tool_result", tool_use_id: id, content }] },
  }),
  result: (result: string, rest = {}) => ({ type: "result", is_error: false, result, ...rest }),
};

/** Puts a program in `bin` that plays the turns in order, and repeats the last. It notes each start. */
export function standInAgent(bin: string, program: string, turns: StandInTurn[]) {
  const log = join(bin, `${program}.log`);
  const source = `#!${process.execPath}
const fs = require("node:fs");
const childProcess = require("node:child_process");
const log = ${JSON.stringify(log)};
const turns = ${JSON.stringify(turns)};
const forever = "setInterval(() => {}, 1000)";

const prompt = fs.readFileSync(0, "utf8");
const ordinal = fs.existsSync(log) ? fs.readFileSync(log, "utf8").split("\\n").length - 1 : 0;
const turn = turns[ordinal] ?? turns.at(-1);
const job = turn.leaveJob && childProcess.spawn(process.execPath, ["-e", forever], { detached: true, stdio: "inherit" });
const pids = job ? [process.pid, job.pid] : [process.pid];
const start = { prompt, pids, args: process.argv.slice(2), cwd: process.cwd(), environment: process.env };
fs.appendFileSync(log, JSON.stringify(start) + "\\n");
job && job.unref();

const print = (line) => process.stdout.write(typeof line === "string" ? line : JSON.stringify(line) + "\\n");
const say = (result) => print({ type: "result", is_error: false, result });
(turn.print ?? []).forEach(print);
process.stderr.write(turn.stderr ?? "");
process.exitCode = turn.exitCode ?? 0;
eval("(async () => {" + (turn.code ?? "") + "})()");
turn.hang && eval(forever);
`;
  writeFileSync(join(bin, program), source, { mode: 0o755 });

  function starts() {
    const lines = existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line));
  }

  return { starts, living: () => starts().filter(({ pids }) => pids.some(isRunning)) };
}
