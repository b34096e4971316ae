import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { nodePackage } from "../../../bin/suitableNode.js";
import { buildDistribution } from "../../../scripts/build/distribution.ts";
import { fingerprint } from "../../../scripts/build/fingerprint.ts";
import { thirdPartyNotices } from "../../../scripts/build/notices.ts";
import { projectRoot } from "../../../scripts/build/paths.ts";
import { isInstalled } from "../../../scripts/setup/dependencies.js";
import { PINNED_NODE_PACKAGES } from "../../../src/domain/host/pinnedNode.ts";
import { folderWith, writeFiles } from "../../support/folderWith.ts";

describe("the build", () => {
  it("is stale after a change of content or a new file, but not after a touch", () => {
    const root = folderWith({ "src/a.ts": "one" });
    const first = fingerprint(root, ["src", "absent"]);
    utimesSync(join(root, "src", "a.ts"), 1, 1);
    expect(fingerprint(root, ["src"])).toBe(first);

    writeFiles(root, { "src/a.ts": "two" });
    const second = fingerprint(root, ["src"]);
    writeFiles(root, { "src/deep/b.ts": "" });
    expect(new Set([first, second, fingerprint(root, ["src"])]).size).toBe(3);
  });

  it("never replaces a folder that is not a build", async () => {
    const folder = folderWith({ "thesis.txt": "mine" });
    await expect(buildDistribution(folder)).rejects.toThrow("not a build of Ember");
    expect(readdirSync(folder)).toEqual(["thesis.txt"]);
  });

  it("gives each bundled package's licence once, and refuses a package with none", () => {
    const root = folderWith({
      "node_modules/@a/b/package.json": '{"name":"@a/b","version":"1.0.0","license":"MIT"}',
      "node_modules/@a/b/LICENSE.md": "The terms of b",
      "node_modules/@a/b/node_modules/c/package.json": '{"name":"c","version":"2.0.0"}',
    });
    const files = ["src/own.ts", "node_modules/@a/b/x.js", "node_modules/@a/b/lib/y.js"];
    const notices = thirdPartyNotices(files.map((file) => join(root, file)));
    expect(notices.match(/@a\/b 1\.0\.0 \(MIT\)\n\nThe terms of b/g)).toHaveLength(1);
    expect(() => thirdPartyNotices([join(root, "node_modules/@a/b/node_modules/c/z.js")])).toThrow(
      "c states no",
    );
  });
});

describe("set-up", () => {
  it("installs when a locked package is missing or at another version", () => {
    const packages = { "": {}, "node_modules/a": { version: "2.0.0" }, "node_modules/b": { optional: true } };
    const root = folderWith({ "package-lock.json": JSON.stringify({ packages }) });
    expect(isInstalled(root)).toBe(false);
    writeFiles(root, { "node_modules/a/package.json": '{"version":"1.0.0"}' });
    expect(isInstalled(root)).toBe(false);
    writeFiles(root, { "node_modules/a/package.json": '{"version":"2.0.0"}' });
    expect(isInstalled(root)).toBe(true);
  });

  it("has a lockfile that names no registry", () => {
    expect(readFileSync(join(projectRoot, "package-lock.json"), "utf8")).not.toContain('"resolved"');
  });
});

describe("the bin, on a Node that is too old", () => {
  const name = nodePackage(process.platform, process.arch);

  function runBin(hasPinnedNode: boolean) {
    const root = folderWith({
      "package.json": '{"type":"module"}',
      "old.cjs": 'Object.defineProperty(process.versions, "node", { value: "20.1.0" });',
      "dist/cli.js": "console.log(process.versions.node, process.argv[2]); process.exitCode = 124;",
      [`node_modules/${name}/package.json`]: "{}",
    });
    cpSync(join(projectRoot, "bin"), join(root, "bin"), { recursive: true });
    if (hasPinnedNode) {
      const folder = join(root, "node_modules", name, "bin");
      mkdirSync(folder);
      symlinkSync(process.execPath, join(folder, process.platform === "win32" ? "node.exe" : "node"));
    }
    const words = ["--require", "./old.cjs", "bin/ember.js", "two words"];
    return spawnSync(process.execPath, words, { cwd: root, encoding: "utf8" });
  }

  it("hands its words to the pinned Node, and the exit code back", () => {
    expect(runBin(true)).toMatchObject({ status: 124, stdout: `${process.versions.node} two words\n` });
  });

  it("says what to do when the pinned Node is missing", () => {
    expect(runBin(false)).toMatchObject({ status: 1, stderr: expect.stringContaining("--omit=optional") });
  });

  it("looks for the package that npm installs on each system, which runs no script", () => {
    const { packages } = JSON.parse(readFileSync(join(projectRoot, "package-lock.json"), "utf8"));
    const pinned = Object.entries(packages[""].optionalDependencies).filter(([key]) =>
      key.startsWith("node-"),
    );
    expect(Object.fromEntries(pinned)).toEqual(PINNED_NODE_PACKAGES);
    for (const [key] of pinned) {
      const { os, cpu, hasInstallScript } = packages[`node_modules/${key}`];
      expect([nodePackage(os, cpu), hasInstallScript]).toEqual([key, undefined]);
    }
  });
});
