import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { MirroredTerminal } from "../../../layers/Mirrors/MirroredTerminal.ts";
import { emberDay, emberNight } from "../../../src/domain/theme/houseThemes.ts";
import { folderWith } from "../../support/folderWith.ts";
import { numbered, printed } from "../../support/numberedLines.ts";

const size = { columns: 40, rows: 10 };

function open(folder = join(folderWith(), "history"), maxBytes = 2 ** 24) {
  const mirror = new MirroredTerminal({ size, theme: emberNight, history: { folder, maxBytes } });
  return { mirror, folder, print: (text: string) => mirror.write(Buffer.from(text)) };
}

describe("history", () => {
  it("keeps every line that leaves the mirror, wrapped and coloured ones too", () => {
    const { mirror, print } = open();
    const lines = numbered(5000, " 漢字 😀 and enough more text to wrap twice over in a narrow pane, or so");
    print(printed(lines.map((line) => `\x1b[32m${line}\x1b[0m`)));

    expect(mirror.lastLines(10_000)).toEqual(lines);
    expect(mirror.lastLines(2000)).toEqual(lines.slice(-2000));
  });

  it("loses no line and changes no line's number when the pane is resized", () => {
    const { mirror, print } = open();
    const lines = numbered(3000, " is thirty characters");
    print(printed(lines));
    mirror.resize({ columns: 8, rows: 4 });
    mirror.resize({ columns: 100, rows: 50 });

    expect(mirror.lastLines(5000)).toEqual(lines);
    expect(print("\x1b]133;A\x07").signals).toMatchObject([{ kind: "shellMark", line: 3000 }]);
  });

  it("stays under its cap by dropping the oldest lines, in files that only their owner can read", () => {
    const { mirror, print, folder } = open(undefined, 1_000_000);
    const lines = numbered(30_000, " with some more text to fill the row");
    print(printed(lines));

    // The cap may fall inside a wrapped line.
    const kept = mirror.lastLines(30_000).slice(1);
    const files = readdirSync(folder).map((name) => statSync(join(folder, name)));
    expect(kept.length).toBeGreaterThan(15_000);
    expect(kept).toEqual(lines.slice(-kept.length));
    expect(files.reduce((sum, file) => sum + file.size, 0)).toBeLessThan(1_001_000);
    if (process.platform !== "win32") {
      expect([statSync(folder), ...files].filter(({ mode }) => mode & 0o077)).toEqual([]);
    }
  });

  it("takes nothing from a full-screen program", () => {
    const { mirror, print } = open();
    print(`before\r\n\x1b[?1049h${printed(numbered(2000))}\x1b[?1049lafter`);
    expect(mirror.lastLines(100)).toEqual(["before", "after"]);
  });

  it("is erased by `clear`", () => {
    const { mirror, print } = open();
    print(`${printed(numbered(20_000))}\x1b[H\x1b[2J\x1b[3Jfresh`);
    expect(mirror.lastLines(100)).toEqual(["fresh"]);
  });

  it("goes on under the next host, with the old output marked as old", () => {
    const first = open();
    const lines = numbered(1500);
    first.print(printed(lines));
    first.mirror.close();

    const second = open(first.folder);
    second.print("new");
    expect(second.mirror.lastLines(2000)).toEqual([
      ...lines,
      expect.stringContaining("earlier session"),
      "new",
    ]);
  });

  it("does not read what a newer version stored", () => {
    const folder = join(folderWith(), "history");
    mkdirSync(folder);
    writeFileSync(join(folder, "recent.ansi"), "ember-history 2 0\nfrom the future\n");
    expect(open(folder).mirror.lastLines(10)).toEqual([]);
  });

  it("costs only history when the disk fails", () => {
    const { mirror, print, folder } = open();
    writeFileSync(folder, "a file in the folder's place");
    print(printed(numbered(20_000)));
    expect(mirror.lastLines(1)).toEqual(["line 19999"]);
  });
});

