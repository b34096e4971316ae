/** Uses every feature that stores something, through the command line. A new stored format gets a step here. */
import { join } from "node:path";
import { pairingCodeIn } from "../../src/domain/device/address.ts";
import { routes } from "../../src/domain/host/routes.ts";
import { LINEAR_KEY } from "../fakes/linear.ts";
import { writeFiles } from "../support/folderWith.ts";
import type { FurnishedEmber } from "../support/furnishedEmber.ts";
import { prd } from "../support/loopProject.ts";
import { commitFiles, makeRepository } from "../support/repository.ts";
import { AS_PHONE, askWithToken, PHONE_ADDRESS } from "./askWithToken.ts";

const EVERY_REPOSITORY_SETTING = `file_include_globs = [".env*"]

[environment_variables]
API_URL = "http://localhost:4000"

[git]
branch_from = "main"
branch_prefix = "team-"
remote_origin = "origin"
delete_local_branch_on_archive = false
archive_after_merge = true
set_upstream_on_push = true

[scripts]
setup = "true"
archive = "true"
run_mode = "nonconcurrent"
auto_run_after_setup = false

[scripts.run.web]
command = "echo serving"
icon = "globe"
default = true
available_in = ["local"]

[prompts]
general = "Be brief."
code_review = "Mind the cents."
fix_errors = "Find the cause."
create_pr = "Name the issue."
resolve_conflicts = "Keep both sides."
branch_rename = "Use kebab case."
`;

export const SHOP = {
  "package.json": '{ "name": "shop", "dependencies": { "stripe": "1.0.0" } }\n',
  "src/cart/total.js": "export const total = 1;\nexport const tax = 2;\n",
  "src/pay/charge.js": 'import { total } from "../cart/total.js";\n',
  ".ember/settings.toml": EVERY_REPOSITORY_SETTING,
};

const ONE_PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

interface Hands extends FurnishedEmber {
  /** Runs a command in the project, and gives its JSON. */
  run(...words: string[]);
}

async function settle({ ember, run }: Hands) {
  const palette = "background = #031a1c\nforeground = #d3e5e8\n";
  writeFiles(ember.root, { Harbour: palette });
  await run("welcome", "done");
  await run("set", "font.size", "15");
  await run("set", "profiles.python", '{ "command": "python3", "args": ["-q"] }');
  await run("bind", "F5", "split right");
  await run("theme", "import", join(ember.root, "Harbour"));
  await run("install-skill", "visualize", "--project");
}

async function writeNotes({ run }: Hands) {
  await run("notes", "new", "Σχέδιο για το καλάθι\n\nRound once, at the end.");
  for (const item of ["Ship the cart", "Позвонить в банк", "Book a room"]) {
    await run("todo", "add", item);
  }
  await run("todo", "done", "room");
  await run("todo", "clear", "done");
  const found = { reached: true, add: [{ text: "Sign the lease", reference: "17" }], done: [] };
  const started = ["--started-at", new Date().toISOString()];
  await run("todo", "check", "apply", "gmail", JSON.stringify(found), ...started);
}

async function workInSessions({ run }: Hands) {
  await run("new", "--name", "build");
  await run("type", "build", "seq 1500; echo built $((6 * 7))", "--enter");
  await run("wait", "build", "--text", "built 42");
  await run("split", "right", "build");
  await run("pane", "sizes", "70", "30", "--session", "build");
  await run("panel", "draw", "# Plan\n\nRound once.", "--title", "Plan", "--session", "build");
  await run("panel", "ask", "Which store?", "Redis", "SQLite", "--session", "build");

  await run("spawn", "Tidy the cart", "--agent", "claude", "--name", "api", "--wait");
  await run("orch", "Who is working?");
  await run("set", "agents.permission", "trusted");
  await run("send", "api", "Delegate the links", "--wait");

  await run("new", "--name", "closed");
  await run("close", "closed");
}

async function chat({ ember, project, model, run }: Hands) {
  const write = { path: join(project, "receipt.txt"), content: "Thank you\n" };
  model.on("receipt", { thinking: "A file will do.", write }, { text: "The **receipt** is written." });
  await run("chat", "new", "--agent", "claude", "--name", "cart");
  const image = await run("chat", "attach", "--session", "cart", "--data", ONE_PIXEL);
  await run("chat", "send", "cart", "Write a receipt", "--images", image.id);
  await run("wait", "cart", "--state", "question");
  await run("chat", "allow", "cart");
  await run("wait", "cart", "--state", "done");
  await run("chat", "draft", "--session", "cart", "--text", "Half a thought");
  await run("chat", "branch", "cart", "--name", "old idea");
  await ember.text("close", "old idea");
}

