// Plays a headless run of Claude Code for any feature, and tells by the prompt which one is asking.
import { readFileSync, writeFileSync } from "node:fs";

const PLAN = { title: "Password reset", criteria: ["A reset link expires after one hour"] };

function replyTo(prompt) {
  const slice = /Slice (\S+), from/.exec(prompt)?.[1];
  if (prompt.includes("You are the evaluator")) {
    return JSON.stringify({ passed: true, issues: [], summary: "It is met." });
  }
  if (slice !== undefined) {
    writeFileSync(`${slice.replace(":", "-")}.txt`, "made\n");
    if (process.env.STAND_IN_POWER_CUT) {
      process.kill(process.ppid, "SIGKILL");
    }
    return "Finished.";
  }
  if (prompt.includes("You are planning")) {
    return JSON.stringify(PLAN);
  }
  if (prompt.includes('"edits"')) {
    return JSON.stringify({ summary: "The draft is right.", edits: [] });
  }
  return "Here is what I found.";
}

const result = replyTo(readFileSync(0, "utf8"));
console.log(JSON.stringify({ type: "result", is_error: false, result, total_cost_usd: 0.25 }));
