/** For each limit, input just past it for the built CLI and host. A row gives what they said. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { limits } from "../../../src/domain/limits.ts";
import { openWindow } from "../../support/browser.ts";
import { repeat, several } from "./rows.ts";
import type { Scene } from "./scene.ts";

type Row = (scene: Scene, limit: number) => Promise<string | string[]>;

const SCHEME = join(import.meta.dirname, "..", "..", "fixtures", "themes", "scheme.json");

const over = (limit: number) => "x".repeat(limit + 1);

function replayOfSize({ write, refusal, ember }: Scene, size: object) {
  const header = JSON.stringify({ version: 2, width: 80, height: 24, ...size });
  return refusal(["replay", write(join(ember.root, "a.cast"), `${header}\n`), "--agent", "claude"]);
}

const PRD = "# Cart\n\n## Acceptance criteria\n- [ ] Adds up\n";

function initWith({ repository, refusal, write }: Scene, prds: string[]) {
  const cwd = repository();
  prds.forEach((prd, index) => void write(join(cwd, "docs", "prd", `${index + 1}-cart.md`), prd));
  return refusal(["init"], { cwd });
}

/** An agent in a turn that does not end, so that further briefs wait. */
async function busyAgent({ host }: Scene): Promise<string> {
  const { id } = await host.call("new", { agent: "claude" });
  await host.call("send", { session: id, brief: "hold on" });
  await host.call("wait", { session: id, state: ["working"], timeout: 60 });
  return id;
}

const sessions: Record<string, Row> = {
  nameCharacters: async ({ refusal, shell }, limit) => [
    await refusal(["rename", shell, over(limit)]),
    await refusal(["new", "--name", over(limit)]),
    await refusal(["map", "new", over(limit)]),
  ],
  columns: (scene, limit) => replayOfSize(scene, { width: limit + 1 }),
  rows: (scene, limit) => replayOfSize(scene, { height: limit + 1 }),
  inputBytes: ({ hostRefusal, shell }, limit) => hostRefusal("type", { session: shell, text: over(limit) }),
  async unreadInputBytes({ host, hostRefusal }, limit) {
    const { id } = await host.call("new", { command: ["sh", "-c", "stty raw -echo; echo deaf; sleep 600"] });
    await host.shows(id, "deaf");
    const typing = { session: id, text: "x".repeat(limits.inputBytes) };
    await repeat(limit / limits.inputBytes, () => host.call("type", typing));
    const said = await hostRefusal("type", typing);
    await host.call("close", { session: id });
    return said;
  },
  requestBytes: async ({ refusal, hostRefusal, shell }, limit) => [
    await refusal(["send", shell, "-"], { input: over(limit) }),
    await hostRefusal("type", { session: shell, text: over(limit) }),
  ],
  mcpMessageBytes: ({ refusal }, limit) => refusal(["mcp"], { input: over(limit) }),
  readLines: ({ refusal, shell }, limit) => refusal(["read", shell, "--lines", limit + 1]),
  searchCharacters: async ({ refusal }, limit) => [
    await refusal(["search", over(limit)]),
    await refusal(["notes", "search", over(limit)]),
  ],
  searchHits: ({ refusal }, limit) => refusal(["search", "x", "--limit", limit + 1]),
  async panesInSession({ host, refusal }, limit) {
    const session = await host.shell();
    await repeat(limit - 1, (index) =>
      host.call("split", { session, direction: index % 2 ? "down" : "right" }),
    );
    const said = await refusal(["split", "down", session]);
    await host.call("close", { session });
    return said;
  },
  async droppedFileBytes({ host, hostRefusal, write }, limit) {
    const { drop, path } = await host.call("file store", { name: "a", data: btoa("a") });
    write(path, limit);
    return hostRefusal("file store", { name: "a", data: btoa("a"), drop });
  },
  async filesInDrop({ ember }, limit) {
    const { page, pane } = await openWindow(ember);
    const dataTransfer = await page.evaluateHandle((count) => {
      const transfer = new DataTransfer();
      for (let index = 0; index < count; index++) {
        transfer.items.add(new File(["a"], `${index}.txt`));
      }
      return transfer;
    }, limit + 1);
    await pane.dispatchEvent("drop", { dataTransfer });
    return page.locator(".toast").getByText("drop").innerText();
  },
  recordingBytes: ({ ofLargeFile, refusal, ember }, limit) =>
    ofLargeFile(join(ember.root, "a.cast"), limit, (file) => refusal(["replay", file, "--agent", "claude"])),
  recordingSeconds: ({ refusal, shell }, limit) => refusal(["record", shell, "--seconds", limit + 1]),
  activityEntries: ({ refusal }, limit) => refusal(["activity", "--limit", limit + 1]),
  commandCharacters: ({ refusal }, limit) => refusal(["exec", "--wait", over(limit)]),
};

