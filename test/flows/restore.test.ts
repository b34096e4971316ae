import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import { describe, expect, it } from "vitest";
import { Attachments } from "../../services/Attachments.ts";
import { Panes } from "../../services/Panes.ts";
import { Store } from "../../services/Store.ts";
import { PaneId } from "../../src/domain/session/session.ts";
import { type Harness, type HarnessOptions, startHarness } from "../harness.ts";
import { openFakeWindow } from "../support/fakeWindow.ts";

/** Shows which conversation was asked for, whatever words each agent really needs. */
const withAgent: HarnessOptions = {
  files: { "bin/claude": "#!/bin/sh\n" },
  layers: {
    Attachments: Layer.succeed(Attachments, {
      toShell: Effect.succeed,
      toAgent: (_agent, launch, conversation) =>
        Effect.succeed({ ...launch, args: conversation ? ["resume", conversation] : launch.args }),
    }),
  },
};

const historyOf = (harness: Harness, id: string) => join(harness.home.paths.history, id);
const read = async (harness: Harness, session: string) => (await harness.run("read", { session })).text;

async function startAgent(harness: Harness) {
  const session = await harness.session({ agent: "claude", command: ["fix the bug"] });
  const pane = await harness.use(Effect.map(Panes, ({ find }) => find(PaneId.make(session.id))));
  pane?.setConversation({ agent: "claude", id: "talk-1" });
  return session;
}

describe("after a restart", () => {
  it("cards come back with their id, name, order and folder, over their old output", async () => {
    const first = await startHarness({ files: { "shop/README": "" } });
    const api = await first.session({ name: "api" });
    const web = await first.session({ name: "web" });
    await first.run("move", { session: "web", position: 1 });
    const shop = join(first.home.userHome, "shop");
    api.program.inspection = { foreground: null, cwd: shop };
    api.program.print("old output");
    await expect.poll(async () => (await first.card(api.id))?.cwd).toBe(shop);

    const second = await first.restart({ realClock: true });
    expect(await second.run("list")).toMatchObject([
      { id: web.id, name: "web" },
      { id: api.id, name: "api", cwd: shop },
    ]);
    expect(await read(second, "api")).toMatch(/^old output\n.*earlier session/);
    await expect
      .poll(() => second.programs.map(({ launch }) => launch.cwd))
      .toEqual([first.home.userHome, shop]);
  });

  it("a command is not run again: its card gets a shell", async () => {
    const first = await startHarness();
    await first.session({ command: ["rm", "-r", "build"] });
    const second = await first.restart();
    await expect.poll(() => second.programs[0]?.launch.file).toMatch(/bash$/);
  });

  it("a folder that has gone is reported, and the shell starts at home", async () => {
    const first = await startHarness();
    const folder = join(first.home.userHome, "gone");
    mkdirSync(folder);
    const { id } = await first.session({ dir: folder });
    rmSync(folder, { recursive: true });

    const second = await first.restart();
    await expect.poll(() => second.programs[0]?.launch.cwd).toBe(first.home.userHome);
    expect(await read(second, id)).toContain(folder);
  });

  it("an agent sleeps until its card is opened, resumes its conversation, and leaves a shell", async () => {
    const first = await startHarness(withAgent);
    const { id } = await startAgent(first);

    // A second restart while it sleeps must not lose the conversation.
    const second = await (await first.restart()).restart();
    expect(await second.run("list")).toMatchObject([{ agent: "claude", reason: "Resumes when you open it" }]);
    expect(second.programs).toEqual([]);

    await (await openFakeWindow(second)).show(id);
    const resumed = () => second.programs.find(({ launch }) => launch.file.endsWith("claude"));
    await expect.poll(() => resumed()?.launch.args).toEqual(["resume", "talk-1"]);

    resumed()?.exit(0);
    await expect.poll(() => second.card(id)).toMatchObject({ agent: null, status: { state: "idle" } });
  });

  it("an agent that the system ended just before the host is still resumed, and one that was quit is not", async () => {
    const first = await startHarness(withAgent);
    const ended = await startAgent(first);
    const quit = await startAgent(first);
    await first.run("type", { session: quit.id, text: "/exit\r" });
    ended.program.exit(0, 15);
    quit.program.exit(0);
    await first.untilState(ended.id, "exited");
    await first.untilState(quit.id, "exited");

    const second = await first.restart();
    expect(await second.run("list")).toMatchObject([{ agent: "claude" }, { agent: null }]);
  });

  it("nothing comes back when restoring is off, but `reopen` still has the card", async () => {
    const first = await startHarness({ config: { session: { restore: false } } });
    const { id } = await first.session({ name: "api" });
    const second = await first.restart();
    expect(await second.cards()).toEqual([]);
    expect(await second.run("reopen")).toEqual({ id });
  });

  it("what changed while the disk refused writes is stored once it takes them again", async () => {
    const first = await startHarness();
    await first.session({ name: "old" });
    await first.session({ name: "closed" });
    await first.run("close", { session: "old" });
    const setReadOnly = (value: number) =>
      first.use(Store.use((store) => store.select(Schema.Unknown, [`PRAGMA query_only = ${value}`])));

    await setReadOnly(1);
    await first.run("reopen");
    await expect(first.run("reopen")).rejects.toThrow(/No closed session/);
    await first.session({ name: "new" });
    await first.run("rename", { session: "old", name: "renamed" });
    await first.run("close", { session: "closed" });
    await setReadOnly(0);

    const second = await first.restart();
    expect(await second.run("list")).toMatchObject([{ name: "renamed" }, { name: "new" }]);
  });

  it("the port is the same", async () => {
    const first = await startHarness();
    expect((await first.restart()).url).toBe(first.url);
  });

  it("the caller's environment has not been stored", async () => {
    const harness = await startHarness();
    await harness.run("new", {}, { environment: { ...harness.home.environment, API_KEY: "hunter2" } });
    expect(harness.programs[0]?.launch.environment.API_KEY).toBe("hunter2");
    await harness.stop();
    expect(readFileSync(harness.home.paths.database, "latin1")).not.toContain("hunter2");
  });

  it("a database from a newer version is refused, untouched", async () => {
    const first = await startHarness();
    await first.stop();
    const database = new DatabaseSync(first.home.paths.database);
    database.exec("PRAGMA user_version = 999");
    database.close();

    const before = readFileSync(first.home.paths.database);
    await expect(first.restart()).rejects.toThrow("written by a newer Ember");
    expect(readFileSync(first.home.paths.database).equals(before)).toBe(true);
  });
});

