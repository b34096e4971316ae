import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as ManagedRuntime from "effect/ManagedRuntime";
import * as Stream from "effect/Stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { ConfigLive, ConfigLocal } from "../../layers/Config/ConfigLive.ts";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import { defaultSettings } from "../../src/domain/config/settings.ts";
import { homePaths } from "../../src/domain/host/homePaths.ts";
import { limits } from "../../src/domain/limits.ts";
import { fakeConfig } from "../fakes/config.ts";

const onWindows = process.platform === "win32";
const PATIENCE = { timeout: 20_000 };
const sized = (size) => `{ "font": { "size": ${size} } }`;

function scratchHome() {
  const root = fs.mkdtempSync(join(tmpdir(), "ember-config-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const paths = homePaths(join(root, "home"), root);
  fs.mkdirSync(paths.root);
  return { root, paths, file: paths.config };
}

async function open(layer, home = scratchHome()) {
  const runtime = ManagedRuntime.make(Layer.provide(layer, Layer.succeed(Home, home)));
  onTestFinished(() => runtime.dispose());
  const config = await runtime.runPromise(Effect.service(Config));
  return {
    file: home.file,
    close: () => runtime.dispose(),
    current: () => runtime.runPromise(config.current),
    set: (path, value) => runtime.runPromise(config.set(path.split("."), value)),
    update: (decide) => runtime.runPromise(config.update(decide)),
    /** Follows `changes`, which never looks at the file again: only the watcher can move it. */
    async follow() {
      const seen = [];
      runtime.runFork(Stream.runForEach(config.changes, (state) => Effect.sync(() => seen.push(state))));
      const reaches = (size) => expect.poll(() => seen.at(-1)?.settings.font.size, PATIENCE).toBe(size);
      await expect.poll(() => seen.length, PATIENCE).toBeGreaterThan(0);
      return { seen, reaches };
    },
  };
}

describe.each([
  ["ConfigLive", ConfigLive],
  ["ConfigLocal", ConfigLocal],
  ["the fake", fakeConfig()],
])("%s", (_name, layer) => {
  test("starts with the defaults, and streams the present state and then each change", async () => {
    const config = await open(layer);
    const { seen, reaches } = await config.follow();
    expect(seen).toEqual([{ settings: defaultSettings, problem: null }]);
    await config.set("font.size", 20);
    await reaches(20);
  });

  test("makes several changes all or not at all", async () => {
    const config = await open(layer);
    const changes = [
      { path: ["font", "size"], value: 20 },
      { path: ["cursor", "shape"], value: "star" },
    ];
    await expect(config.update(() => changes)).rejects.toMatchObject({
      _tag: "SettingRefused",
      message: 'cursor.shape must be one of block, bar, underline, not "star".',
    });
    expect((await config.current()).settings).toEqual(defaultSettings);
  });
});

describe("the file", () => {
  test("first launch writes it, with a version and a schema that exists", async () => {
    const { file } = await open(ConfigLive);
    const text = fs.readFileSync(file, "utf8");
    expect(text).toContain('"version": 1');
    const schemaFile = join(file, "..", /"\$schema": "(.*)"/.exec(text)[1]);
    const { properties } = JSON.parse(fs.readFileSync(schemaFile, "utf8"));
    expect(properties.font.properties.size).toMatchObject({ minimum: 6, maximum: 72, default: 13 });
  });

  test("a verb that only reads creates nothing", async () => {
    const home = scratchHome();
    await (await open(ConfigLocal, home)).current();
    expect(fs.readdirSync(home.paths.root)).toEqual([]);
  });

  test("a save is seen at the next use, even at the same size in the same instant", async () => {
    const config = await open(ConfigLocal);
    for (let size = 10; size < 30; size++) {
      fs.writeFileSync(config.file, sized(size));
      expect((await config.current()).settings.font.size).toBe(size);
    }
  });

  test("is watched through a save in place, saves by rename, and deletion", async () => {
    const config = await open(ConfigLive);
    const { reaches } = await config.follow();
    fs.writeFileSync(config.file, sized(14));
    await reaches(14);
    for (const size of [15, 16]) {
      fs.writeFileSync(`${config.file}~`, sized(size));
      fs.renameSync(`${config.file}~`, config.file);
      await reaches(size);
    }
    fs.rmSync(config.file);
    await reaches(13);
    fs.writeFileSync(config.file, sized(17));
    await reaches(17);
  });

  test.skipIf(onWindows)("a symlink is watched, and written through, even while it dangles", async () => {
    const home = scratchHome();
    const target = join(home.root, "dotfiles", "ember.json");
    fs.symlinkSync("../dotfiles/ember.json", home.file);
    const config = await open(ConfigLive, home);
    const { reaches } = await config.follow();

    fs.writeFileSync(`${target}~`, sized(18), { mode: 0o640 });
    fs.renameSync(`${target}~`, target);
    await reaches(18);
    await config.set("font.size", 19);
    expect(fs.lstatSync(home.file).isSymbolicLink()).toBe(true);
    expect(fs.readFileSync(target, "utf8")).toBe(sized(19));
    expect(fs.statSync(target).mode & 0o777).toBe(0o640);
  });

  test("a half-written file keeps the last good settings, across a restart too", async () => {
    const home = scratchHome();
    const first = await open(ConfigLive, home);
    await first.set("font.size", 21);
    fs.writeFileSync(home.file, '{\n  "font": {\n    "size": 2');
    const expected = { settings: { font: { size: 21 } }, problem: { severity: "error", line: 3 } };
    expect(await first.current()).toMatchObject(expected);
    await first.close();

    const second = await open(ConfigLive, home);
    expect(await second.current()).toMatchObject(expected);
    fs.writeFileSync(home.file, sized(22));
    expect(await second.current()).toMatchObject({ settings: { font: { size: 22 } }, problem: null });
  });

  test.each([
    ["does not parse", '{\n"font": { "size": 14 ', /line 2: A closing } is missing/],
    ["is from a newer Ember", '{ "version": 2 }', /newer Ember/],
    ["is over the limit", `{}${" ".repeat(limits.configBytes)}`, /limit of 1 MB/],
    ["is not UTF-8", Buffer.from("{\n// caf\xe9\n}", "latin1"), /line 2: This is not UTF-8/],
  ])("one that %s is reported and never overwritten", async (_name, contents, message) => {
    const home = scratchHome();
    fs.writeFileSync(home.file, contents);
    const config = await open(ConfigLive, home);
    expect((await config.current()).problem.severity).toBe("error");
    await expect(config.set("font.size", 20)).rejects.toThrow(message);
    expect(fs.readFileSync(home.file).equals(Buffer.from(contents))).toBe(true);
  });

  test.each([
    ["UTF-8 with a BOM", (text) => Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("%s with CRLF is read, and stays so", async (_name, encode) => {
    const config = await open(ConfigLocal);
    fs.writeFileSync(config.file, encode('{\r\n  // café 🔥\r\n  "font": { "size": 14 }\r\n}\r\n'));
    expect(await config.current()).toMatchObject({ settings: { font: { size: 14 } }, problem: null });
    await config.set("font.size", 15);
    expect(fs.readFileSync(config.file)).toEqual(
      encode('{\r\n  // café 🔥\r\n  "font": { "size": 15 }\r\n}\r\n'),
    );
  });

  test("writers that race lose nothing", async () => {
    const home = scratchHome();
    const names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    const writers = await Promise.all(names.map(() => open(ConfigLocal, home)));
    await Promise.all(writers.map((writer, index) => writer.set(`profiles.${names[index]}.command`, "sh")));
    expect(Object.keys((await writers[0].current()).settings.profiles).sort()).toEqual(names);
  });

  test("the lock of a process that died is taken over", async () => {
    const config = await open(ConfigLocal);
    fs.mkdirSync(`${config.file}.lock`);
    fs.utimesSync(`${config.file}.lock`, 1, 1);
    await config.set("font.size", 20);
    expect((await config.current()).settings.font.size).toBe(20);
  });
});
