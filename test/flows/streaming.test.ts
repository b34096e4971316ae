import { describe, expect, it } from "vitest";
import { MirrorsLive } from "../../layers/Mirrors/MirrorsLive.ts";
import { PtyLive } from "../../layers/Pty/PtyLive.ts";
import { startHarness } from "../harness.ts";
import { viewPane } from "../support/fakeWindow.ts";

const patiently = { timeout: 60_000 };
const flood = (count: number) =>
  Array.from({ length: count }, (_, index) => `line ${index} of a flood\r\n`).join("");

async function viewedSession(size?: { columns: number; rows: number }) {
  const harness = await startHarness();
  const { id, program } = await harness.session();
  const view = viewPane(harness, id, size);
  await expect.poll(() => view.frames.length).toBe(1);
  return { harness, id, program, view };
}

describe("a viewer", () => {
  it("gets a lone chunk at once, and sends keys to the program", async () => {
    const { program, view } = await viewedSession();
    program.print("$ ");
    expect(view.frames.at(-1)).toMatchObject({ kind: "output" });

    view.type("ls\r");
    expect(program.input).toBe("ls\r");
  });

  it("that comes late finds a full-screen program as it is", async () => {
    const harness = await startHarness();
    const { id, program } = await harness.session();
    program.print("shell\r\n\x1b[?1049h\x1b[?1002;1006h\x1b[H~ editor");

    const view = viewPane(harness, id);
    await expect.poll(view.text).toBe("~ editor");
    expect(view.terminal.modes.mouseTrackingMode).toBe("drag");
    program.print("\x1b[?1049l");
    await expect.poll(view.text).toBe("shell");
  });

  it("that has stalled never holds the program up, and is skipped ahead to the right screen", async () => {
    const { harness, id, program, view } = await viewedSession();
    view.stall(true);
    for (let round = 0; round < 40; round++) {
      program.print(flood(2000));
    }
    program.print("the end");
    await harness.run("wait", { session: id, text: "the end" });
    expect(view.bytesReceived()).toBeLessThan(100_000);

    view.stall(false);
    await expect.poll(view.text, patiently).toBe((await harness.run("read", { session: id })).text);
    await expect.poll(() => view.terminal.buffer.normal.length, patiently).toBeGreaterThan(1000);
    program.print(", and more");
    await expect.poll(view.text).toContain("the end, and more");
  });

  it("is given only a few hundred lines ahead, however short they are, and then all the rest", async () => {
    const { program, view } = await viewedSession();
    view.stall(true);
    program.print(`${"é\r\n".repeat(1500)}end`);
    expect(view.frames.filter(({ kind }) => kind === "output").length).toBeGreaterThan(0);
    expect(view.bytesReceived()).toBeLessThan(4 * 800);

    view.stall(false);
    await expect.poll(view.text).toBe(`${"é\n".repeat(23)}end`);
    expect(view.terminal.buffer.normal.length).toBe(1501);
  });

  it("gets nothing while hidden, and then only what it missed", async () => {
    const { harness, id, program, view } = await viewedSession();
    view.setVisible(false);
    program.print("while hidden");
    await harness.run("wait", { session: id, text: "while hidden" });
    expect(view.frames).toHaveLength(1);

    view.setVisible(true);
    await expect.poll(view.text).toBe("while hidden");
    expect(view.frames.map(({ kind }) => kind)).toEqual(["snapshot", "output"]);
  });

  it("is told when its pane closes, or never was", async () => {
    const { harness, id, view } = await viewedSession();
    await harness.run("close", { session: id });
    expect(view.frames.at(-1)?.kind).toBe("gone");
    expect(viewPane(harness, "nothing").frames).toMatchObject([{ kind: "gone" }]);
  });
});

describe("with several viewers", () => {
  it("the one that last typed sets the size, and a mouse or focus report is not typing", async () => {
    const { harness, id, program, view: first } = await viewedSession({ columns: 100, rows: 30 });
    const second = viewPane(harness, id, { columns: 60, rows: 20 });
    second.type("\x1b[I");
    second.type("\x1b[<35;4;5M");
    expect(program.size).toEqual({ columns: 100, rows: 30 });

    second.type("a");
    expect(program.size).toEqual({ columns: 60, rows: 20 });
    await expect.poll(() => first.terminal.cols).toBe(60);

    second.close();
    expect(program.size).toEqual({ columns: 100, rows: 30 });
  });

  it("a query is answered once, as it is with none", async () => {
    const harness = await startHarness();
    const { id, program } = await harness.session();
    program.print("\x1b[6n");
    await expect.poll(() => program.input).toBe("\x1b[1;1R");

    viewPane(harness, id);
    viewPane(harness, id);
    program.print("\x1b]7501;?\x07");
    await expect.poll(() => program.input).toBe("\x1b[1;1R\x1b]7501;?\x1b\\");
  });

  it("a size past the limits is cut down to them", async () => {
    const { program, view } = await viewedSession();
    view.fit({ columns: 1e9, rows: -4 });
    expect(program.size).toEqual({ columns: 1000, rows: 1 });
  });
});

describe.skipIf(process.platform === "win32")("on a real pty and the mirrors' thread", () => {
  it("every line of a flood is there once the program has exited", async () => {
    const harness = await startHarness({ layers: { Pty: PtyLive, Mirrors: MirrorsLive }, realClock: true });
    const { id } = await harness.run("new", { command: ["seq", "150000"] });
    const view = viewPane(harness, id);
    await harness.run("wait", { session: id, state: ["exited"] });

    const { text } = await harness.run("read", { session: id, lines: 200_000 });
    expect(text === Array.from({ length: 150_000 }, (_, index) => index + 1).join("\n")).toBe(true);
    await expect.poll(view.text, patiently).toBe((await harness.run("read", { session: id })).text);
  });
});
