/** One round of the soak: each kind of thing that a host holds is opened, used and closed. */
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { writeFiles } from "../../support/folderWith.ts";
import { promptAgent } from "../../support/promptAgent.ts";
import { makeRepository } from "../../support/repository.ts";
import { standInChat } from "../../support/standInChat.ts";
import { hostOf, soon } from "./host.ts";
import { startProbedHost } from "./probe.ts";
import { windowAccess } from "./window.ts";

// biome-ignore format: a word list
const PLAIN_TOPICS = [
  "sessions", "config", "briefs", "blocks", "panels", "approvals", "orchestrator", "surroundings", "workspaces",
  "usage", "machines", "devices", "maps", "glimpses", "activity", "todo", "todoCheck", "notes", "loops", "backlog",
];

const SOURCES = {
  "package.json": '{ "name": "shop" }\n',
  "src/cart/total.js": 'import "../prices/list.js";\n',
  "src/prices/list.js": "export const prices = [];\n",
};

export async function startChurn(onFinished: (cleanUp: () => Promise<void>) => void) {
  const { ember, model, project, dispose } = await standInChat(SOURCES);
  onFinished(dispose);
  model.on("Say hello", { text: "Hello there." });
  const agentBin = join(ember.root, "agent");
  mkdirSync(agentBin);
  promptAgent(agentBin);

  const host = hostOf(ember);
  const { call, shows } = host;
  const probe = await startProbedHost(ember, host);
  const access = await windowAccess(host);
  const map = await call("map new", { name: "shop", path: [project], noAgent: true });
  // This window stays, as a user's does, so what it gathers for each session that passes would show.
  const lasting = await access.control();
  await Promise.all(PLAIN_TOPICS.map((topic) => lasting.watch({ topic })));

  async function useShell(dir: string, round: number) {
    const session = await host.shell({ dir });
    const viewer = await access.view(session);
    await soon(viewer.text).toContain("$");
    viewer.type("seq 5000; echo counted-$((6 * 7))\r");
    await soon(viewer.text).toContain("counted-42");
    await call("split", { direction: "right", session });
    await call("panel draw", { session, content: `# Round ${round}\n\n${"Some words. ".repeat(2000)}` });
    await call("panel ask", { session, question: "Go on?", options: ["Yes", "No"] });
    expect((await call("search", { text: "counted-42" })).total).toBeGreaterThan(0);
    return { session, viewer };
  }

  async function useAgent(dir: string) {
    const { id: session } = await call("new", { dir, command: [join(agentBin, "claude")] });
    const receipt = await call("send", { session, brief: "Hello", wait: true, timeout: 60 });
    expect(receipt.status).toBe("finished");
    return session;
  }

  async function useChat(dir: string) {
    const { id: session } = await call("chat new", { dir, agent: "claude" });
    const receipt = await call("send", { session, brief: "Say hello", wait: true, timeout: 60 });
    expect(receipt.reply).toBe("Hello there.");
    return session;
  }

  async function useWorkspace(project: string, window) {
    const { id: workspace, path } = await call("workspace new", { name: "task", project });
    await host.shell({ dir: path });
    await window.watch({ topic: "review", workspace });
    writeFiles(path, { "notes.txt": "Not committed.\n" });
    await call("checkpoint create", { workspace });
    await call("workspace archive", { workspace });
    await call("workspace remove", { workspace });
  }

  /** Each round has a repository of its own, so that whatever is kept by folder would pile up. */
  async function round(number: number): Promise<void> {
    const folder = makeRepository(join(ember.userHome, `work-${number}`), SOURCES);
    const window = await access.control();
    await window.watch({ topic: "window", window: `window-${number}` });
    await Promise.all(PLAIN_TOPICS.map((topic) => window.watch({ topic })));
    await window.watch({ topic: "map", map: map.id });
    await window.watch({ topic: "loop", folder });

    const { session: shell, viewer } = await useShell(folder, number);
    const agent = await useAgent(folder);
    const chat = await useChat(folder);
    const { id: spare } = await window.run("new");
    await shows(spare, "$");
    await window.watch({ topic: "chat", session: chat });
    await window.watch({ topic: "review", session: shell });
    writeFiles(folder, { "src/cart/total.js": `// Round ${number}\n` });
    await useWorkspace(folder, window);
    await window.run("todo add", { text: [`Round ${number}`] });

    // Every other round, the window goes first and without a word.
    const dropWindow = () => [window, viewer].map(({ socket }) => socket.terminate());
    if (number % 2 === 0) {
      dropWindow();
    }
    await Promise.all([shell, agent, chat, spare].map((session) => call("close", { session })));
    dropWindow();
    await call("project forget", { project: folder });
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    expect(await call("list")).toEqual([]);
  }

  return { host, probe, round, measure: probe.measure };
}
