import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loopProject, prd } from "../support/loopProject.ts";
import { git, makeRepository } from "../support/repository.ts";
import { type Host, hostOf, startedHost, until } from "./support/host.ts";
import { seeded } from "./support/seed.ts";
import { windowAccess } from "./support/window.ts";
import { fileWriters, mapWriter, sessionWriters, type Writer, workspaceWriter } from "./support/writers.ts";

const KILLS = Number(process.env.EMBER_FAULT_KILLS || 10);
const PATIENCE = { timeout: 240_000 + KILLS * 30_000 };
const HOST_HAS_GONE = /The host stopped before it answered|No host is running/;

/** What would be in the next host's way. A temporary `<name>.json.<number>` is not; see docs/faults.md. */
const LEFT_OVER = /\.lock$|\.ember-lock|\.new$|\.staging/;

const moments = (latest: number) => seeded(fc.integer({ min: 0, max: latest }), KILLS);

function leftOversIn(folder: string): string[] {
  return (readdirSync(folder, { recursive: true }) as string[]).filter((path) => LEFT_OVER.test(path));
}

async function runnerOf(host: Host) {
  return (await (await windowAccess(host)).control()).run;
}

/** Each time, all write without a pause. The moment counts from when each has been answered once. */
async function killWhileWriting(host: Host, writers: Record<string, Writer>, latest: number) {
  const all = Object.entries(writers);
  const each = (act: "write" | "check", run) =>
    Promise.all(
      all.map(([name, writer]) =>
        writer[act](run).catch((error) => {
          throw new Error(`The ${act} of the ${name} failed.`, { cause: error });
        }),
      ),
    );

  let run = await runnerOf(host);
  await each("write", run);
  for (const moment of moments(latest)) {
    const endings = all.map(async ([, writer]) => {
      while (true) {
        await writer.write(run);
      }
    });
    const ended = Promise.allSettled(endings);
    await sleep(moment);
    await host.kill();
    for (const { reason } of await ended) {
      expect(reason.message).toMatch(HOST_HAS_GONE);
    }

    await host.start();
    run = await runnerOf(host);
    await each("check", run);
    await each("write", run);
  }
  await each("check", run);
}

describe.skipIf(process.platform === "win32")(
  "a host that is killed",
  { concurrent: true, ...PATIENCE },
  () => {
    it("keeps the notes, todo items, settings, cards and panels that it acknowledged", async ({
      onTestFinished,
    }) => {
      const { ember, host } = await startedHost(onTestFinished);
      const writers = { ...(await fileWriters(await runnerOf(host))), ...sessionWriters(await host.shell()) };

      await killWhileWriting(host, writers, 400);

      await ember.text("host", "stop");
      expect(leftOversIn(ember.userHome)).toEqual([]);
      using database = new DatabaseSync(host.paths.database);
      expect(database.prepare("PRAGMA integrity_check").all()).toEqual([{ integrity_check: "ok" }]);
      expect(host.log()).toBe("");
    });

    it("keeps a map's versions and a workspace's uncommitted work", async ({ onTestFinished }) => {
      const { ember, host } = await startedHost(onTestFinished);
      const manifest = { "package.json": '{ "name": "shop", "workspaces": ["packages/*"] }' };
      const mapped = makeRepository(join(ember.userHome, "mapped"), manifest);
      const project = makeRepository(join(ember.userHome, "shop"));
      const writers = {
        map: await mapWriter(await runnerOf(host), mapped),
        workspace: workspaceWriter(project),
      };

      await killWhileWriting(host, writers, 1500);

      await ember.text("host", "stop");
      expect(leftOversIn(ember.userHome)).toEqual([]);
      git(project, "fsck", "--strict");
      expect(host.log()).toBe("");
    });

    it("takes a loop in one of its sessions with it, which resumes and does no slice twice", async ({
      onTestFinished,
    }) => {
      const criteria = Array.from({ length: 9 }, (_, index) => `Shelf ${index} is up`);
      const project = loopProject(onTestFinished, { prds: { "001-shop.md": prd("Shop", criteria) } });
      const { ember } = project;
      const host = hostOf(ember);
      const statuses = async () =>
        (await project.report("status")).prds[0].criteria.map(({ status }) => status);
      const countDone = async () => (await statuses()).filter((status) => status === "done").length;
      await host.start();

      for (const moment of moments(1200)) {
        const started = project.agent.starts().length;
        const line = "ember resume; ember afk; echo ended-$?";
        const { id } = await host.call("new", { dir: project.root, command: ["sh", "-c", line] });
        const hasEnded = async () => (await host.call("read", { session: id })).text.includes("ended-");
        await until(async () => project.agent.starts().length > started || (await hasEnded()));
        const doneBefore = await countDone();
        await sleep(moment);
        await host.kill();

        await host.start();
        expect(project.agent.living()).toEqual([]);
        expect(await countDone()).toBeGreaterThanOrEqual(doneBefore);
        await host.call("close", { session: id });
        if (doneBefore === criteria.length) {
          break;
        }
      }

      await project.run("resume");
      await project.run("afk");
      expect(await statuses()).toEqual(criteria.map(() => "done"));
      expect(new Set(project.subjects()).size).toBe(project.subjects().length);
      expect(project.git("ls-files", "001-*.txt").split("\n")).toHaveLength(criteria.length);
      expect(project.dirt()).toBe("");
      expect(leftOversIn(project.root)).toEqual([]);
    });
  },
);
