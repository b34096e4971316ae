import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { thisMachine } from "../../../src/cli/open/machine.ts";
import { openWindow } from "../../../src/cli/open/openWindow.ts";
import { windowEnvironment } from "../../../src/client/windowEnvironment.ts";
import { homePaths } from "../../../src/domain/host/homePaths.ts";
import { folderWith, writeFiles } from "../../support/folderWith.ts";

const LINK = "http://127.0.0.1:1/#link=secret";

/** A stand-in program that records how it was started. */
function program(name: string, then = "") {
  return `#!${process.execPath}
const fs = require("fs");
const start = { name: "${name}", words: process.argv.slice(2), env: process.env };
fs.appendFileSync(process.env.STARTS, JSON.stringify(start) + "\\n");
${then}`;
}

const WORKING_ELECTRON = program(
  "electron",
  'fs.writeFileSync(JSON.parse(process.env.EMBER_DESKTOP_LAUNCH).readyFile, ""); process.exit(3);',
);
const FOREVER = "setInterval(() => {}, 1000);";

const INSTALL = `fs.mkdirSync(__dirname + "/dist");
fs.writeFileSync(__dirname + "/dist/electron", ${JSON.stringify(WORKING_ELECTRON)}, { mode: 0o755 });
fs.writeFileSync(__dirname + "/path.txt", "electron");`;

function installer(body: string) {
  return { "node_modules/electron/install.js": program("installer", body) };
}

function installed(binary: string) {
  return { "node_modules/electron/path.txt": "electron", "node_modules/electron/dist/electron": binary };
}

function machineWith(files: Record<string, string>) {
  const root = folderWith({
    "node_modules/electron/package.json": '{"version":"1.2.3"}',
    "node_modules/electron/checksums.json": "{}",
    starts: "",
    ...files,
  });
  const paths = homePaths(join(root, "home"), root);

  async function open({ env = {}, limits = {}, isRoot = false, distribution = "dist", onSay = null } = {}) {
    writeFiles(root, { starts: "" });
    const said: string[] = [];
    const say = (line: string) => {
      said.push(line);
      onSay?.(line);
    };
    const inherited = { PATH: join(root, "bin"), STARTS: join(root, "starts"), DISPLAY: ":99", ...env };

    await openWindow(
      { paths, distribution: join(root, distribution), newLink: async () => LINK, say },
      {
        platform: "linux",
        environment: windowEnvironment(inherited),
        isRoot,
        limits: { ...thisMachine().limits, progressMs: 10, browserStartMs: 30_000, ...limits },
      },
    );
    const lines = readFileSync(join(root, "starts"), "utf8").split("\n").filter(Boolean);
    const starts = lines.map((line) => JSON.parse(line));
    return { said: said.join("\n"), starts, names: starts.map((start) => start.name) };
  }

  return { root, paths, open };
}

