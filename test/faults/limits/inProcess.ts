/**
 * Limits that take minutes or a model to reach. The real host runs in this process, on fake terminals and agent
 * runs, and a row may lower its limit first. A row gives what the host said.
 */
import { once } from "node:events";
import { request } from "node:http";
import * as Effect from "effect/Effect";
import { pairingCodeIn } from "../../../src/domain/device/address.ts";
import { routes } from "../../../src/domain/host/routes.ts";
import { limits } from "../../../src/domain/limits.ts";
import { fakeAgentRunner } from "../../fakes/agentRunner.ts";
import { startHarness } from "../../harness.ts";
import { writeFiles } from "../../support/folderWith.ts";
import { mapHarness, proposal } from "../../support/maps.ts";
import { hostWithAgent } from "../../support/promptAgent.ts";
import { reviewHarness } from "../../support/reviewHarness.ts";
import { hostWithRepository } from "../../support/workspaces.ts";
import { soon } from "../support/host.ts";
import { lowered, openChat, several } from "./rows.ts";

type Row = () => Promise<string>;

const MEGABYTE = 2 ** 20;
const PNG = Buffer.from("89504e470d0a1a0a", "hex");
const SURROUNDINGS = { heading: "", parent: "", above: "", below: "", occurrence: 0, occurrences: 1 };
const ITEM = { isItem: true, text: "a", ...SURROUNDINGS };

const refusalOf = (call: Promise<unknown>) =>
  call.then(
    () => "It was not refused.",
    ({ message }) => message,
  );

/** Does the work as often as is allowed, and gives the refusal of the next time. */
async function onceTooOften(allowed: number, work: (index: number) => Promise<unknown>): Promise<string> {
  for (let index = 0; index < allowed; index++) {
    await work(index);
  }
  return refusalOf(work(allowed));
}

/** A host whose agent starts, and then does what `script` says. */
const hostWithProgram = (script: string) =>
  startHarness({ realClock: true, files: { "bin/claude": `#!/bin/sh\n${script}\n` } });

async function hostWithEndlessRuns() {
  const { layer, requests } = fakeAgentRunner(() => ({ wait: Effect.never }));
  const host = await startHarness({ files: { "bin/claude": "#!/bin/sh\n" }, layers: { AgentRunner: layer } });
  return { ...host, requests };
}

/** What an agent is told of edits that would take a map past a limit. */
async function answerToEdits(edits: object[]): Promise<string> {
  const { runner, turns, create } = await mapHarness();
  turns.push(proposal(edits));
  await create();
  return /^.*(limit is|levels deep).*$/m.exec(runner.requests[1].prompt)?.[0] ?? runner.requests[1].prompt;
}

const added = (subject: string, index: number, set: object) => ({
  subject,
  action: "add",
  id: `n${index}`,
  set,
});

const sessions: Record<string, Row> = {
  async panes() {
    const host = await startHarness();
    return onceTooOften(limits.panes, () => host.run("new"));
  },
  async openBriefBytes() {
    const { send } = await hostWithAgent({ asksTrust: true });
    return onceTooOften(lowered("openBriefBytes", 2 * MEGABYTE) / MEGABYTE, () => send("x".repeat(MEGABYTE)));
  },
  async machines() {
    const host = await startHarness({ files: { "bin/ssh": "#!/bin/sh\nexit 255\n" } });
    const add = (index: number) =>
      host.run("remote add", { name: `box${index}`, target: `box${index}.invalid` });
    return onceTooOften(lowered("machines"), add);
  },
  async devices() {
    const host = await startHarness({
      config: { labs: { phone: true, phoneAddress: "https://phone.test" } },
    });
    return onceTooOften(limits.devices, async () => {
      const authorization = `Bearer ${pairingCodeIn((await host.run("device pair")).url)}`;
      const headers = { host: "phone.test", origin: "https://phone.test", authorization };
      await once(
        request(`${host.url}${routes.pair}`, { method: "POST", agent: false, headers }).end(),
        "response",
      );
    });
  },
  async todoEdits() {
    const host = await startHarness();
    const edits = several(limits.todoEdits + 1, () => ({ kind: "tick", item: ITEM, done: true }));
    return refusalOf(host.run("todo edit", { edits }));
  },
};

