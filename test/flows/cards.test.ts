import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { describe, expect, it, onTestFinished } from "vitest";
import { Sessions } from "../../services/Sessions.ts";
import { withCardNews } from "../../src/domain/session/cardNews.ts";
import { startHarness } from "../harness.ts";
import { openFakeWindow, viewPane } from "../support/fakeWindow.ts";
import { writeFiles } from "../support/folderWith.ts";
import { lowerLimit } from "../support/lowerLimit.ts";

const report = (state: string) => `\x1b]7501;state=${state}\x07`;

describe("a card", () => {
  it("asks for attention at a bell, for 30 seconds", async () => {
    const harness = await startHarness();
    const { id, program } = await harness.session();
    program.print("\x07");
    await harness.untilState(id, "question");

    await harness.advance("29 seconds");
    expect((await harness.card(id))?.status.state).toBe("question");
    await harness.advance("2 seconds");
    await harness.untilState(id, "idle");
  });

  it("is working while a command holds the terminal, and follows the shell's folder", async () => {
    const harness = await startHarness();
    const { id, program } = await harness.session();
    program.inspection = { foreground: { pid: 2, argv: ["make", "test"] }, cwd: "/srv" };
    await harness.run("type", { session: id, text: "make test", enter: true });
    await expect.poll(() => harness.card(id)).toMatchObject({ cwd: "/srv", status: { state: "working" } });

    program.inspection = { foreground: null, cwd: "/srv" };
    program.print("$ ");
    await expect.poll(async () => (await harness.card(id))?.status.reason).not.toContain("make");
    await harness.advance("2 seconds");
    await harness.untilState(id, "idle");
  });

  it("stays done until a focused window has shown it", async () => {
    const harness = await startHarness();
    const { id, program } = await harness.session();
    const window = await openFakeWindow(harness);
    program.print(report("working") + report("done"));
    await harness.untilState(id, "done");

    await window.show(id, false);
    await harness.advance("1 minute");
    expect(await harness.card(id)).toMatchObject({ unread: true, status: { state: "done" } });

    await window.show(id, true);
    await expect.poll(async () => (await harness.card(id))?.unread).toBe(false);
    await harness.advance("2 seconds");
    await harness.untilState(id, "idle");
  });

  it("takes the program's title until it is named, and again once the name is blank", async () => {
    const harness = await startHarness();
    const { id, program } = await harness.session();
    expect((await harness.card(id))?.name).toBe("bash");
    program.print("\x1b]0;my title\x07");
    await expect.poll(async () => (await harness.card(id))?.name).toBe("my title");

    expect((await harness.run("rename", { session: id, name: " api\n\x1b" })).name).toBe("api");
    expect((await harness.run("rename", { session: "API", name: "  " })).name).toBe("my title");
    await expect(harness.run("rename", { session: id, name: "x".repeat(201) })).rejects.toThrow(/200/);
  });

  it("goes when its shell is left in a window, and stays when the program fails or a script ends it", async () => {
    const harness = await startHarness();
    const left = await harness.session();
    const failed = await harness.session();
    const scripted = await harness.session();

    viewPane(harness, failed.id).type("source broken.sh\r");
    failed.program.exit(3);
    await harness.run("type", { session: scripted.id, text: "exit\r" });
    scripted.program.exit(0);
    viewPane(harness, left.id).type("\x04");
    left.program.exit(0);

    await expect
      .poll(async () => (await harness.cards()).map(({ id, status }) => [id, status.reason]))
      .toEqual([
        [failed.id, "Exited with code 3"],
        [scripted.id, "Exited with code 0"],
      ]);
  });
});

it("a window is sent only the cards that have changed, and ends up with the host's", async () => {
  const harness = await startHarness();
  const [api, web] = [await harness.session({ name: "api" }), await harness.session({ name: "web" })];
  const sent = [];
  const topic = harness.target.watch({ topic: "sessions" });
  const watching = await harness.use(
    Effect.forkDetach(Stream.runForEach(topic, ({ news }) => Effect.sync(() => sent.push(news)))),
  );
  onTestFinished(() => watching.interruptUnsafe());
  const agree = async () => expect.poll(() => sent.reduce(withCardNews, [])).toEqual(await harness.cards());
  await agree();

  const before = sent.length;
  await harness.run("rename", { session: "web", name: "site" });
  await agree();
  expect(sent.slice(before)).toEqual([{ changed: [expect.objectContaining({ id: web.id, name: "site" })] }]);

  await harness.run("move", { session: "site", position: 1 });
  await agree();
  await harness.use(Sessions.use(({ nest }) => nest(web.id, api.id)));
  await agree();
  await harness.run("close", { session: "api" });
  await agree();
});

