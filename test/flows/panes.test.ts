import { existsSync, readFileSync, statSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { limits } from "../../src/domain/limits.ts";
import { startHarness } from "../harness.ts";
import { viewPane } from "../support/fakeWindow.ts";

async function splitSession() {
  const harness = await startHarness({ files: { "shop/README.md": "" } });
  const { id, program: first } = await harness.session({ dir: "shop" });
  const { pane } = await harness.run("split", { direction: "right", session: id });
  const run = (command: string, input: object = {}, caller: object = {}) =>
    harness.run(command, input, { session: id, ...caller });
  const layout = async () => (await harness.card(id)).layout;
  return { harness, id, pane, first, second: harness.programs.at(-1), run, layout };
}

describe("a split", () => {
  test("starts in its neighbour's folder, and comes back after a restart without broadcast", async () => {
    const { harness, id, pane, first, second, run } = await splitSession();
    expect(second.launch.cwd).toBe(first.launch.cwd);
    const { pane: middle } = await run("split", { direction: "down", pane: "1" });
    await run("pane sizes", { sizes: [2, 1, 1] });
    await run("zoom");
    await run("broadcast");

    const card = await (await harness.restart()).card(id);
    expect(card.panes).toEqual([id, middle, pane]);
    expect(card.layout).toEqual({
      direction: "column",
      shares: [0.5, 0.25, 0.25],
      active: middle,
      zoomed: true,
      broadcast: false,
    });
  });

  test("stops at its limit, even when many are asked for at once", async () => {
    const { harness, id, run } = await splitSession();
    const results = await Promise.allSettled(
      Array.from({ length: 9 }, () => run("split", { direction: "right" })),
    );
    expect((await harness.card(id)).panes).toHaveLength(limits.panesInSession);
    expect(results.at(-1).reason.message).toContain("at most 8 panes");
  });

  test("sends a command to the pane that is named, else the caller's, else the one with the keyboard", async () => {
    const { harness, id, pane, first, second, run } = await splitSession();
    await run("type", { text: "a" });
    await run("type", { text: "b" }, { pane: id });
    await run("type", { text: "c", session: id }, { pane: id });
    await run("key", { keys: ["d"], pane: "1" });
    await harness.run("type", { text: "e", pane });
    await run("pane focus", { where: "left" });
    await harness.run("type", { text: "f", session: pane });
    expect([first.input, second.input]).toEqual(["bd", "acef"]);

    second.print("on the right");
    expect(await run("read", { pane: "2" })).toEqual({ text: "on the right" });
    expect(await run("read", {}, { pane })).toEqual({ text: "on the right" });
    expect(await run("read")).toEqual({ text: "" });
    await expect(run("read", { pane: "3" })).rejects.toThrow('no pane "3"');
  });

  test("moves, resizes and zooms within bounds, and explains what cannot be done", async () => {
    const { id, pane, run, layout } = await splitSession();
    expect((await run("pane focus", { where: "right" })).pane).toBe(pane);
    expect((await run("pane focus", { where: "next" })).pane).toBe(id);
    await run("zoom");
    await run("pane focus", { where: "2" });
    expect(await layout()).toMatchObject({ active: pane, zoomed: false });

    expect((await run("pane sizes", { sizes: [1, 999] })).shares).toEqual([0.05, expect.closeTo(0.95)]);
    expect((await run("pane resize", { how: "left" })).shares).toEqual([0.05, expect.closeTo(0.95)]);
    expect((await run("pane resize", { how: "even" })).shares).toEqual([0.5, 0.5]);
    await expect(run("pane resize", { how: "up" })).rejects.toThrow("Use left or right");
    await expect(run("pane sizes", { sizes: [1] })).rejects.toThrow("one size for each pane");
    await expect(run("pane sizes", { sizes: [0, -1] })).rejects.toThrow("Bad <sizes>");
  });

  test("shows its most urgent state, and its last pane closes the session", async () => {
    const { harness, id, first, second, run, layout } = await splitSession();
    first.print("\x1b]133;C\x07\x1b]9;Allow this?\x07");
    await harness.untilState(id, "question");
    expect((await run("pane list")).map(({ state }) => state)).toEqual(["question", "idle"]);

    await run("broadcast", { state: "on" });
    await run("pane close");
    expect([first.exited, second.exited === null]).toEqual([null, false]);
    expect(await layout()).toMatchObject({ active: id, shares: [1], broadcast: false });
    await expect(run("broadcast")).rejects.toThrow("one pane");
    await run("pane close");
    expect(await harness.cards()).toEqual([]);
  });

  test("broadcasts a window's typing in the form that each program asked for", async () => {
    const { harness, id, first, second, run } = await splitSession();
    const viewer = viewPane(harness, id);
    await run("broadcast");
    await run("type", { text: "script ", pane: "1" });
    viewer.type("\x1b[200~pasted\x1b[201~");
    viewer.type("\x1bOA");
    viewer.type("\x1b[<0;1;1M");
    viewer.type("é");
    expect(first.input).toBe("script \x1b[200~pasted\x1b[201~\x1bOA\x1b[<0;1;1Mé");
    expect(second.input).toBe("pasted\x1b[Aé");
  });
});

describe("clear", () => {
  test("keeps a prompt of several lines, and nothing else, for every viewer", async () => {
    const harness = await startHarness();
    const { id, program } = await harness.session();
    const viewers = [viewPane(harness, id), viewPane(harness, id)];
    const prompt = `~/${"long/".repeat(20)}\n$ typed`;
    program.print(`${"old\r\n".repeat(3000)}\x1b]133;A\x07${prompt.replace("\n", "\r\n")}`);
    await expect.poll(() => viewers[1].text()).toContain("typed");

    await harness.run("clear", { session: id });
    program.print(" on");
    expect(await harness.run("read", { session: id, lines: 9999 })).toEqual({ text: `${prompt} on` });
    for (const viewer of viewers) {
      await expect.poll(() => viewer.text()).toMatch(/^~\/long.*\n.*\n\$ typed on$/);
      expect(viewer.terminal.buffer.active.baseY).toBe(0);
    }
  });

  test("keeps only the cursor's line under a running command, and refuses a full screen", async () => {
    const harness = await startHarness();
    const { id, program } = await harness.session();
    program.print("\x1b]133;A\x07$ make\r\n\x1b]133;C\x07one\r\ntwo\r\nContinue?");
    await harness.run("clear", { session: id });
    expect(await harness.run("read", { session: id, lines: 99 })).toEqual({ text: "Continue?" });

    program.print("\x1b[?1049h");
    await expect(harness.run("clear", { session: id })).rejects.toThrow("full-screen");
  });
});

test.skipIf(process.platform === "win32")(
  "a dropped file's copy is private, bounded, and does not last",
  async () => {
    const harness = await startHarness();
    const store = (input: object) => harness.run("file store", { data: btoa("ab"), ...input });
    const { drop, path } = await store({ name: "../../a\n.png" });
    await store({ name: "../../a\n.png", drop });
    expect(path).toBe(join(harness.home.paths.root, "drops", drop, ".._.._a_.png"));
    expect(readFileSync(path, "utf8")).toBe("abab");
    expect([path, dirname(path)].map((entry) => statSync(entry).mode & 0o777)).toEqual([0o600, 0o700]);
    await expect(store({ name: "config.json", drop: ".." })).rejects.toThrow("no such drop");

    const large = await store({ name: "large" });
    truncateSync(large.path, limits.droppedFileBytes);
    await expect(store({ name: "large", drop: large.drop })).rejects.toThrow("over 50 MB");
    expect(existsSync(large.path)).toBe(false);

    await harness.advance("1 second");
    truncateSync(path, limits.keptDropBytes);
    const latest = await store({ name: "latest" });
    expect(existsSync(path)).toBe(false);

    await harness.advance("8 days");
    await expect.poll(async () => harness.advance("6 hours").then(() => existsSync(latest.path))).toBe(false);
  },
);