const settings: Record<string, Row> = {
  configBytes: ({ ofLargeFile, refusal, host }, limit) =>
    ofLargeFile(host.paths.config, limit, () => refusal(["set", "font.size", "14"])),
  themeFileBytes: ({ ofLargeFile, refusal, ember }, limit) =>
    ofLargeFile(join(ember.root, "theme"), limit, (file) => refusal(["theme", "import", file])),
  importedThemes({ write, refusal, ember }, limit) {
    const scheme = JSON.parse(readFileSync(SCHEME, "utf8"));
    const schemes = several(limit + 1, (index) => ({ ...scheme, name: `t${index}` }));
    return refusal(["theme", "import", write(join(ember.root, "schemes.json"), JSON.stringify({ schemes }))]);
  },
};

const agents: Record<string, Row> = {
  briefBytes: async ({ refusal, shell }, limit) => [
    await refusal(["send", shell, "-"], { input: over(limit) }),
    await refusal(["spawn", "--agent", "claude", "-"], { input: over(limit) }),
  ],
  async openBriefs(scene, limit) {
    const session = await busyAgent(scene);
    await repeat(limit - 1, () => scene.host.call("send", { session, brief: "More" }));
    const said = await scene.refusal(["send", session, "Too many"]);
    await scene.host.call("close", { session });
    return said;
  },
  promptBytes: ({ hostRefusal }, limit) => hostRefusal("ask", { agent: "claude", prompt: [over(limit)] }),
  orchestratorTextCharacters: ({ hostRefusal }, limit) => hostRefusal("orch", { text: [over(limit)] }),
  chatPageEntries: ({ hostRefusal, shell }, limit) =>
    hostRefusal("chat entries", { session: shell, count: limit + 1 }),
};

const panel: Record<string, Row> = {
  panelDocumentBytes: async ({ ofLargeFile, refusal, shell, ember }, limit) => [
    await refusal(["panel", "draw", "-", "--session", shell], { input: over(limit) }),
    ...(await ofLargeFile(join(ember.root, "a.md"), limit, (file) =>
      refusal(["panel", "push", file, "--session", shell]),
    )),
  ],
  async panelQuestions({ host, refusal }, limit) {
    const session = await host.shell();
    await repeat(limit, (index) => host.call("panel ask", { session, question: `Number ${index}?` }));
    return refusal(["panel", "ask", "One more?", "--session", session]);
  },
  panelOptions: ({ refusal, shell }, limit) =>
    refusal(["panel", "ask", "Which?", ...several(limit + 1, String), "--session", shell]),
  panelQuestionCharacters: async ({ refusal, shell }, limit) => [
    await refusal(["panel", "ask", over(limit), "--session", shell]),
    await refusal(["panel", "ask", "Which?", "a", over(limit), "--session", shell]),
  ],
  panelSendCharacters: async ({ refusal, hostRefusal, shell }, limit) => [
    await refusal(["panel", "open", `http://localhost/${over(limit)}`, "--session", shell]),
    await hostRefusal("panel send", { document: "d1", how: "type", text: over(limit) }),
  ],
};