async function useWorkspaces({ project, run }: Hands) {
  writeFiles(project, { ".env": "COLOUR=orange\n" });
  const { path } = await run("workspace", "new", "total", "--trust");
  writeFiles(path, { "src/cart/total.js": "export const total = 3;\nexport const tax = 2;\n" });
  const there = ["--workspace", "total"];
  await run("checkpoint", "create", "Before rounding", ...there);
  await run("review", "comment", "src/cart/total.js", "1", "Round before adding tax", ...there);
  await run("review", "send", "--to", "api", ...there);
  await run("job", "wait");
  await run("workspace", "move", "total", "in-review");

  const shelved = await run("workspace", "new", "Shelved");
  writeFiles(shelved.path, { "idea.txt": "Not committed\n", ".env": "COLOUR=amber\n" });
  await run("workspace", "archive", "shelved");
}

async function useBoard({ ember, linear, github, run }: Hands) {
  const issue = (number: number, title: string) => ({
    ...{ number, title, body: "", state: "OPEN", labels: [], assignees: [] },
    ...{ url: `https://github.com/acme/shop/issues/${number}`, updatedAt: "2026-01-01T00:00:00Z" },
  });
  github.set({ issues: [issue(1, "Totals are off by a cent"), issue(2, "Paint the door")] });
  linear.add({ title: "Keep the cents" });
  await ember.run(["linear", "connect"], { input: LINEAR_KEY });
  await run("board", "refresh");
  await run("board", "link", "ENG-1", "shop");
  await run("board", "dismiss", "https://github.com/acme/shop/issues/2");
  await run("linear", "disconnect");
}

async function map({ project, run }: Hands) {
  await run("map", "new", "Shop", "--path", project, "--no-agent");
  commitFiles(project, { "src/mail/send.js": 'import "../pay/charge.js";\n' });
  await run("map", "refresh", "Shop");
  await run("map", "new", "Deleted", "--path", project, "--no-agent");
  await run("map", "delete", "Deleted");
}

/** One criterion is done, and the loop is killed in the middle of the next. */
async function loop({ ember }: Hands) {
  const cwd = makeRepository(join(ember.userHome, "src", "door"), {
    ".ember/config.json": '{ "version": 1, "checks": { "default": ["touch checked.log"] } }\n',
    "docs/prd/001-door.md": prd("Door", ["The shop has a door"]),
  });
  writeFiles(ember.userHome, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
  await ember.run(["afk"], { cwd });
  commitFiles(cwd, { "docs/prd/002-lamp.md": prd("Lamp", ["The shop has a lamp"]) });
  await ember.run(["run"], { cwd, env: { STAND_IN_POWER_CUT: "1" } });
}

/** The stand-in for `ssh` runs its command here, in a home of its own. */
async function addMachine({ ember, run }: Hands) {
  const far = join(ember.root, "far");
  const ssh = `#!/bin/sh
for command; do :; done
cd '${far}' && HOME='${far}' EMBER_HOME='${far}/.ember' exec sh -c "$command"
`;
  writeFiles(ember.root, { "bin/ssh": ssh, "far/.profile": "" });
  try {
    await run("remote", "add", "far", "me@far.test", "--install");
    await run("new", "/", "--on", "far", "--name", "yonder");
    await run("remote", "disconnect", "far");
  } finally {
    await ember.run(["host", "stop"], { env: { EMBER_HOME: join(far, ".ember") } });
  }
}

async function letIn({ run }: Hands) {
  await run("set", "labs.phoneAddress", PHONE_ADDRESS);
  await run("set", "labs.phone", "true");
  const { url } = await run("host", "status");
  const redeem = async (route: string, code: string, headers: object) =>
    JSON.parse((await askWithToken("POST", url + route, code, headers)).body).token;

  const link = new URL((await run("url")).url);
  const pairing = pairingCodeIn((await run("device", "pair")).url);
  return {
    window: await redeem(routes.redeem, link.hash.split("=")[1], { origin: url }),
    device: await redeem(`${routes.pair}?name=Pixel`, pairing, AS_PHONE),
  };
}

/** Gives the tokens that it was handed. */
export async function fillHome(hands: Hands) {
  const steps = [settle, writeNotes, workInSessions, chat, useWorkspaces, useBoard, map, loop, addMachine];
  for (const step of steps) {
    await step(hands);
  }
  return letIn(hands);
}