// The stand-ins are scripts, which Windows cannot start as programs.
describe.skipIf(process.platform === "win32")("opening the window", () => {
  it("starts Electron with a clean environment, its sandbox and no link", async () => {
    const { root, open } = machineWith(installed(WORKING_ELECTRON));
    const { said, starts } = await open({ env: { ELECTRON_RUN_AS_NODE: "1", EMBER_BRIDGE_TOKEN: "t" } });

    expect(said).toBe("");
    expect(starts[0].words).toEqual([join(root, "dist", "desktop")]);
    expect(JSON.stringify(starts)).not.toMatch(/secret|ELECTRON_RUN_AS_NODE|EMBER_BRIDGE_TOKEN/);
    expect((await open({ isRoot: true })).starts[0].words).toContain("--no-sandbox");
  });

  it("finds the installed package's Electron from a runtime's copy", async () => {
    const elsewhere = folderWith({
      "node_modules/electron/package.json": '{"version":"1.2.3"}',
      ...installed(WORKING_ELECTRON),
    });
    const origin = JSON.stringify({ version: 1, distribution: join(elsewhere, "dist") });
    const copy = machineWith({ "runtime/origin.json": origin });

    expect((await copy.open({ distribution: "runtime" })).names).toEqual(["electron"]);
    expect((await copy.open()).names).toEqual([]);
  });

  it("fetches Electron once, and shows progress meanwhile", async () => {
    const slowly = `fs.writeFileSync(require("os").tmpdir() + "/electron.zip", Buffer.alloc(12e6));
      setInterval(() => { if (fs.existsSync(process.env.STARTS + "-seen")) { ${INSTALL} process.exit(0); } }, 10);`;
    const { root, paths, open } = machineWith(installer(slowly));
    writeFiles(paths.root, { "electron/1.0.0/path.txt": "" });

    const first = await open({
      onSay: (line) => line.includes("MB") && writeFiles(root, { "starts-seen": "" }),
    });
    expect(first.said).toMatch(/Fetching Electron 1\.2\.3.*\n {2}1[0-2] MB so far/);
    expect(first.names).toEqual(["installer", "electron"]);
    expect(readdirSync(join(paths.root, "electron"))).toEqual(["1.2.3"]);
    expect(await open()).toMatchObject({ said: "", names: ["electron"] });
  });

  it.each([
    ["a failed download", installer('throw new TypeError("fetch failed")'), {}, "(TypeError: fetch failed)"],
    ["a stalled download", installer(FOREVER), { stallMs: 200 }, "nothing arrived for 0.2 seconds"],
    ["an endless download", installer(FOREVER), { downloadMs: 200 }, "it took over 0.2 seconds"],
    ["an early exit", installed(program("electron", "process.exit(7)")), {}, "ended with exit code 7"],
    [
      "a start that hangs",
      installed(program("electron", FOREVER)),
      { electronStartMs: 200 },
      "showed no window",
    ],
    [
      "a sandbox helper without rights",
      installed(
        program("electron", 'console.error("The SUID sandbox helper binary was found"); process.exit(1)'),
      ),
      {},
      "chrome-sandbox, to be owned by root with mode 4755",
    ],
  ])("says so once after %s, and uses an app window", async (_name, files, limits, reason) => {
    const { open } = machineWith({ ...files, "bin/chromium": program("chromium") });
    const first = await open({ limits });
    expect(first.said).toContain(reason);
    expect(first.names.at(-1)).toBe("chromium");
    expect(await open({ limits })).toMatchObject({ said: "", names: ["chromium"] });
  });

  it("tries Electron again when asked to, and for a new version", async () => {
    const { root, open } = machineWith(installer("process.exit(1)"));
    expect((await open()).said).toContain("EMBER_WINDOW=electron");

    writeFiles(root, { "node_modules/electron/package.json": '{"version":"2.0.0"}' });
    expect((await open()).names).toEqual(["installer"]);

    writeFiles(root, installer(INSTALL));
    expect((await open()).names).toEqual([]);
    expect((await open({ env: { EMBER_WINDOW: " Electron" } })).names).toEqual(["installer", "electron"]);
    expect((await open()).names).toEqual(["electron"]);
  });

  it("keeps the link off an app window's command line", async () => {
    const { paths, open } = machineWith({ "bin/chromium": program("chromium") });
    const { starts } = await open({ env: { EMBER_WINDOW: "app" } });
    const page = join(paths.root, "window", "open.html");

    expect(starts[0].words).toContain(`--app=file://${page}`);
    expect(starts[0].words.join(" ")).not.toMatch(/secret|--no-sandbox/);
    expect(readFileSync(page, "utf8")).toContain(LINK);
    expect(statSync(page).mode & 0o777).toBe(0o600);
  });

  it("goes on to the default browser, and then to printing the link", async () => {
    const { root, open } = machineWith({
      "bin/chromium": program("chromium", "process.exit(1)"),
      "bin/xdg-open": program("xdg-open"),
    });
    const env = { ELECTRON_SKIP_BINARY_DOWNLOAD: "1" };
    const opened = await open({ env });
    expect(opened.names).toEqual(["chromium", "xdg-open"]);
    expect(opened.starts[1].words).toEqual([LINK]);
    expect(opened.said).not.toContain(LINK);

    writeFiles(root, { "bin/xdg-open": program("xdg-open", "process.exit(3)") });
    expect((await open({ env })).said).toContain(LINK);
  });

  it("fetches nothing without a display, and does not hold that against a later launch", async () => {
    const { paths, open } = machineWith({ ...installer(INSTALL), "bin/chromium": program("chromium") });
    const env = { DISPLAY: "" };
    const first = await open({ env });
    expect(first.said).toContain("there is no display");
    expect(first.said).toContain(LINK);
    expect(first.names).toEqual([]);
    expect(existsSync(join(paths.root, "electron"))).toBe(false);

    expect((await open({ env })).said).not.toContain("no display");
    expect((await open()).names).toEqual(["installer", "electron"]);
  });

  it("names the choices when EMBER_WINDOW is none of them", async () => {
    await expect(machineWith({}).open({ env: { EMBER_WINDOW: "tab" } })).rejects.toThrow(
      "electron, app, browser",
    );
  });
});
