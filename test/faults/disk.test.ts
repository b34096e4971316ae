import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { emberOnSmallDisk, whyNoDisk } from "./support/disk.ts";
import { expectClear, refusalOf, soon } from "./support/host.ts";
import { openPage } from "./support/page.ts";

const EDITED = "Edited, and not committed.\n";

const obstacle = whyNoDisk();
beforeEach(({ skip }) => skip(obstacle !== undefined, obstacle));

/** Something of each kind is stored, and each of `writes` would change one of them. */
async function furnishedDisk() {
  const disk = await emberOnSmallDisk(onTestFinished);
  const { host, project, outside } = disk;
  const call = (command: string, input = {}) => host.call(command, input, project);
  await host.start();
  const session = await host.shell({ dir: project, name: "api" });
  await call("notes new", { text: ["# Plan"] });
  await call("todo add", { text: ["First"] });
  await call("set", { path: "font.size", value: "14" });
  await call("map new", { name: "shop", path: [project], noAgent: true });
  const workspace = await call("workspace new", { name: "kept", project });
  const edited = [project, workspace.path].map((folder) => outside(join(folder, "README.md")));
  for (const file of edited) {
    writeFileSync(file, EDITED);
  }

  const writes = {
    "notes append": { note: "Plan", text: ["More"] },
    "todo add": { text: ["Second"] },
    set: { path: "font.size", value: "15" },
    "map new": { name: "other", path: [project], noAgent: true },
    "workspace new": { name: "other", project },
    "workspace archive": { workspace: "kept" },
    "checkpoint create": {},
    "review discard": { path: "README.md" },
  };

  const stored = async () => ({
    note: (await call("notes read", { note: "Plan" })).text,
    todo: await call("todo list"),
    setting: await call("get", { path: "font.size" }),
    maps: (await call("map list")).map(({ name }) => name),
    workspaces: (await call("workspace list")).map(({ name }) => name),
    files: edited.map((file) => readFileSync(file, "utf8")),
    notesFolder: readdirSync(outside(disk.notes)),
  });

  async function expectRefused(cause: RegExp, nextStep: RegExp) {
    const before = await stored();
    for (const [command, input] of Object.entries(writes)) {
      expectClear(`${command}: ${await refusalOf(call(command, input))}`, cause, nextStep);
    }
    // These run in the CLI's own process.
    for (const words of [["init"], ["set", "font.size", "16"]]) {
      const { code, stderr } = await disk.run(...words);
      expect(code).toBe(1);
      expectClear(stderr, cause, nextStep);
    }
    expect(await stored()).toEqual(before);

    await call("type", { session, text: "seq 30000", enter: true });
    await host.expectEcho(session);
    await host.expectEcho(await host.shell({ name: "late" }));
  }

  async function expectAccepted() {
    for (const [command, input] of Object.entries(writes)) {
      await call(command, input);
    }
  }

  return { ...disk, session, expectRefused, expectAccepted };
}

test("a full disk refuses each write, loses nothing, and is saved to again once it has room", async () => {
  const disk = await furnishedDisk();
  const { host, session } = disk;
  const window = await openPage(host);
  disk.fill();

  await disk.expectRefused(/disk is full/, /Free some room/);
  const renamed = await disk.run("rename", session, "renamed");
  expect(renamed.code).toBe(0);
  expectClear(renamed.stderr, /disk is full/, /Free some room/);
  await soon(window.banners).toMatch(/disk is full.*Free some room.*Sessions go on/);

  disk.makeRoom();
  await soon(window.banners).toBe("");
  await host.kill();
  await host.start();
  expect((await host.call("list")).map(({ name }) => name)).toEqual(["renamed", "late"]);
  await disk.expectAccepted();
  expect(host.log()).not.toMatch(/ENOSPC[^\n]*\n.*writeSync/);
});

test("a host that cannot start on a full disk says so, and harms nothing", async () => {
  const { host, run, fill, makeRoom } = await emberOnSmallDisk(onTestFinished);
  await host.start();
  await host.shell({ name: "api" });
  await run("host", "stop");
  fill();

  const { code, stderr } = await run("list");
  expect(code).toBe(1);
  expectClear(stderr, /disk.* is full/, /Free some room/);

  makeRoom();
  await host.start();
  expect(await host.call("list")).toMatchObject([{ name: "api" }]);
});

test("a read-only folder refuses each write, and loses nothing", async () => {
  const disk = await furnishedDisk();
  const makeWritable = disk.makeReadOnly(dirname(disk.home));

  await disk.expectRefused(/read-only/, /Make it writable|Set EMBER_NOTES_DIR|Check that its disk/);
  const window = await openPage(disk.host);
  await window.page.getByRole("button", { name: /^Todo/ }).click();
  await window.page.getByRole("textbox").first().fill("From the window");
  await window.page.keyboard.press("Enter");
  await window.page
    .getByText(/read-only here\. Set EMBER_NOTES_DIR/)
    .first()
    .waitFor();
  await window.page.close();

  await disk.run("host", "stop");
  expectClear((await disk.run("list")).stderr, /read-only/, /Set EMBER_HOME/);
  makeWritable();
  await disk.host.start();
  await disk.expectAccepted();
});