const writing: Record<string, Row> = {
  todoCharacters: ({ refusal }, limit) => refusal(["todo", "add", over(limit)]),
  async todoProposals({ ember }, limit) {
    const add = several(limit + 1, (index) => ({ text: `Item ${index}`, reference: `S-${index}` }));
    const input = JSON.stringify({ reached: true, add, done: [] });
    const words = ["todo", "check", "apply", "jira", "-", "--started-at", "2020-01-01T00:00Z"];
    return /^.*proposed.*$/m.exec((await ember.run(words, { input })).stdout)[0];
  },
  async noteBytes({ ofLargeFile, refusal, ember }, limit) {
    const folder = await ember.text("notes", "dir");
    return ofLargeFile(join(folder, "large.md"), limit, () => refusal(["notes", "read", "large.md"]));
  },
  linearTextCharacters: ({ hostRefusal }, limit) =>
    hostRefusal("linear create", { title: "a", text: over(limit) }),
  mapTextCharacters: ({ refusal }, limit) => refusal(["map", "new", "a", "--about", over(limit)]),
  mapSources({ refusal, write, ember }, limit) {
    const folders = several(limit + 1, (index) =>
      join(write(join(ember.root, `source-${index}`, "a"), ""), ".."),
    );
    return refusal(["map", "new", "a", "--no-agent", ...folders]);
  },
};

const repositories: Record<string, Row> = {
  workspaceNameCharacters: ({ refusal, repository }, limit) =>
    refusal(["workspace", "new", over(limit)], { cwd: repository() }),
  repositorySettingsBytes({ ofLargeFile, refusal, repository }, limit) {
    const cwd = repository();
    return ofLargeFile(join(cwd, ".ember", "settings.toml"), limit, () =>
      refusal(["workspace", "new", "a"], { cwd }),
    );
  },
  scriptFileBytes({ ofLargeFile, refusal, repository }, limit) {
    const cwd = repository();
    return ofLargeFile(join(cwd, "package.json"), limit, () => refusal(["script", "build"], { cwd }));
  },
  checkpointNewFiles({ refusal, repository, write }, limit) {
    const cwd = repository();
    several(limit + 1, (index) => write(join(cwd, "new", String(index)), ""));
    return refusal(["checkpoint", "create"], { cwd });
  },
  reviewFileBytes({ ofLargeFile, refusal, repository }, limit) {
    const cwd = repository();
    return ofLargeFile(join(cwd, "a.txt"), limit, () =>
      refusal(["review", "comment", "a.txt", 1, "Why?"], { cwd }),
    );
  },
  async commentCharacters({ refusal, repository, write }, limit) {
    const cwd = repository();
    write(join(cwd, "README.md"), "changed\n");
    return [
      await refusal(["review", "comment", "README.md", 1, over(limit)], { cwd }),
      await refusal(["review", "commit", over(limit)], { cwd }),
    ];
  },
};

const loop: Record<string, Row> = {
  parallelPrds: ({ refusal }, limit) => refusal(["afk", "--parallel", limit + 1]),
  prds: (scene, limit) =>
    initWith(
      scene,
      several(limit + 1, () => PRD),
    ),
  prdBytes({ ofLargeFile, refusal, repository }, limit) {
    const cwd = repository();
    return ofLargeFile(join(cwd, "docs", "prd", "1-cart.md"), limit, () => refusal(["init"], { cwd }));
  },
  prdLines: (scene, limit) => initWith(scene, [PRD + "\n".repeat(limit)]),
  prdCriteria: (scene, limit) =>
    initWith(scene, [PRD + several(limit, (index) => `- [ ] Does ${index}\n`).join("")]),
  loopStateBytes({ ofLargeFile, refusal, repository }, limit) {
    const cwd = repository({ "docs/prd/1-cart.md": PRD });
    return ofLargeFile(join(cwd, ".ember", "state.json"), limit, () => refusal(["status"], { cwd }));
  },
};

export const refusalsByCli = {
  ...sessions,
  ...settings,
  ...agents,
  ...panel,
  ...writing,
  ...repositories,
  ...loop,
};