describe("queries", () => {
  it.each([
    ["the cursor's position", "ab\x1b[6n", "\x1b[1;3R"],
    ["the device", "\x1b[c", "\x1b[?1;2c"],
    ["the terminal's name", "\x1b[>q", "\x1bP>|Ember\x1b\\"],
    ["the size", "\x1b[18t", "\x1b[8;10;40t"],
    ["program status", "\x1b]7501;?\x07", "\x1b]7501;?\x1b\\"],
    ["a colour that the program set", "\x1b]11;#102030\x07\x1b]11;?\x07", "\x1b]11;rgb:1010/2020/3030\x1b\\"],
    ["nothing for the title, which a program could use to type", "\x1b]0;rm -rf\x07\x1b[21t", ""],
    ["nothing for the clipboard", "\x1b]52;c;?\x07", ""],
  ])("answers %s", (_name, query, reply) => {
    expect(open().print(query).replies).toBe(reply);
  });

  it("tells of a change of theme only to a program that asked", () => {
    const { mirror, print } = open();
    expect(mirror.configure({ theme: emberDay, historyBytes: 0 })).toBe("");
    print("\x1b[?2031h");
    expect(mirror.configure({ theme: emberNight, historyBytes: 0 })).toBe("\x1b[?997;1n");
  });
});

describe("signals", () => {
  it("reads titles, bells, folders, notifications, marks and status, in order", () => {
    const sequences = [
      "\x1b]0;build\x07",
      "\x07\x07",
      "\x1b]7;file:///tmp/a%20b\x07",
      "\x1b]9;Finished\x07",
      "\x1b]9;4;3;0\x07",
      "\x1b]133;D;2\x07",
      "\x1b]7501;state=working\x07",
    ];
    expect(open().print(sequences.join("")).signals).toEqual([
      { kind: "title", title: "build" },
      { kind: "bell" },
      { kind: "folder", path: "/tmp/a b" },
      { kind: "notification", text: "Finished" },
      { kind: "progress", active: true },
      { kind: "shellMark", mark: "finished", line: 0, exitCode: 2 },
      { kind: "programStatus", report: "state=working" },
    ]);
  });

  it("takes no folder from another machine", () => {
    expect(open().print("\x1b]7;file://elsewhere.example/srv\x07").signals).toEqual([]);
  });
});

it("gives emoji and CJK two cells, whatever else is in Node's buffer pool", () => {
  const { mirror, print } = open();
  print("😀漢𠀀👨‍👩‍👧");
  expect(mirror.screen().cursor.column).toBe(8);
});

it("loses no character that arrives a byte at a time", () => {
  const { mirror } = open();
  for (const byte of Buffer.from("a—b…c👨‍👩‍👧d")) {
    mirror.write(Uint8Array.of(byte));
  }
  expect(mirror.lastLines(1)).toEqual(["a—b…c👨‍👩‍👧d"]);
});

describe("a flood of prompt marks", () => {
  const mark = (letter: string) => `\x1b]133;${letter}\x07`;
  const longLine = "x".repeat(size.columns * 500);
  const block = (command: string) => `\r\n${mark("A")}$ ${mark("B")}${command}\r\n${mark("C")}`;

  it.for([
    ["that begin input", mark("B")],
    ["that end output", mark("D")],
    ["that begin output", mark("A") + mark("C")],
    ["on two lines by turns", `\x1b[A${mark("D")}\x1b[B${mark("D")}`],
  ])("%s reads no more than its own length, and the next block is whole", ([, marks]) => {
    const { mirror, print } = open();
    print(`${mark("A")}${longLine}\r\n${longLine}`);
    const rowsRead = vi.spyOn(mirror.terminal.buffer.normal, "getLine");
    const flood = marks.repeat(500);
    print(flood);
    expect(rowsRead.mock.calls.length).toBeLessThan(2 * flood.length + 10_000);

    expect(print(block("make")).blocks.at(-1)).toMatchObject({ kind: "started", command: "make" });
    expect(print(`${longLine}x${mark("D")}`).blocks[0].end.length).toBe(longLine.length + 1);
  });
});
