import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { expect, test } from "vitest";
import { Store } from "../../services/Store.ts";
import { limits } from "../../src/domain/limits.ts";
import { encodeText } from "../../src/domain/text/encoding.ts";
import { type Harness, startHarness } from "../harness.ts";
import { writeFiles } from "../support/folderWith.ts";
import { hostWithAgent, soon } from "../support/promptAgent.ts";

async function panelOf(host: Harness, session: string) {
  const having = Stream.filter(host.target.watch({ topic: "panels" }), ({ panels }) =>
    panels.some((panel) => panel.session === session),
  );
  const { value } = await host.use(Stream.runHead(having));
  return value.panels.find((panel) => panel.session === session);
}

async function served(host: Harness, session: string) {
  return (await fetch(`${(await panelOf(host, session)).url}/document`)).text();
}

const titles = async (host: Harness, session: string) =>
  (await host.run("panel list", { session })).map(({ title }) => title);

function storedContents(host: Harness) {
  const row = Schema.Struct({ document: Schema.String });
  return host.use(
    Effect.flatMap(Store, (store) => store.select(row, ["SELECT document FROM panel_contents"])),
  );
}

test("history is updated in place, walked, bounded, restored, and deleted with its session", async () => {
  let host = await startHarness();
  const { id: session } = await host.session();
  const draw = (content: string, more = {}) => host.run("panel draw", { session, content, ...more });

  const first = await draw("# Plan\nfirst");
  await draw("# Results");
  const oldUrl = (await panelOf(host, session)).url;
  expect(await draw("# Results\nsecond", { replace: true })).toMatchObject({
    replaced: true,
    visible: false,
  });
  expect((await fetch(oldUrl)).status).toBe(404);
  expect(await draw("# Plan\nrevised", { replace: true })).toMatchObject({ id: first.id });
  expect(await host.run("panel back", { session })).toMatchObject({ current: first.id });

  host = await host.restart();
  expect(await titles(host, session)).toEqual(["Plan", "Results"]);
  expect(await served(host, session)).toContain("revised");

  await host.run("panel ask", { session, question: "Kept?" });
  for (let count = 1; count <= limits.panelDocuments; count++) {
    await draw(`# ${count}`);
  }
  expect((await titles(host, session)).slice(0, 2)).toEqual(["Kept?", "2"]);
  expect(await storedContents(host)).toHaveLength(limits.panelDocuments);

  const { url } = await panelOf(host, session);
  await host.run("close", { session });
  expect((await fetch(url)).status).toBe(404);
  await host.run("reopen");
  expect(await served(host, session)).toContain("# 50");

  await host.run("close", { session });
  for (let count = 0; count < limits.closedSessions; count++) {
    await host.run("close", { session: (await host.session()).id });
  }
  expect(await storedContents(host)).toEqual([]);
});

test("documents are served under their own policy, and agents reach only their own panel", async () => {
  const host = await startHarness();
  const [{ id: own }, { id: other }] = [await host.session(), await host.session()];
  const asAgent = { rights: "agent", session: own } as const;
  const { id } = await host.run(
    "panel draw",
    { content: "</script><script>1</script>", format: "code" },
    asAgent,
  );

  const { url } = await panelOf(host, own);
  expect(url).toMatch(/\/documents\/[\da-f]{64}$/);
  const wrapperPolicy = (await fetch(url)).headers.get("content-security-policy");
  expect(wrapperPolicy).toMatch(
    new RegExp(`^sandbox allow-scripts allow-forms;.*frame-src ${url}/document$`),
  );
  expect(await served(host, own)).not.toContain("<script>1");
  expect((await fetch(`${url}/document`)).headers.get("connection-allowlist")).toBe("(response-origin)");
  const asGuest = { headers: { origin: "null" } };
  expect((await fetch(url, asGuest)).headers.has("access-control-allow-origin")).toBe(false);
  expect((await fetch(`${host.url}/api/check`, asGuest)).status).toBe(403);
  expect((await fetch(`${host.url}/documents/${id}`)).status).toBe(404);

  for (const [command, input] of [
    ["panel draw", { content: "x", session: other }],
    ["panel clear", { session: other }],
    ["panel allow", { document: id }],
    ["panel send", { document: id, how: "send", text: "x" }],
  ] as const) {
    await expect(host.run(command, input, asAgent)).rejects.toMatchObject({ kind: "refused" });
  }

  await host.run("panel open", { url: "localhost:5173" }, asAgent);
  await host.run("panel open", { url: "example.test/?secret" }, asAgent);
  expect((await host.run("panel list", {}, asAgent)).slice(1)).toMatchObject([
    { address: "http://localhost:5173/", mayUseNetwork: true },
    { address: "https://example.test/?secret", mayUseNetwork: false },
  ]);
  await expect(host.run("panel open", { url: "file:///etc/hosts" }, asAgent)).rejects.toThrow(/not an http/);

  await host.run("panel allow", { document: id });
  await host.run("panel draw", { content: "other", replace: true }, asAgent);
  expect((await host.run("panel list", {}, asAgent))[0]).toMatchObject({ id, mayUseNetwork: false });
});

