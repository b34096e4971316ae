import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withoutColors } from "../../src/domain/history/format.ts";
import { limits } from "../../src/domain/limits.ts";
import { startHarness } from "../harness.ts";
import { numbered, printed } from "../support/numberedLines.ts";

const PROMPT = "\x1b]133;A\x07$ \x1b]133;B\x07";
const block = (command: string, output: string, code = 0) =>
  `${command}\r\n\x1b]133;C\x07${output}\x1b]133;D;${code}\x07${PROMPT}`;

async function shell(config = {}) {
  const host = await startHarness({ config });
  const { id, program } = await host.session({ name: "one" });
  /** Resolves once the mirror has all of it. */
  async function print(text: string) {
    program.print(text);
    await host.run("read", { session: id });
  }
  return { host, id, program, print };
}

describe("history", () => {
  test("gives any line by its number, with its colours, across files, and again after a restart", async () => {
    const { host, id, print } = await shell({ terminal: { historyMegabytes: 2 } });
    const lines = numbered(9000, ` ${"漢".repeat(70)}`);
    await print(printed(lines.map((line) => `\x1b[32m${line}\x1b[0m`)));

    const page = await host.run("history page", { pane: id, line: 4000 });
    const text = withoutColors(page.text).split("\n");
    expect(page).toMatchObject({ firstLine: 2800, isOldest: false, isNewest: false });
    expect(page.text).toContain("\x1b[0;32mline 4000 ");
    expect(text).toEqual(lines.slice(2800, 5201));
    expect(await host.run("history page", { pane: id, line: 10 ** 9 })).toMatchObject({ isNewest: true });

    const again = await host.restart();
    expect(await again.run("history page", { pane: id, line: 4000 })).toEqual(page);

    // A file that has gone leaves blank lines, and moves no other.
    const folder = join(host.home.paths.history, id);
    rmSync(join(folder, readdirSync(folder).sort()[3]));
    const { hits } = await again.run("search", { text: "line 6000 " });
    expect(hits).toMatchObject([{ line: 6000 }]);
  });

  test("keeps a background that runs to the edge, and cuts a line that is past the limit", async () => {
    const { host, id, print } = await shell();
    await print(
      `\x1b[42madded\x1b[K\x1b[0m\r\n${"x".repeat(limits.historyLineBytes + 9)}needle\r\nafter\r\n`,
    );

    const page = await host.run("history page", { pane: id, line: 1 });
    expect(page.text.startsWith("\x1b[0;42madded\x1b[K\x1b[0m\n")).toBe(true);
    expect(page.text).toContain("[…]");
    const { hits } = await host.run("search", { text: "needle" });
    expect(hits).toMatchObject([{ line: 1, text: `${"x".repeat(40)}needle`, start: 40, length: 6 }]);
  });
});

describe("search", () => {
  test("looks through every session, the newest lines first, whatever the colours and the wrapping", async () => {
    const { host, id, print } = await shell();
    const other = await host.session({ name: "two" });
    other.program.print("an ERROR (a.b) here\r\n\x1b[?1049herror on a full screen");
    await print(printed([`${" ".repeat(117)}er\x1b[31mror\x1b[0m`, ...numbered(3000), "last error"]));

    const found = async (input: object) =>
      (await host.run("search", input)).hits.map((hit) => [hit.name, hit.text.trim()]);
    expect(await found({ text: "error" })).toEqual([
      ["one", "last error"],
      ["one", "error"],
      ["two", "error on a full screen"],
      ["two", "an ERROR (a.b) here"],
    ]);
    expect(await found({ text: "ERROR", case: true })).toHaveLength(1);
    expect(await found({ text: "(a.b)" })).toHaveLength(1);
    expect(await found({ text: "l.ne" })).toEqual([]);
    expect(await found({ text: String.raw`^line\ 299\d$`, regex: true })).toHaveLength(10);
    expect(await found({ text: "z*", regex: true })).toEqual([]);
    expect(await host.run("search", { text: "line", limit: 2 })).toMatchObject({
      hits: [{ session: id, pane: id, line: 3000 }, { line: 2999 }],
      total: 3000,
    });

    const near = await host.run("history matches", { pane: id, text: "line", line: 1501, start: 0 });
    expect(near).toMatchObject({ total: 3000, earlier: 500 });
    expect(near.matches[1000]).toEqual({ line: 1501, start: 0, length: 4 });
  });

  test("says what is wrong with a query, and stops one that never ends while the host goes on", async () => {
    const { host, id, print } = await shell();
    await print(`${"a".repeat(60)}!\r\n`);
    const search = (text: string) => host.run("search", { text, regex: true });
    await expect(search("(a")).rejects.toThrow("Unterminated group in the regular expression");
    await expect(search("a".repeat(1001))).rejects.toThrow("limit of 1000");
    await expect(search("")).rejects.toThrow("nothing to look for");

    let isOver = false;
    const endless = search("(a+)+$").finally(() => {
      isOver = true;
    });
    await print("still here\r\n");
    expect((await host.run("read", { session: id })).text).toContain("still here");
    expect(isOver).toBe(false);
    await expect(endless).rejects.toThrow("stopped after 2 seconds");
    expect((await search("a+!")).total).toBe(1);
  });
});

describe("blocks", () => {
  test("are bounded, and their output is whole however far it has scrolled", async () => {
    const { host, id, print } = await shell();
    const output = (input = {}) => host.run("block output", { session: id, ...input });
    await expect(output()).rejects.toThrow("No command has run");

    const lines = numbered(20_000);
    await print(`${PROMPT}build\r\n\x1b]133;C\x07${printed(lines)}`);
    await host.advance(1500);
    await print(`\x1b]133;D;2\x07${PROMPT}`);
    expect(await host.run("block list", { session: id })).toMatchObject([
      { id: 1, command: "build", line: 0, outputLine: 1, endLine: 20_001, exitCode: 2, milliseconds: 1500 },
    ]);
    expect(await output()).toEqual({ text: lines.join("\n"), complete: true });

    await print(
      numbered(1200)
        .map((line) => block("echo", `${line}\r\n`))
        .join(""),
    );
    const blocks = await host.run("block list", { session: id });
    expect([blocks.length, blocks.at(-1).id]).toEqual([limits.blocks, 1201]);
    expect((await output({ block: 500 })).text).toBe("line 498");
    await expect(output({ block: 5000 })).rejects.toThrow("There is no block 5000");
  });

  test("go with the text when it is wiped, and never give another command's output", async () => {
    const { host, id, print } = await shell();
    const commands = async () =>
      (await host.run("block list", { session: id })).map(({ command }) => command);
    const output = (input = {}) => host.run("block output", { session: id, ...input });

    await print(PROMPT + block("long", printed(numbered(100))) + block("short", "gone\r\n"));
    await print("\x1b[H\x1b[2J$ \x1b]133;B\x07");
    expect(await commands()).toEqual(["long"]);
    await expect(output()).rejects.toThrow("has been cleared");
    expect(await output({ block: 1 })).toMatchObject({ complete: false });

    await print(block("wide", `${"w".repeat(9000)}\r\n`));
    await print(block("clear; make", "\x1b[H\x1b[2J\x1b[3Jmade\r\n"));
    expect(await commands()).toEqual(["clear; make"]);
    expect(await output()).toEqual({ text: "made", complete: true });

    await print(block("tmux", `\x1b[?1049h${PROMPT}${block("inner", "")}\x1b[?1049l`));
    expect(await commands()).toEqual(["clear; make", "tmux"]);
  });
});