const runs: Record<string, Row> = {
  async queuedRuns() {
    const host = await hostWithEndlessRuns();
    const ask = () => refusalOf(host.run("ask", { agent: "claude", prompt: ["Why?"] }));
    return Promise.race(Array.from({ length: limits.runs + limits.queuedRuns + 1 }, ask));
  },
  async queuedTurns() {
    const host = await hostWithEndlessRuns();
    const say = () => host.run("orch", { text: ["Go"], agent: "claude", detach: true });
    await say();
    await soon(() => host.requests).toHaveLength(1);
    return onceTooOften(limits.queuedTurns, say);
  },
  async runOutputBytes() {
    const host = await hostWithProgram("exec cat /dev/zero");
    return refusalOf(host.run("ask", { agent: "claude", prompt: ["Why?"] }));
  },
};

const chats: Record<string, Row> = {
  async chats() {
    const host = await hostWithProgram("exit 1");
    return onceTooOften(lowered("chats"), () => host.run("chat new", { agent: "claude" }));
  },
  async chatLineBytes() {
    // The real limit is a thousand pipefuls, and on a busy machine each waits for its turn on the processor.
    lowered("chatLineBytes", MEGABYTE);
    const host = await hostWithProgram('case "$*" in *stream-json*) exec cat /dev/zero;; esac');
    const { id: session } = await host.run("chat new", { agent: "claude" });
    await host.run("chat send", { session, text: "Go" });
    await soon(async () => (await host.card(session)).status.state).toBe("error");
    return (await host.card(session)).status.reason;
  },
  async chatQueue() {
    const { rig, chat } = await openChat("claude");
    rig.model.on("Write", { shell: "touch a" });
    await chat.send("Write");
    await chat.asked();
    return onceTooOften(limits.chatQueue, () => chat.send("More"));
  },
  async chatImageBytes() {
    const { chat } = await openChat("claude");
    const data = Buffer.concat([PNG], limits.chatImageBytes + 1).toString("base64");
    return refusalOf(chat.run("chat attach", { data }));
  },
  async chatImages() {
    const { chat } = await openChat("claude");
    const images = [];
    for (let index = 0; index <= limits.chatImages; index++) {
      const { id } = await chat.run("chat attach", {
        data: Buffer.concat([PNG], 20 + index).toString("base64"),
      });
      images.push(id);
    }
    return refusalOf(chat.send("Look", { images }));
  },
};

const maps: Record<string, Row> = {
  async maps() {
    const { create } = await mapHarness();
    return onceTooOften(lowered("maps", 1), (index) => create({ name: `map ${index}`, noAgent: true }));
  },
  async mapFiles() {
    const { create } = await mapHarness();
    lowered("mapFiles");
    return refusalOf(create({ noAgent: true }));
  },
  async mapManifestBytes() {
    const { create, repository } = await mapHarness();
    writeFiles(repository, { "large/package.json": " ".repeat(limits.mapManifestBytes + 1) });
    const said = JSON.stringify(await create({ noAgent: true }));
    return /[^"]*large\/package\.json[^"]*/.exec(said)?.[0] ?? "Nothing was said of it.";
  },
  mapParts: () =>
    answerToEdits(several(limits.mapParts, (index) => added("part", index, { name: "a", kind: "service" }))),
  mapConnections: () =>
    answerToEdits(
      several(limits.mapConnections, (index) =>
        added("connection", index, { from: "api", to: "postgres", label: `l${index}` }),
      ),
    ),
  mapFlows() {
    const steps = ["api", "postgres"].map((part) => ({ part, text: "Calls" }));
    return answerToEdits(several(limits.mapFlows + 1, (index) => added("flow", index, { name: "a", steps })));
  },
  mapDepth: () =>
    answerToEdits(
      several(limits.mapDepth + 1, (index) =>
        added("part", index, { name: "a", kind: "component", parent: index === 0 ? null : `n${index - 1}` }),
      ),
    ),
};

const repositories: Record<string, Row> = {
  async workspaces() {
    const { run } = await hostWithRepository();
    return onceTooOften(lowered("workspaces", 1), (index) => run("new", { name: `w${index}` }));
  },
  async reviewThreads() {
    const { run } = await reviewHarness();
    return onceTooOften(lowered("reviewThreads"), () =>
      run("review comment", { path: "cart.js", line: 1, text: "Why?" }),
    );
  },
  async threadComments() {
    const { run } = await reviewHarness();
    const { id } = await run("review comment", { path: "cart.js", line: 1, text: "Why?" });
    return onceTooOften(lowered("threadComments") - 1, () =>
      run("review reply", { thread: id, text: "So." }),
    );
  },
};

export const refusalsInProcess = { ...sessions, ...runs, ...chats, ...maps, ...repositories };