test("bad input is refused with its cause, and a Mermaid error goes back to the caller", async () => {
  const host = await startHarness();
  const { id: session } = await host.session();
  const push = (file: string, content: string | Uint8Array) => {
    writeFileSync(join(host.home.userHome, file), content);
    return host.run("panel push", { session, file });
  };

  const huge = "x".repeat(limits.panelDocumentBytes + 1);
  await expect(host.run("panel draw", { session, content: huge })).rejects.toThrow(/limit of 5 MB/);
  await expect(push("huge.md", huge)).rejects.toThrow(/limit of 5 MB/);
  await expect(push("empty.md", "\n")).rejects.toThrow(/is empty/);
  await expect(push("logo.png", Uint8Array.of(137, 80, 0, 0))).rejects.toThrow(/is not text/);
  await expect(host.run("panel push", { session, file: "absent.md" })).rejects.toThrow(/There is no file/);
  expect(await titles(host, session)).toEqual([]);

  const broken = await push("FLOW.MMD", encodeText("flowchart LR\r\n  A --> B[x(y)]\r\n", "utf-16le"));
  expect(broken).toMatchObject({ format: "mermaid", errors: [expect.stringMatching(/line 2, column 12/)] });
  expect(await served(host, session)).toContain("flowchart LR\\n  A");
});

test("a question holds the card in question across a restart, and stays if there is no one to tell", async () => {
  let host = await startHarness();
  const { id: session } = await host.session();
  const { id } = await host.run("panel ask", {
    session,
    question: "Which?",
    options: ["A", " B\n", "A", ""],
  });

  host = await host.restart();
  expect((await host.card(session)).status).toMatchObject({
    state: "question",
    reason: "Which?",
    source: "panel",
  });
  expect(await host.run("wait", { session, state: ["question"] })).toMatchObject({ state: "question" });
  await expect(host.run("answer", { question: id, option: "B" })).rejects.toThrow(/No agent is running/);
  await expect(
    host.run("answer", { question: id, option: "B" }, { rights: "agent", session }),
  ).rejects.toThrow(/your own question/);
  expect(await host.run("inbox")).toMatchObject([{ id, session, text: "Which?", options: ["A", "B"] }]);

  await host.run("panel dismiss", { question: id });
  expect((await host.card(session)).status.state).not.toBe("question");
  await host.run("panel ask", { session, question: "Again?" });
  await host.run("panel clear", { session });
  expect(await host.run("inbox")).toEqual([]);
});

test("an answer is delivered once, and nothing from the panel lands in a picker", async () => {
  const { host, agent, id: session, send, question, shows } = await hostWithAgent({ turnMilliseconds: 50 });
  const { id } = await host.run("panel ask", { session, question: "Which?", options: ["A", "B"] });
  await send("run deploy");
  const permission = await question("deploy");

  const answers = await Promise.allSettled([
    host.run("answer", { question: id, option: "2" }),
    host.run("panel answer", { question: id, answer: "B" }),
  ]);
  expect(answers.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await host.run("panel send", { document: id, how: "send", text: "1" })).toEqual({
    outcome: "queued",
  });
  await expect(host.run("panel send", { document: id, how: "type", text: "1" })).rejects.toThrow(/not free/);

  await host.run("answer", { question: permission.id, option: "1" });
  const { id: brief } = await host.run("visualize", { session });
  await host.run("brief wait", { brief, timeout: 60 });
  expect(agent.noted("prompt").slice(1)).toEqual([
    'My answer to your question on the panel, "Which?": B',
    "1",
    expect.stringContaining("show_panel"),
  ]);
  expect(agent.noted("strayKey")).toEqual([]);

  const type = () => host.run("panel send", { document: id, how: "type", text: "half\ra thought" });
  await soon(() => type().catch(() => null)).toEqual({ outcome: "typed" });
  await shows("half a thought");
  expect(agent.noted("prompt")).toHaveLength(4);
});

test("an answer that comes after a restart wakes the agent that asked", async () => {
  const { host, agent, id: session, pane } = await hostWithAgent({ turnMilliseconds: 50 });
  writeFiles(host.home.userHome, { ".claude/projects/shop/earlier.jsonl": "{}\n" });
  pane.setConversation({ agent: "claude", id: "earlier" });
  const { id } = await host.run("panel ask", { session, question: "Name?" });

  const next = await host.restart();
  await next.run("answer", { question: id, option: "Sencha" });
  await soon(() => agent.noted("prompt")).toEqual([
    'My answer to your question on the panel, "Name?": Sencha',
  ]);
  expect(await next.run("inbox")).toEqual([]);
});
