/**
 * How long Ember waits for something that never ends. The host runs in this process, and a row sets off the timer
 * that was set for the limit. It gives the outcome, and what that must say.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as Clock from "effect/Clock";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { onTestFinished, vi } from "vitest";
import { runHere } from "../../../layers/Processes/deputy.ts";
import { makeForHost } from "../../../layers/Processes/ProcessesLive.ts";
import { Git } from "../../../services/Git.ts";
import { Processes } from "../../../services/Processes.ts";
import { fakeAgentRunner } from "../../fakes/agentRunner.ts";
import { type Harness, startHarness } from "../../harness.ts";
import { writeFiles } from "../../support/folderWith.ts";
import { mapHarness } from "../../support/maps.ts";
import { git, makeRepository } from "../../support/repository.ts";
import { reviewHarness } from "../../support/reviewHarness.ts";
import { hostWithRepository } from "../../support/workspaces.ts";
import { soon, until } from "../support/host.ts";
import { lowered } from "./rows.ts";

type Row = (milliseconds: number) => Promise<[said: string, expected: RegExp]>;

const HANGS = "#!/bin/sh\ntouch ~/began\nexec sleep 600\n";

/** With no deputy, a program's timer is in this process. */
const layers = { Processes: Layer.effect(Processes, makeForHost(runHere)) };

const hasHung = (host: Harness) => existsSync(join(host.home.userHome, "began"));

/** The clock moves only once the wait has begun and has set its timer, so no other step runs out of time. */
async function after(milliseconds: number, host: Harness, call: () => Promise<unknown>, hasBegun = hasHung) {
  const sleep = vi.spyOn(await host.use(Clock.clockWith(Effect.succeed)), "sleep");
  const outcome = call().then(JSON.stringify, ({ message }) => message);
  await soon(() => hasBegun(host)).toBe(true);
  await soon(() => sleep.mock.calls.map(([duration]) => Duration.toMillis(duration))).toContain(milliseconds);
  await host.advance(milliseconds);
  // Tidying up has short timers of its own.
  await soon(() => Promise.race([outcome, host.advance("100 millis")])).toBeDefined();
  return outcome;
}

/** The same for a program's time limit, which is kept by Node's own timers and not by the host's clock. */
async function afterProgram(milliseconds: number, host: Harness, call: () => Promise<unknown>) {
  const [set, clear] = [vi.spyOn(globalThis, "setTimeout"), vi.spyOn(globalThis, "clearTimeout")];
  onTestFinished(() => void vi.restoreAllMocks());
  const isCleared = (index: number) => clear.mock.calls.flat().includes(set.mock.results[index].value);
  const running = () =>
    set.mock.calls.filter(([, delay], index) => delay === milliseconds && !isCleared(index));

  const outcome = call().then(JSON.stringify, ({ message }) => message);
  await soon(() => hasHung(host) && running().length > 0).toBe(true);
  for (const [goOff] of running()) {
    goOff();
  }
  return outcome;
}

async function hostWithSlowGit() {
  const host = await startHarness({ layers, files: { "bin/git": HANGS } });
  const root = makeRepository(join(host.home.userHome, "shop"));
  const call = (mode?: string) =>
    host.use(Git.use(({ run }) => run({ root, main: root }, ["status"], { mode })));
  return { host, call };
}

/** A workspace whose trusted script of that kind runs on a fake terminal, where nothing ever ends. */
async function workspaceWith(script: string) {
  const made = await hostWithRepository(
    { ".ember/settings.toml": `[scripts]\n${script} = "endless-script"\n` },
    { files: { "bin/claude": "#!/bin/sh\n" } },
  );
  await made.run("new", { name: "a" });
  const { fingerprint } = await made.run("settings", { workspace: "a" });
  await made.run("trust", { workspace: "a", fingerprint });
  return made;
}

