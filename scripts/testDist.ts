/**
 * Checks as much of a release as can be checked without Electron's binary. The real electron-builder
 * validates its config and packs Ember around a stand-in for Electron, and then that package is run.
 */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import packageJson from "../package.json" with { type: "json" };
import { APP_ID } from "../src/client/packagedApp.ts";
import { scratchEmber } from "../test/support/scratchEmber.ts";
import { projectRoot } from "./build/paths.ts";
import { fetchNodeLicence } from "./release/nodeLicence.ts";
import { pack, STAGE } from "./release/pack.ts";
import { installTools, loadTool } from "./release/tools.ts";
import { runOrExit } from "./setup/runOrExit.ts";

interface Fuses {
  readonly FuseV1Options: Readonly<Record<string, number>>;
  getCurrentFuseWire(program: string): Promise<Readonly<Record<number, number>>>;
}

if (process.platform !== "linux") {
  console.error("This check packs the Linux app, so run it on Linux.");
  process.exit(2);
}

installTools();

const scratch = scratchEmber();
const folder = join(scratch.userHome, "release");
const app = join(folder, "Ember with a space");

/** Its last line is what marks the fuses in a real Electron: version 1, eight of them, as shipped. */
function standInElectron(): string {
  const { SENTINEL } = loadTool<{ SENTINEL: string }>("@electron/fuses/dist/constants.js");
  const electron = join(folder, "electron");
  const script = `#!/bin/sh\nprintf %s "$EMBER_DESKTOP_LAUNCH" > "$HOME/launch.json"\nexit 0\n`;
  mkdirSync(join(electron, "resources"), { recursive: true });
  writeFileSync(join(electron, "electron"), `${script}# ${SENTINEL}\x01\x0810110001\n`, { mode: 0o755 });
  return electron;
}

function runLauncher(launcher: string, words: string[], variables: NodeJS.ProcessEnv = {}): string {
  const env = { ...scratch.environment, ...variables };
  return execFileSync(launcher, words, { cwd: scratch.userHome, env, encoding: "utf8" });
}

function assertSessionRuns(launcher: string): void {
  const words = ["new", "--json", "--", "sh", "-c", "test -t 0 && echo $((6 * 7))ok; read line"];
  const { id } = JSON.parse(runLauncher(launcher, words)) as { id: string };
  runLauncher(launcher, ["wait", id, "--text", "42ok", "--timeout", "60"]);
}

const checks: Readonly<Record<string, () => void | Promise<void>>> = {
  "The workflows pass actionlint"() {
    runOrExit(["actionlint"], projectRoot);
  },

  async "electron-builder accepts the config, and packs the app"() {
    const config = parse(readFileSync(join(projectRoot, "electron-builder.yml"), "utf8")) as {
      appId: string;
    };
    assert.equal(config.appId, APP_ID);

    const output = join(folder, "packed");
    await pack([
      "--dir",
      `--config.electronDist=${standInElectron()}`,
      `--config.directories.output=${output}`,
    ]);
    const unpacked = readdirSync(output).find((name) => name.endsWith("-unpacked")) ?? "";
    renameSync(join(output, unpacked), app);
    rmSync(STAGE, { recursive: true });
  },

  async "Electron cannot be run as Node"() {
    const { FuseV1Options, getCurrentFuseWire } = loadTool<Fuses>("@electron/fuses");
    const wire = await getCurrentFuseWire(join(app, "ember-app"));
    const state = (fuse: string) => String.fromCharCode(wire[FuseV1Options[fuse] ?? -1] ?? 0);
    assert.equal(state("RunAsNode"), "0");
    assert.equal(state("EnableNodeCliInspectArguments"), "0");
    assert.equal(state("OnlyLoadAppFromAsar"), "1");
  },

  "The archive holds the desktop shell and nothing else"() {
    const { listPackage } = loadTool<{ listPackage(archive: string): string[] }>("@electron/asar");
    const files = listPackage(join(app, "resources", "app.asar"));
    assert.deepEqual(files.sort(), ["/main.js", "/package.json", "/preload.cjs"]);
  },

  "Node's licence is in the package, and can be had where npm installs none, as on Windows"() {
    const fetched = join(folder, "fetched-licence");
    fetchNodeLicence(fetched);
    const packed = readFileSync(join(app, "resources", "ember", "NODE-LICENSE"), "utf8");
    assert.match(packed, /^Node\.js is licensed/);
    assert.equal(readFileSync(fetched, "utf8"), packed);
  },

  "The package's ember, through a link, starts a host on the package's Node and runs a session"() {
    const link = join(folder, "ember");
    symlinkSync(join("Ember with a space", "resources", "ember", "bin", "ember"), link);
    assertSessionRuns(link);

    const { pid } = JSON.parse(runLauncher(link, ["host", "status", "--json"])) as { pid: number };
    const [node = ""] = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
    const ownNode = join(app, "resources", "ember", "node");
    assert(readFileSync(node).equals(readFileSync(ownNode)), `The host runs on another Node: ${node}`);
    assert(existsSync(join(node, "..", "node_modules", "@napi-rs", "keyring")), "The keychain is left out.");
  },

  "A session's ember opens the package's app"() {
    runLauncher(join(scratch.emberHome, "bin", "ember"), [], { DISPLAY: ":99" });
    const launch = JSON.parse(readFileSync(join(scratch.userHome, "launch.json"), "utf8")) as {
      home: string;
    };
    assert.equal(launch.home, scratch.emberHome);
  },

  "The host carries on when the package is removed"() {
    rmSync(app, { recursive: true });
    assertSessionRuns(join(scratch.emberHome, "bin", "ember"));
  },

  "The checksums pass sha256sum, and the cask has each Mac's own"() {
    const installers = join(folder, "installers");
    mkdirSync(installers);
    const names = ["mac-arm64.dmg", "mac-x64.dmg", "linux-amd64.deb"].map((end) => {
      const name = `Ember-${packageJson.version}-${end}`;
      writeFileSync(join(installers, name), end);
      return name;
    });
    const script = join(projectRoot, "scripts", "releaseFiles.ts");
    execFileSync(process.execPath, [script, installers, "https://example.com/ember"]);

    const inFolder = { cwd: installers, encoding: "utf8" } as const;
    const verdicts = execFileSync("sha256sum", ["--check", "--strict", "SHA256SUMS.txt"], inFolder);
    assert.equal(verdicts.match(/: OK$/gm)?.length, names.length);
    const [arm, intel] = names.map((name) => execFileSync("sha256sum", [name], inFolder).slice(0, 64));
    const cask = readFileSync(join(installers, "ember-terminal.rb"), "utf8");
    assert.match(cask, new RegExp(`arm: +"${arm}",\\s+intel: "${intel}"`));
  },
};

try {
  for (const [name, check] of Object.entries(checks)) {
    await check();
    console.log(`ok     ${name}`);
  }
} finally {
  await scratch.dispose();
}