describe("reopen", () => {
  it("brings back closed sessions, the last first, in their place and with their output", async () => {
    const harness = await startHarness();
    for (const name of ["a", "b", "c"]) {
      (await harness.session({ name })).program.print(`output of ${name}`);
    }
    await harness.run("close", { session: "c" });
    await harness.run("close", { session: "a" });

    await harness.run("reopen");
    await harness.run("reopen");
    expect((await harness.cards()).map(({ name }) => name)).toEqual(["a", "b", "c"]);
    expect(await read(harness, "a")).toMatch(/^output of a\n.*earlier session/);
    await expect(harness.run("reopen")).rejects.toThrow("No closed session");
  });

  it("resumes an agent", async () => {
    const harness = await startHarness(withAgent);
    await harness.run("close", { session: (await startAgent(harness)).id });
    await harness.run("reopen");
    expect(harness.programs[1]?.launch.args).toEqual(["resume", "talk-1"]);
  });
});

describe("a session's history", () => {
  it("is deleted ten minutes after it is closed, unless it has been reopened", async () => {
    const harness = await startHarness();
    const [closed, reopened] = [await harness.session(), await harness.session()];
    await harness.run("close", { session: closed.id });
    await harness.run("close", { session: reopened.id });
    await harness.run("reopen");
    expect(existsSync(historyOf(harness, closed.id))).toBe(true);

    await harness.advance("10 minutes");
    await expect.poll(() => existsSync(historyOf(harness, closed.id))).toBe(false);
    expect(existsSync(historyOf(harness, reopened.id))).toBe(true);
  });

  it("gets its ten minutes afresh when it is closed a second time", async () => {
    const harness = await startHarness();
    const [twice, once] = [await harness.session(), await harness.session()];
    await harness.run("close", { session: once.id });
    await harness.run("close", { session: twice.id });
    await harness.advance("6 minutes");
    await harness.run("reopen");
    await harness.run("close", { session: twice.id });

    await harness.advance("6 minutes");
    await expect.poll(() => existsSync(historyOf(harness, once.id))).toBe(false);
    expect(existsSync(historyOf(harness, twice.id))).toBe(true);
    await harness.advance("4 minutes");
    await expect.poll(() => existsSync(historyOf(harness, twice.id))).toBe(false);
  });

  it("is kept when the host stops, unless the session was closed", async () => {
    const harness = await startHarness();
    const [closed, open] = [await harness.session(), await harness.session()];
    await harness.run("close", { session: closed.id });
    await harness.stop();
    expect([closed, open].map(({ id }) => existsSync(historyOf(harness, id)))).toEqual([false, true]);
  });
});
