import { describe, expect, it } from "vitest";
import { editorCall } from "../../../src/domain/editor/editors.ts";
import { findPlaces } from "../../../src/domain/editor/places.ts";
import { portsInTheWay, printedServers } from "../../../src/domain/port/printed.ts";
import { freshLines, freshOrRepeatedLines, withoutRedrawn } from "../../../src/domain/port/screenLines.ts";
import { parseLsof, parseNetstat } from "../../../src/domain/port/socketTables.ts";
import { readMakefile } from "../../../src/domain/project/makefile.ts";
import { projectName } from "../../../src/domain/project/project.ts";

describe("a printed address", () => {
  it.each([
    ["  ➜  Local:   http://localhost:5173/", "http://localhost:5173"],
    ["Serving HTTP on 0.0.0.0 port 8000 (http://0.0.0.0:8000/) ...", "http://localhost:8000"],
    ["Uvicorn running on HTTPS://127.0.0.1:8443.", "https://127.0.0.1:8443"],
    ["listening on [::1]:4000", "http://[::1]:4000"],
    ["http://shop.localhost:3000/admin/delete?all=1", "http://shop.localhost:3000"],
    ["Network: http://192.168.1.4:5173/", undefined],
    ["http://localhost:3000@example.com/", undefined],
    ["http://localhost.example.com:3000 http://example.com/localhost:3000 ready", undefined],
    ["ready: postgres://localhost:5432/shop", undefined],
    ["connect ECONNREFUSED 127.0.0.1:6379", undefined],
    ["http://localhost:99999 http://127.0.0.999:80", undefined],
  ])("in %j is %s", (line, url) => {
    expect(printedServers([line]).map((server) => server.url)).toEqual(url ? [url] : []);
  });
});

describe("a port in the way", () => {
  it.each([
    ["Error: listen EADDRINUSE: address already in use :::3000\n    at listen (node:net:1908:16)", "", 3000],
    ["Error: listen EADDRINUSE: address already in use 127.0.0.1:3000", "", 3000],
    ["  code: 'EADDRINUSE',\n  errno: -98,\n  port: 3000", "", 3000],
    ["2030/01/01 10:20:30 listen tcp :8080: bind: address already in use", "", 8080],
    ["listen tcp [::1]:8080: bind: Only one usage of each socket address is normally permitted.", "", 8080],
    [
      "[Errno 98] error while attempting to bind on address ('127.0.0.1', 8000): address already in use",
      "",
      8000,
    ],
    [
      '  File "socketserver.py", line 456, in bind\nOSError: [Errno 98] Address already in use',
      "python3.12 -m http.server 9001",
      9001,
    ],
    ["OSError: [Errno 48] Address already in use", "python -m http.server", 8000],
    ["Error: That port is already in use.", "python manage.py runserver 0.0.0.0:8001", 8001],
    ["Address already in use\nPort 5000 is in use by another program.", "flask run", 5000],
    ['Address already in use - bind(2) for "127.0.0.1" port 3000 (Errno::EADDRINUSE)', "", 3000],
    ["Web server failed to start. Port 8080 was already in use.", "", 8080],
    ["Bind for 0.0.0.0:5432 failed: port is already allocated", "", 5432],
    ["nginx: [emerg] bind() to 0.0.0.0:80 failed (98: Address already in use)", "", 80],
    ["Error: Os { code: 98, kind: AddrInUse }", "cargo run -- --port=7878", 7878],
    ["Port 5173 is in use, trying another one...", "", undefined],
    ["⚠ Port 3000 is in use by process 71, using available port 3001 instead.", "", undefined],
    ["OSError: [Errno 98] Address already in use", "python app.py", undefined],
    ["Listening on port 3000", "", undefined],
  ])("in %j after %j is %s", (output, command, port) => {
    expect(portsInTheWay(output.split("\n"), command)).toEqual(port ? [port] : []);
  });

  it("counts only in lines that are new, however the screen has scrolled or wrapped", () => {
    const screen = (rows, wrapped = []) => ({
      rows,
      wrapped,
      size: { columns: 4, rows: 5 },
      cursor: { row: rows.length - 1 },
    });
    const before = screen(["a", "fail", "$ x"]);
    expect(freshLines(before, screen(["a", "fail", "$ xy"]))).toEqual([]);
    expect(
      freshLines(before, screen(["fail", "$ x", "in", "use", "$"], [false, false, false, true])),
    ).toEqual(["$ x", "in  use"]);
    expect(freshOrRepeatedLines(before, before, 2)).toEqual([]);
    expect(freshOrRepeatedLines(before, before, 40)).toEqual(["a", "fail"]);

    const [spinning, spun] = [screen(["fail", "|", ">"]), screen(["fail", "/", ">"])];
    expect(withoutRedrawn(freshLines(spinning, spun), spinning, spun)).toEqual(["/"]);
  });

  it("is read from lsof and from netstat in any language", () => {
    expect(parseLsof("p12\nf4\nn*:3000\nf5\nn[::1]:3001\np34\nn127.0.0.1:80\n")).toEqual([
      { port: 3000, owner: 12 },
      { port: 3001, owner: 12 },
      { port: 80, owner: 34 },
    ]);
    const table =
      "  TCP    [::]:3000    [::]:0    ABHÖREN    12\r\n  TCP    127.0.0.1:3000    127.0.0.1:50000    HERGESTELLT    12\r\n";
    expect(parseNetstat(table)).toEqual([{ port: 3000, owner: 12 }]);
  });
});

