/** The built Ember with hostile text in every place that a stranger, a repository or a model can write to. */
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { clis } from "../../agents/rig/clis.ts";
import { startScriptedModel } from "../../agents/rig/scriptedModel.ts";
import { writeFiles } from "../../support/folderWith.ts";
import { promptAgent } from "../../support/promptAgent.ts";
import { commitFiles, git, makeClonedRepository } from "../../support/repository.ts";
import { scratchEmber } from "../../support/scratchEmber.ts";
import { checkRun, reviewThread, standInGitHub } from "../../support/standInGitHub.ts";
import { hostOf } from "../support/host.ts";
import { BRANCH, ESCAPES, FILE, hostile, LINKS, MARKUP, SHELL } from "./texts.ts";

const CHAT = join(import.meta.dirname, "..", "..", "fakes", "chat", "claude.js");
const REPLY = `${hostile("reply")}\n\n${LINKS}\n\n\`\`\`html\n${MARKUP}\n\`\`\`\n\n| ${MARKUP} |\n|-|\n| a |\n`;

export type Scene = Awaited<ReturnType<typeof openScene>>;

/** One `claude` for chats, headless runs and terminals, and a `planted` that tells if anything runs it. */
function installPrograms({ root, bin }, modelUrl: string) {
  const interactive = join(root, "interactive");
  writeFiles(root, {
    "result.json": `${JSON.stringify({ type: "result", is_error: false, result: REPLY })}\n`,
  });
  writeFiles(bin, {
    planted: `#!/bin/sh\nps -o args= -p $PPID >> '${root}/ran'\n`,
    "notify-send": `#!/bin/sh\nprintf '%s\\n' "$*" >> '${root}/notified'\n`,
    claude: `#!/bin/sh
case "$*" in
  --version) echo "2.1.358" ;;
  "auth status"*) echo '{"loggedIn": true}' ;;
  *--input-format=stream-json*) STAND_IN_MODEL='${modelUrl}' exec node '${CHAT}' "$@" ;;
  *--print*) cat > /dev/null; cat '${root}/result.json' ;;
  *) exec '${interactive}/claude' "$@" ;;
esac
`,
  });
  return promptAgent(interactive, { turnMilliseconds: 0 });
}

function makeProject(folder: string) {
  mkdirSync(folder);
  const scripts = { [`script ${MARKUP}`]: `echo ${hostile("body")}` };
  const files = {
    "cart.js": `// ${hostile("code")}\n`,
    "package.json": JSON.stringify({ name: hostile("package"), description: hostile("about"), scripts }),
    "docs/prd/1-cart.md": `# ${hostile("prd").replace("\r", "")}\n\n## Acceptance criteria\n- [ ] ${hostile("criterion")}\n`,
  };
  const clone = makeClonedRepository(folder, files, `shop ${MARKUP}${SHELL}${ESCAPES}`);
  git(clone.repository, "switch", "--create", BRANCH);
  commitFiles(clone.repository, { [FILE]: `${hostile("line")}\n` }, hostile("subject"));
  writeFiles(clone.repository, { [FILE]: `${hostile("changed")}\n`, [`new${FILE}.md`]: REPLY });
  return clone;
}

function fillGitHub(github: ReturnType<typeof standInGitHub>) {
  const labels = [{ id: "L1", name: hostile("label"), description: "", color: "d73a4a" }];
  const about = { url: "https://github.com/acme/shop/issues/7", updatedAt: "2028-01-01T00:00:00Z" };
  github.set({
    issues: [{ number: 7, title: hostile("issue"), body: REPLY, assignees: [], labels, ...about }],
    checks: [checkRun(hostile("check"), "FAILURE", 2)],
    logs: { 2: `2030-01-01T00:00:00.1Z ##[error]${hostile("log")}\n` },
    threads: [reviewThread("T1", "cart.js", 1, hostile("code"), REPLY)],
  });
}

/** A shell whose program sets a title, names its folder, notifies, and asks. */
async function startNoisyShell({ host, project, ember }) {
  const title = `title ${MARKUP} ${SHELL} \u202e`;
  const message = Buffer.from(hostile("status")).toString("base64");
  const output = `\x1b]0;${title}\x07\x1b]9;${title}\x07\x1b]7501;state=blocked:kind=question:msg=${message}\x1b\\`;
  writeFiles(ember.userHome, { noise: `${output}noisy ${MARKUP}\n` });
  const id = await host.shell({ dir: project });
  await host.call("type", { session: id, text: `cat ~/noise - # ${MARKUP}`, enter: true });
  await host.shows(id, "noisy");
  return id;
}

export async function openScene() {
  const model = await startScriptedModel();
  const url = model.urlFor("claude");
  const ember = scratchEmber();
  const agent = installPrograms(ember, url);
  const { repository: project, remote } = makeProject(join(ember.userHome, "src"));
  clis.claude.prepare({
    home: ember.userHome,
    project,
    url,
    permissionPrompts: true,
    trusted: true,
    signedIn: true,
  });
  const github = standInGitHub(ember.bin, remote);
  fillGitHub(github);

  const host = hostOf(ember);
  await host.start();
  const call = (command: string, input: object = {}) => host.call(command, input, project);

  const shell = await host.shell({ dir: project, name: hostile("name") });
  const noisy = await startNoisyShell({ host, project, ember });
  const { id: terminal } = await call("new", { agent: "claude" });
  await call("send", { session: terminal, brief: `${MARKUP} ${hostile("brief")}`, wait: true });
  await call("panel draw", { session: shell, content: REPLY, title: hostile("document") });
  await call("panel ask", {
    session: noisy,
    question: hostile("question"),
    options: [hostile("option"), "No"],
  });

  model.on("Go on", { thinking: REPLY, text: REPLY, shell: `echo ${hostile("tool")}` });
  const { id: chat } = await call("chat new", { agent: "claude", name: hostile("chat") });
  await call("chat send", { session: chat, text: `Go on ${hostile("message")}` });
  await call("wait", { session: chat, state: ["question"], timeout: 60 });
  await call("orch", { text: [hostile("request")], agent: "claude" });

  await ember.text("notes", "new", `${hostile("note")}\n\n${REPLY}`);
  const notes = await ember.text("notes", "dir");
  writeFiles(notes, { [`${FILE}.md`]: `# ${hostile("heading")}\n${REPLY}` });
  await ember.text("todo", "add", hostile("todo"));
  const { id: map } = await call("map new", {
    name: hostile("map"),
    about: hostile("about"),
    path: [project],
    noAgent: true,
  });
  await ember.run(["init"], { cwd: project });

  await call("checkpoint create", { label: hostile("label") });
  await call("review comment", { path: FILE, line: 1, text: REPLY });
  await call("review comment", { path: "cart.js", line: 1, text: REPLY });
  await call("review pr create", { title: `--web ${hostile("pull")}`, body: REPLY });
  await call("workspace new", { name: `${MARKUP}${SHELL}${ESCAPES}`, base: BRANCH });
  await call("board refresh");

  const read = (name: string) =>
    existsSync(join(ember.root, name)) ? readFileSync(join(ember.root, name), "utf8") : "";
  return {
    ...{ ember, host, call, project, github, agent, map },
    check: (await call("review checks"))[0].id,
    sessions: { shell, noisy, terminal, chat },
    /** The command lines of whatever has run `planted`. */
    ran: () => read("ran"),
    forget: () => rmSync(join(ember.root, "ran")),
    notified: () => read("notified"),
    async dispose() {
      await ember.dispose();
      await model.close();
    },
  };
}
