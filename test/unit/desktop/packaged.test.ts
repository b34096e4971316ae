/** The app that an installer leaves, started by its icon or by its `ember`. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { findPackagedApp, programRecord } from "../../../src/client/packagedApp.ts";
import { homePaths } from "../../../src/domain/host/homePaths.ts";
import { fakeElectron } from "../../fakes/electron.ts";
import { folderWith } from "../../support/folderWith.ts";

const LINK = "http://127.0.0.1:4100/#link=code";
const realPlatform = process.platform;

afterEach(() => Object.defineProperty(process, "platform", { value: realPlatform }));

function packageIn(folder: string) {
  const root = folderWith({
    "Ember.AppImage": "",
    [`${folder}/ember-app`]: "",
    [`${folder}/resources/ember/app.json`]: programRecord("../../ember-app"),
    [`${folder}/resources/ember/node`]: `#!/bin/sh\n/usr/bin/env > "$EMBER_HOME/seen"\necho '${LINK}'\n`,
  });
  const home = join(root, "home");
  const build = join(root, folder, "resources", "ember");
  return { root, home, build, app: join(root, folder), paths: homePaths(home, root) };
}

async function start({ app, home }, { variables = {}, isPackaged = true } = {}) {
  const fake = fakeElectron();
  fake.module.app.isPackaged = isPackaged;
  process.resourcesPath = join(app, "resources");
  vi.resetModules();
  vi.doMock("electron", () => fake.module);
  const desktop = await import("../../../src/desktop/start.ts");
  await desktop.start(join(app, "resources", "app.asar"), { EMBER_HOME: home, ...variables });
  return { ...fake, ...fake.module };
}

describe.skipIf(process.platform === "win32")("an installed app", () => {
  it("asks its own Node for a link when started by its icon, and is found by its ember", async () => {
    const installed = packageIn("opt");
    const { windows } = await start(installed);
    expect(windows[0].loaded).toEqual([LINK]);
    const { build, paths, app } = installed;
    expect(findPackagedApp(build, build, paths)).toBe(join(app, "ember-app"));
  });

  it("keeps an AppImage's variables from the host, and can be found once it has exited", async () => {
    const installed = packageIn(".mount_Ember");
    const { root, app, home, build, paths } = installed;
    const variables = {
      APPIMAGE: join(root, "Ember.AppImage"),
      APPDIR: app,
      ARGV0: "./Ember.AppImage",
      PATH: `${app}:${app}/usr/sbin:${app}-other/bin:/usr/bin`,
      LD_LIBRARY_PATH: `${app}/usr/lib`,
    };
    await start(installed, { variables });

    const seen = readFileSync(join(home, "seen"), "utf8");
    expect(seen).not.toMatch(/^(APPIMAGE|APPDIR|ARGV0|LD_LIBRARY_PATH)=/m);
    expect(seen.split("\n")).toContain(`PATH=${app}-other/bin:/usr/bin`);
    expect(findPackagedApp(build, build, paths)).toBe(variables.APPIMAGE);
  });

  it("does not take the AppImage of the terminal that started it for itself", async () => {
    const installed = packageIn("opt");
    const { root, build, paths } = installed;
    await start(installed, {
      variables: { APPIMAGE: join(root, "Ember.AppImage"), APPDIR: "/tmp/.mount_Other" },
    });
    expect(findPackagedApp(build, join(root, "removed"), paths)).toBeNull();
  });

  it("is not what a bare Electron takes itself for", async () => {
    const { app, windows } = await start(packageIn("opt"), { isPackaged: false });
    expect(app.exit).toHaveBeenCalledWith(2);
    expect(windows).toEqual([]);
  });
});

describe("the fast GPU", () => {
  const found = (stdout) => ({ status: 0, stdout });
  const missing = { status: 1, stdout: "" };

  it.each([
    ["is asked for on Windows when nothing is set", "win32", [missing, found("")], true],
    ["is asked for when only another option is set", "win32", [found("REG_SZ    AutoHDREnable=1;")], true],
    ["yields to power saving", "win32", [found("REG_SZ    GpuPreference=1;")], false],
    ["yields to Let Windows decide", "win32", [found("REG_SZ    GpuPreference=0;")], false],
    ["yields when the registry cannot be read", "win32", [missing, missing], false],
    ["is left to macOS", "darwin", [missing, found("")], false],
  ])("%s", async (_name, platform, answers, isAskedFor) => {
    const { module } = fakeElectron();
    vi.resetModules();
    vi.doMock("electron", () => module);
    vi.doMock("node:child_process", () => ({ spawnSync: () => answers.shift() }));
    const { askForFastGpu } = await import("../../../src/desktop/fastGpu.ts");
    vi.doUnmock("node:child_process");

    Object.defineProperty(process, "platform", { value: platform });
    askForFastGpu();
    expect(module.app.commandLine.appendSwitch.mock.calls).toEqual(
      isAskedFor ? [["force_high_performance_gpu"]] : [],
    );
  });
});
