// A stand-in with Claude Code's looks, and the traps of the real input boxes: `!` runs a command, Enter
// takes a dialog's first option or a completion, and a backslash turns it into a line break.
// `support/promptAgent.ts` puts it on PATH, and says what its habits mean.
import { execSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const folder = process.env.STAND_IN_FOLDER;
const habits = JSON.parse(readFileSync(join(folder, "habits.json"), "utf8"));
const plugin = process.argv.find((word) => word.startsWith("--plugin-dir="))?.split("=")[1];
const RULE = "─".repeat(60);
const KEY = /^(?:\x1b\[200~[\s\S]*?\x1b\[201~|(?!\x1b\[200~)(?:\x1b\[[A-D]|[\s\S]))/u;

const conversation = [];
let draft = "";
let dialog = null;
let turn = null;
let pastes = 0;
let unread = "";

function note(kind, text) {
  appendFileSync(join(folder, "log.jsonl"), `${JSON.stringify({ kind, text })}\n`);
}

function report(state, message = "") {
  if (habits.reports !== false) {
    process.stdout.write(`\x1b]7501;state=${state}:app=claude-code:msg=${btoa(message)}\x07`);
  }
}

function hook(name, fields = {}) {
  if (habits.hooks !== false) {
    const { command } = JSON.parse(readFileSync(join(plugin, "hooks", "hooks.json"))).hooks[name][0].hooks[0];
    execSync(command, { input: JSON.stringify({ session_id: habits.conversation, ...fields }) });
  }
}

function dialogRows({ title, options, highlight, numbered, hint }) {
  const row = (label, index) =>
    ` ${index === highlight ? "❯" : " "} ${numbered ? `${index + 1}. ` : ""}${label}`;
  return [RULE, ...title.map((line) => ` ${line}`), "", ...options.map(row), "", ` ${hint}`];
}

function draw() {
  const above = conversation.flatMap((entry) => [...entry.split("\n"), ""]).slice(-20);
  const typed = draft
    .split("\n")
    .slice(-5)
    .map((line, index) => `${index ? " " : "❯"} ${line.slice(-50)}`);
  const rows = dialog
    ? dialogRows(dialog)
    : [RULE, ...typed, RULE, turn ? "  esc to interrupt" : "  ? for shortcuts"];
  if (habits.restyled && !dialog) {
    return process.stdout.write(`\x1b[H\x1b[J${[...above, `Say: ${draft.slice(-50)}`].join("\r\n")}`);
  }
  const cursor = dialog ? "" : `\x1b[${above.length + typed.length + 1};${typed.at(-1).length + 1}H`;
  process.stdout.write(`\x1b[H\x1b[J${[...above, ...rows].join("\r\n")}${cursor}`);
}

/** Gives the label that was chosen, or null after Esc. */
function ask(kind, title, options, hint, numbered = true) {
  return new Promise((resolve) => {
    dialog = { title, options, hint, numbered, highlight: 0, resolve };
    report(`blocked:kind=${kind}`);
    draw();
  });
}

function askPermission(command) {
  return ask(
    "permission",
    [command, "Do you want to proceed?"],
    ["Yes", "No"],
    "tab to amend · esc to cancel",
  );
}

async function interrupt() {
  await ask("question", ["Try the new model?"], ["Sure", "Later"], "enter to confirm");
  report("idle");
  draw();
}

async function untilReleased(isOn) {
  while (isOn() && !existsSync(join(folder, "release"))) {
    await sleep(20);
  }
  rmSync(join(folder, "release"), { force: true });
}

function end(state, entry, message) {
  turn = null;
  conversation.push(entry);
  report(state, message);
  draw();
}

/** The prompt's first word says what the turn does. */
async function work(prompt) {
  const thisTurn = {};
  turn = thisTurn;
  conversation.push(`❯ ${prompt.split("\n")[0].slice(0, 50)}`);
  hook("UserPromptSubmit");
  report("working");
  draw();
  await sleep(habits.turnMilliseconds ?? 150);

  for (const [cue, command] of Object.entries(habits.scripts ?? {})) {
    if (prompt.includes(cue)) {
      execSync(command, { stdio: "pipe" });
    }
  }

  const [verb, ...words] = prompt.split(" ");
  let reply = `Heard: ${prompt.split("\n")[0].slice(0, 50)}\n\nThat is **all**.`;
  if (verb === "hold") {
    await untilReleased(() => turn === thisTurn);
  } else if (verb === "run") {
    for (const command of words) {
      if ((await askPermission(command)) !== "Yes") {
        return end("idle", "∷ Interrupted · What should Claude do instead?");
      }
    }
  } else if (verb === "choose") {
    reply = `Chose ${await ask("question", ["Ask · Size", "How many?"], words, "enter to select", false)}`;
  } else if (verb === "fail") {
    return end("error", "\x1b[31m∷ API Error: overloaded\x1b[0m", "API Error: overloaded");
  } else if (verb === "stutter") {
    end("done", "✻ Worked for 1s");
    await sleep(600);
    turn = thisTurn;
    report("working");
    draw();
    await sleep(600);
  } else if (verb === "background") {
    turn = null;
    conversation.push("● Started a job.", "✻ Worked for 1s · 1 shell still running");
    draw();
    await untilReleased(() => turn === null);
    turn ??= thisTurn;
  }

  if (turn === thisTurn) {
    hook("Stop", { last_assistant_message: reply });
    conversation.push(`● ${reply.replaceAll("**", "").replaceAll("\n\n", "\n\n  ")}`);
    end("done", "✻ Worked for 1s");
  }
}

function quit() {
  report("clear");
  process.stdout.write("\x1b[?2004l\x1b[?1049l");
  process.exit();
}

function enter() {
  if (habits.missedEnters-- > 0 || /@\S*$/.test(draft) || draft === "") {
    return;
  }
  if (draft.endsWith("\\")) {
    draft = `${draft.slice(0, -1)}\n`;
    return;
  }

  const prompt = draft.trim();
  draft = "";
  if (prompt === "/exit" || prompt === "exit") {
    quit();
  } else if (/^[!/]/.test(prompt)) {
    note("command", prompt);
  } else {
    note("prompt", prompt);
    work(prompt);
  }
}

function takeInDialog(key) {
  const { options, resolve } = dialog;
  const chosen = key === "\r" ? options[dialog.highlight] : dialog.numbered && options[Number(key) - 1];
  if (key === "\x1b[A" || key === "\x1b[B") {
    dialog.highlight += habits.lostArrows-- > 0 ? 0 : key === "\x1b[A" ? -1 : 1;
  } else if (chosen || key === "\x1b") {
    note("answer", chosen || null);
    dialog = null;
    report(turn ? "working" : "idle");
    resolve(chosen || null);
  } else {
    note("strayKey", key);
  }
}

function takePaste(text) {
  const trap = habits.onPaste?.[++pastes];
  if (trap === "quit") {
    quit();
  }
  if (trap === "lateDraft") {
    draft = `half a thought${text}`;
    return;
  }
  if (trap !== "dialogSwallows") {
    draft += text;
  }
  if (trap === "dialogEmpties") {
    draft = "";
  }
  if (trap) {
    interrupt();
  }
}

function take(key) {
  if (dialog) {
    takeInDialog(key);
  } else if (key.startsWith("\x1b[200~")) {
    takePaste(key.slice(6, -6).replaceAll("\r", "\n"));
  } else if (key === "\r") {
    enter();
  } else if (key === "\x1b" && turn) {
    end("idle", "∷ Interrupted · What should Claude do instead?");
  } else if (key === "\x04") {
    quit();
  } else if (key === "\x7f") {
    draft = draft.slice(0, -1);
  } else {
    draft = key === "\x15" ? "" : draft + key;
  }
}

process.stdin.setRawMode(true).setEncoding("utf8");
process.stdout.write("\x1b[?1049h\x1b[?2004h");
note("start", process.pid);
process.stdin.on("data", (data) => {
  unread += data;
  for (let key = KEY.exec(unread)?.[0]; key !== undefined; key = KEY.exec(unread)?.[0]) {
    unread = unread.slice(key.length);
    take(key);
  }
  draw();
});

process.on("SIGUSR2", () => {
  note("hang", null);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
});

if (habits.asksTrust) {
  await ask("permission", ["Trust this folder?"], ["No, exit", "Yes, I trust it"], "enter to confirm", false);
}
report("idle");
draw();
