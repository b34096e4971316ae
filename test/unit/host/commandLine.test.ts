import { describe, expect, it } from "vitest";
import { mergeHandlers } from "../../../src/commands/handlers.ts";
import { hostGroups } from "../../../src/commands/hostHandlers.ts";
import { localGroups } from "../../../src/commands/localHandlers.ts";
import { terminalGroups } from "../../../src/commands/terminalHandlers.ts";
import { buildManifest } from "../../../src/domain/commands/buildManifest.ts";
import { matchCommand, readInput } from "../../../src/domain/commands/parseWords.ts";
import { sortWords } from "../../../src/domain/commands/sortWords.ts";
import { commandTable } from "../../../src/domain/commands/table.ts";
import { keyBytes } from "../../../src/domain/terminal/keyBytes.ts";

const manifest = buildManifest(commandTable);

function parse(...words: string[]) {
  const match = matchCommand(manifest, words);
  return match && { [match.command.name]: readInput(match.command, sortWords(match.command, match.words)) };
}

describe("the command table", () => {
  it("has no name or alias twice", () => {
    const names = commandTable.flatMap((spec) => [spec.name, ...(spec.aliases ?? [])]);
    expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
  });

  it("has a handler for every command that runs in the host or locally", () => {
    const [inHost, local] = [mergeHandlers(hostGroups), mergeHandlers([...localGroups, ...terminalGroups])];
    const unhandled = commandTable.filter(
      ({ name, runs }) => (runs === "host" && !(name in inHost)) || (runs === "local" && !(name in local)),
    );
    expect(unhandled.map(({ name }) => name)).toEqual([]);
  });
});

describe("words", () => {
  it.each([
    [["type", "hello"], { type: { text: "hello" } }],
    [["type", "api", "hello", "--enter"], { type: { session: "api", text: "hello", enter: true } }],
    [["type", "api", ""], { type: { session: "api", text: "" } }],
    [["type", "api", "--", "--enter"], { type: { session: "api", text: "--enter" } }],
    [["type", "api", "- a point"], { type: { session: "api", text: "- a point" } }],
    [["key", "enter"], { key: { keys: ["enter"] } }],
    [["key", "2", "up", "-"], { key: { session: "2", keys: ["up", "-"] } }],
    [["set", "font.size", "-1"], { set: { path: "font.size", value: "-1" } }],
    [
      ["wait", "--state=Done, question", "--state", "error"],
      { wait: { state: ["done", "question", "error"] } },
    ],
    [["wait", "--text", "-rw-r--r--", "--timeout", "0.5"], { wait: { text: "-rw-r--r--", timeout: 0.5 } }],
    [["new", "--name=a b", "--", "ls", "--", "-l"], { new: { name: "a b", command: ["ls", "--", "-l"] } }],
    [["LS"], { list: {} }],
    [["host", "status"], { "host status": {} }],
  ])("%j mean %j", (words, expected) => {
    expect(parse(...words)).toEqual(expected);
  });

  it.each([
    [["type"], "needs <text>"],
    [["type", "a", "--enter=no"], "--enter takes no value"],
    [["list", "-x"], "no flag -x"],
    [["read", "--lines", ""], "takes a number"],
  ])("%j are refused", (words, message) => {
    expect(() => parse(...words)).toThrow(message);
  });
});

describe("key names", () => {
  it.each([
    ["Enter", "\r"],
    ["ctrl+c", "\x03"],
    ["C-c", "\x03"],
    ["Ctrl-D", "\x04"],
    ["ctrl+space", "\0"],
    ["alt+b", "\x1bb"],
    ["shift+tab", "\x1b[Z"],
    ["shift+enter", "\n"],
    ["ArrowUp", "\x1b[A"],
    ["ctrl+shift+left", "\x1b[1;6D"],
    ["page-down", "\x1b[6~"],
    ["f1", "\x1bOP"],
    ["alt+f5", "\x1b[15;3~"],
    ["Y", "Y"],
    ["+", "+"],
    ["漢", "漢"],
    ["ctrl+é", undefined],
    ["constructor", undefined],
    ["", undefined],
  ])("%j sends %j", (name, bytes) => {
    expect(keyBytes(name, false)).toBe(bytes);
  });

  it("arrows follow the program's cursor-key mode", () => {
    expect(keyBytes("up", true)).toBe("\x1bOA");
  });
});