const repositories: Record<string, Row> = {
  async gitSeconds(limit) {
    const { host, call } = await hostWithSlowGit();
    return [await afterProgram(limit, host, () => call()), /15 s/];
  },
  async gitWriteSeconds(limit) {
    const { host, call } = await hostWithSlowGit();
    return [await afterProgram(limit, host, () => call("user")), /300 s/];
  },
  async fetchSeconds(limit) {
    const { host, run, repository } = await hostWithRepository({}, { layers, files: { "bin/ssh": HANGS } });
    git(repository, "remote", "set-url", "origin", "git@host.invalid:acme/shop.git");
    return [await afterProgram(limit, host, () => run("new", { name: "a" })), /"notices":\[.*30 s/];
  },
  async commitSeconds(limit) {
    const { host, run, write } = await reviewHarness({}, { layers });
    write({ "cart.js": "changed\n", ".git/hooks/pre-commit": HANGS });
    return [await afterProgram(limit, host, () => run("review commit", { message: "Change" })), /120 s/];
  },
  async githubSeconds(limit) {
    const { host, run } = await reviewHarness({}, { layers });
    writeFiles(host.home.userHome, { "bin/gh": HANGS });
    return [await afterProgram(limit, host, () => run("review checks")), /60 s/];
  },
  async archiveScriptMinutes(limit) {
    const { host, run } = await workspaceWith("archive");
    const archive = () => run("archive", { workspace: "a" });
    return [await after(limit, host, archive, () => host.programs.length > 0), /the workspace stays/];
  },
};

const programs: Record<string, Row> = {
  async transcriberSeconds(limit) {
    const host = await startHarness({
      layers,
      config: { voice: { command: "hear" } },
      files: { "bin/hear": HANGS, a: "" },
    });
    return [
      await afterProgram(limit, host, () => host.run("transcribe", { file: "a" })),
      /did not finish.*300 s/,
    ];
  },
  async chatStartSeconds(limit) {
    const claude = `#!/bin/sh\ncase "$*" in *stream-json*) touch ~/began; exec sleep 600;; esac\n`;
    const host = await startHarness({ files: { "bin/claude": claude } });
    async function talk() {
      const { id: session } = await host.run("chat new", { agent: "claude" });
      await host.run("chat send", { session, text: "Go" });
      await until(async () => (await host.card(session)).status.state === "error");
      return (await host.card(session)).status.reason;
    }
    return [await after(limit, host, talk), /within 60 seconds/];
  },
  async orchestratorTurnMinutes() {
    // Two hours of the host's own timers take seconds to play.
    const limit = lowered("orchestratorTurnMinutes") * 60_000;
    const runner = fakeAgentRunner(() => ({ wait: Effect.never }));
    const host = await startHarness({
      files: { "bin/claude": "#!/bin/sh\n" },
      layers: { AgentRunner: runner.layer },
    });
    const say = () => host.run("orch", { text: ["Go"], agent: "claude" });
    return [await after(limit, host, say, () => runner.running.size > 0), /2 min|120 s/];
  },
};

const maps: Record<string, Row> = {
  async mapProbeSeconds(limit) {
    const { host, create } = await mapHarness({ layers, files: { "bin/heroku": HANGS } });
    return [await afterProgram(limit, host, () => create({ source: ["heroku:shop"] })), /"error":"[^"]*20 s/];
  },
  async mapRunMinutes() {
    const limit = lowered("mapRunMinutes") * 60_000;
    const { host, create, turns, runner } = await mapHarness();
    turns.push({ wait: Effect.never });
    return [await after(limit, host, create, () => runner.running.size > 0), /2 min|120 s/];
  },
  async mapExportSeconds() {
    // No thread starts this quickly.
    lowered("mapExportSeconds", 0.001);
    const { host, create } = await mapHarness({ realClock: true });
    await create({ noAgent: true });
    const said = await host
      .run("map export", { name: "harbour" })
      .then(JSON.stringify, ({ message }) => message);
    return [said, /took over 0.001 seconds/];
  },
};

export const waitsInHost = { ...repositories, ...programs, ...maps };