describe("a place in a file", () => {
  it.each([
    ["src/cart.ts:12:3 - error", "src/cart.ts", 12, 3],
    ["    at total (/srv/shop/cart.js:7:11)", "/srv/shop/cart.js", 7, 11],
    ["    at file:///srv/my%20shop/cart.js:7:11", "file:///srv/my%20shop/cart.js", 7, 11],
    ["src/cart.ts(12,3): error TS2322", "src/cart.ts", 12, 3],
    ['  File "/srv/my shop/app.py", line 40, in main', "/srv/my shop/app.py", 40, undefined],
    ["  --> src/main.rs:4:5", "src/main.rs", 4, 5],
    ["make: *** [Makefile:9: test] Error 1", "Makefile", 9, undefined],
    ["see `app/(shop)/[id]/página.tsx:8`.", "app/(shop)/[id]/página.tsx", 8, undefined],
    [String.raw`in C:\src\Cart.cs:line 21`, String.raw`C:\src\Cart.cs`, 21, undefined],
    ["in /srv/index.php on line 3", "/srv/index.php", 3, undefined],
  ])("is found in %j", (text, path, line, column) => {
    expect(findPlaces(text)).toMatchObject([{ path, line, column }]);
  });

  it("is not a time or an address", () => {
    expect(findPlaces("at 10:20:30 from 127.0.0.1:3000")).toEqual([]);
  });

  it.each([
    ["/usr/bin/code", ["--wait"], ["--goto", "/a {line}.ts:4:2"], true],
    ["C:\\Tools\\idea64.exe", [], ["--line", "4", "/a {line}.ts"], true],
    ["nvim", ["-p"], ["-p", "+4", "/a {line}.ts"], false],
    ["ed", [], ["/a {line}.ts"], false],
    ["mine", ["--at={line}", "{file}"], ["--at=4", "/a {line}.ts"], false],
  ])("is given to %s in its own form", (program, own, args, hasWindow) => {
    expect(editorCall(program, own, { file: "/a {line}.ts", line: 4, column: 2 })).toEqual({
      args,
      hasWindow,
    });
  });
});

describe("a Makefile", () => {
  const lines = [
    "URL = http://localhost:80",
    "NOW := $(shell date +%H:%M)",
    "define RULE",
    "hidden: x",
    "endef",
    "ifeq ($(OS),a:b)",
    "endif",
    "# Compile it",
    ".PHONY: build",
    "build: a.o \\",
    "  b.o",
    "\techo in: recipe",
    "test lint:: build ## Check it",
    "debug: CFLAGS = -g",
    "%.o: %.c",
    "$(addprefix out/, one two): x",
    "-n: x",
    "export: ; echo a=b",
  ];

  it.each(["\n", "\r\n"])("gives the targets that it spells out, with %j line ends", (end) => {
    expect(readMakefile(lines.join(end))).toEqual([
      { name: "build", detail: "Compile it" },
      { name: "test", detail: "Check it" },
      { name: "lint", detail: "Check it" },
      { name: "export", detail: "" },
    ]);
  });
});

it("projects with one folder name are told apart by their parents", () => {
  const paths = ["/work/a/api", "/work/b/API", "/work/shop", "/api"];
  expect(paths.map((path) => projectName(path, paths))).toEqual(["a/api", "b/API", "shop", "api"]);
});