describe("a session is found", () => {
  it("by id, position or name, and never by a name that two share", async () => {
    const harness = await startHarness();
    const ids: string[] = [];
    for (const name of ["api", "web", "web"]) {
      ids.push((await harness.session({ name })).id);
    }
    await harness.run("move", { session: "api", position: 99 });

    expect((await harness.run("focus", { session: "3" })).id).toBe(ids[0]);
    expect((await harness.run("focus", {}, { session: ids[1] as never })).id).toBe(ids[1]);
    await expect(harness.run("focus", { session: "web" })).rejects.toThrow("Use a position: 1, 2.");
    await expect(harness.run("focus", { session: "4" })).rejects.toThrow('There is no session "4"');
    await expect(harness.run("focus")).rejects.toThrow("Name a session");
  });

  it("by a number only if that is not one's name and another's position", async () => {
    const harness = await startHarness();
    const ids: string[] = [];
    for (const name of ["api", "1", "3", "404"]) {
      ids.push((await harness.session({ name })).id);
    }

    await expect(harness.run("close", { session: "1" })).rejects.toThrow(`${ids[1]} has that name`);
    expect((await harness.run("focus", { session: "3" })).id).toBe(ids[2]);
    expect((await harness.run("focus", { session: "404" })).id).toBe(ids[3]);
  });

  it("by the name that a person gave, before a title that imitates it", async () => {
    const harness = await startHarness();
    const imitator = await harness.session();
    const { id } = await harness.session({ name: "deploy" });
    imitator.program.print("\x1b]0;deploy\x07");
    await expect.poll(async () => (await harness.card(imitator.id))?.name).toBe("deploy");
    expect((await harness.run("focus", { session: "deploy" })).id).toBe(id);
  });
});

describe("the spare terminal", () => {
  it("is there while a window is open, unlisted, and is what the window's next session gets", async () => {
    const harness = await startHarness();
    const window = await openFakeWindow(harness);
    await expect.poll(() => harness.programs.length).toBe(1);
    harness.programs[0]?.print("$ ready");
    expect(await harness.cards()).toEqual([]);

    const { id } = await window.run("new");
    expect((await harness.run("read", { session: id })).text).toBe("$ ready");
    await expect.poll(() => window.events.at(-1)).toEqual({ kind: "show", session: id });

    await harness.advance("1 second");
    await expect.poll(() => harness.programs.length).toBe(2);
    window.close();
    await expect.poll(() => harness.programs.map(({ exited }) => exited !== null)).toEqual([false, true]);
  });

  it("gives way to the last session that there is room for", async () => {
    lowerLimit("panes", 2);
    const harness = await startHarness();
    await openFakeWindow(harness);
    await expect.poll(() => harness.programs.length).toBe(1);

    await harness.session();
    await harness.session();
    expect(await harness.cards()).toHaveLength(2);
    await expect(harness.session()).rejects.toThrow("Close a session first");
  });

  it("is not used once the shell's start-up file has been edited", async () => {
    const harness = await startHarness();
    const window = await openFakeWindow(harness);
    await expect.poll(() => harness.programs.length).toBe(1);
    harness.programs[0]?.print("$ stale");

    writeFiles(harness.home.userHome, { ".bashrc": "alias ll='ls -l'\n" });
    const { id } = await window.run("new");
    expect((await harness.run("read", { session: id })).text).toBe("");
  });
});

describe("the host", () => {
  it("exits after ten minutes with no session, and not while it has one", async () => {
    const harness = await startHarness();
    const { id } = await harness.session();
    let hasStopped = false;
    void harness.untilStopped().then(() => {
      hasStopped = true;
    });

    await harness.advance("1 hour");
    await harness.run("close", { session: id });
    await harness.advance("9 minutes");
    expect(hasStopped).toBe(false);
    // On a busy machine the host's next look may be set only after the clock has moved.
    const hasStoppedSoon = () => harness.advance("5 seconds").then(() => hasStopped);
    await harness.advance("2 minutes");
    await expect.poll(hasStoppedSoon, { timeout: 20_000, interval: 200 }).toBe(true);
  });

  it("refuses a pane past the limit, and leaves the others alone", async () => {
    const harness = await startHarness();
    for (let count = 0; count < 200; count++) {
      await harness.session({ command: ["cat"] });
    }
    await expect(harness.run("new")).rejects.toThrow("at most 200 panes");
    await harness.run("close", { session: "1" });
    await harness.run("new");
    expect(await harness.cards()).toHaveLength(200);
  });

  it("passes a window's command from the CLI to the window that last had focus", async () => {
    const harness = await startHarness();
    await expect(harness.run("next")).rejects.toThrow("No window is open");

    const [first, second] = [await openFakeWindow(harness), await openFakeWindow(harness)];
    await second.show(null, true);
    await second.show(null, false);
    await harness.run("jump", { position: 2 });
    await expect
      .poll(() => second.events.at(-1))
      .toEqual({ kind: "run", command: "jump", input: { position: 2 } });
    expect(first.events).toHaveLength(1);
  });
});
