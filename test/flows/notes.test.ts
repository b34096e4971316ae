import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import which from "which";
import { distribution } from "../../scripts/build/paths.ts";
import { powerShellLauncher } from "../../src/client/launchers.ts";
import { fakeNotes } from "../fakes/notes.ts";
import { startHarness } from "../harness.ts";
import { emberForTest } from "../support/emberForTest.ts";
import { openFakeWindow } from "../support/fakeWindow.ts";
import { writeFiles } from "../support/folderWith.ts";
import { isInstalled } from "../support/systemPrograms.ts";

function emberWithNotes(files: Record<string, string> = {}) {
  const ember = emberForTest();
  const folder = join(ember.userHome, "Documents", "Ember Notes");
  writeFiles(folder, files);
  return { ember, folder, textOf: (file: string) => readFileSync(join(folder, file), "utf8") };
}

test("the commands work with no host, from words and from standard input", async () => {
  const { ember, folder, textOf } = emberWithNotes({
    "old.md": "# Older\n",
    "todo.MD": "- [ ] x\n",
    ".#old.md": "",
  });
  utimesSync(join(folder, "old.md"), 1000, 1000);

  expect(await ember.text("note", "Release:", "v2/final")).toBe("Release v2 final.md");
  await ember.run(["notes", "append", "v2/FINAL"], { input: "piped é\r\n" });
  expect((await ember.run(["notes", "read", "release"])).stdout).toBe("Release: v2/final\npiped é\n");
  expect(await ember.run(["notes", "write", "release"], { input: "" })).toMatchObject({ code: 2 });
  await ember.run(["notes", "write", "release"], { input: "Shipped\nall of it" });
  expect(textOf("Shipped.md")).toBe("Shipped\nall of it\n");

  expect(await ember.json("notes")).toEqual([
    { title: "Shipped", file: "Shipped.md", modified: expect.any(Number) },
    { title: "Older", file: "old.md", modified: 1_000_000 },
  ]);
  const unseen = await ember.run(["notes", "new", "--open", "Kept"]);
  expect(unseen).toMatchObject({
    code: 0,
    stdout: "Kept.md\n",
    stderr: expect.stringContaining("No window"),
  });
  expect(existsSync(ember.emberHome)).toBe(false);
});

test.runIf(process.platform === "linux")("delete takes that one note to the system's trash", async () => {
  const { ember, folder } = emberWithNotes({ "[ab].md": "Brackets\n", "a.md": "Other\n" });
  await ember.text("notes", "delete", "brackets");

  const trash = join(ember.userHome, ".local", "share", "Trash", "files");
  expect(readdirSync(trash).map((name) => readFileSync(join(trash, name), "utf8"))).toEqual(["Brackets\n"]);
  expect(readdirSync(folder)).toEqual(["a.md"]);
});

test.skipIf(!isInstalled("pwsh"))("the PowerShell launcher passes piped text whole", () => {
  const { ember, textOf } = emberWithNotes({ "Log.md": "Log\n" });
  const target = { home: ember.emberHome, node: process.execPath, cli: join(distribution, "cli.js") };
  writeFileSync(
    join(ember.root, "notes.ps1"),
    powerShellLauncher({ name: "notes", words: ["notes"] }, target),
  );

  const script = "$OutputEncoding = [Text.Encoding]::ASCII; 'naïve 日本' | ./notes.ps1 append log";
  const env = {
    ...ember.environment,
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  };
  execFileSync(which.sync("pwsh"), ["-NoProfile", "-Command", script], { cwd: ember.root, env });
  expect(textOf("Log.md")).toBe("Log\nnaïve 日本\n");
});

describe("a name", () => {
  const files = {
    "Plan.md": "Plan\nfirst",
    "Plan 2.md": "Plan\nsecond",
    "x.md": "Ship\n",
    "y.md": "Shipping costs\nby zone",
    "Todo.md": "- [ ] x\n",
  };

  test("is a file, a whole title or a unique part, and otherwise changes nothing", async () => {
    const notes = fakeNotes(files);
    const { run } = await startHarness({ layers: { Notes: notes.layer } });
    const fileOf = async (note: string) => (await run("notes read", { note })).file;
    expect(await Promise.all(["plan 2", "PLAN.md", "ship", "COSTS", "/notes/x.md"].map(fileOf))).toEqual([
      "Plan 2.md",
      "Plan.md",
      "x.md",
      "y.md",
      "x.md",
    ]);

    await expect(run("notes delete", { note: "plan" })).rejects.toThrow(
      'could be "Plan 2.md" (Plan), "Plan.md"',
    );
    await expect(run("notes write", { note: "shi", text: ["x"] })).rejects.toThrow("could be");
    await expect(run("notes delete", { note: "todo.md" })).rejects.toThrow("is the todo list");
    await expect(run("notes delete", { note: " " })).rejects.toThrow("No note is called");
    expect([Object.fromEntries(notes.files), notes.trashed]).toEqual([files, []]);
  });

  test("still finds an empty file after an append has given it a title", async () => {
    const { run } = await startHarness({ files: { "Documents/Ember Notes/log.md": "" } });
    await run("notes append", { note: "log", text: ["**Built** [2**10](https://ci.test/1)"] });
    expect(await run("notes append", { note: "log", text: ["Tested"] })).toMatchObject({
      file: "log.md",
      title: "Built 2**10",
    });
  });

  test("never reaches outside the folder, and a search finds words anywhere in a note", async () => {
    const inFolder = Object.entries(files).map(([name, text]) => [`Documents/Ember Notes/${name}`, text]);
    const { run, home } = await startHarness({
      files: { ...Object.fromEntries(inFolder), "Documents/secret.md": "Secret" },
    });
    const folder = join(home.userHome, "Documents", "Ember Notes");
    for (const note of [
      "../secret.md",
      "../secret",
      `${folder}/../secret.md`,
      join(folder, "../secret.md"),
      "..",
    ]) {
      await expect(run("notes append", { note, text: ["x"] })).rejects.toThrow("No note is called");
    }

    expect(await run("notes search", { words: ["ZONE", "ship"] })).toMatchObject({
      notes: [{ file: "y.md", excerpt: "by zone" }],
      total: 1,
    });
    expect(await run("notes search", { words: [".*"] })).toEqual({ notes: [], total: 0 });
  });
});

test("a session is covered only for a person at its prompt, with a window on the same folder", async () => {
  const harness = await startHarness({ layers: { Notes: fakeNotes().layer } });
  const { id: session } = await harness.session();
  const typed = { cover: { page: "notes" }, folder: "/notes", atPrompt: true, orPage: false };
  const isShown = async (input, caller) => (await harness.run("cover", { ...typed, ...input }, caller)).shown;
  expect(await isShown({}, { session })).toBe(false);

  const window = await openFakeWindow(harness);
  expect(await isShown({ atPrompt: false }, { session })).toBe(false);
  expect(await isShown({}, { session, rights: "agent" })).toBe(false);
  expect(await isShown({}, {})).toBe(false);
  await expect(isShown({ folder: "/other" }, { session })).rejects.toThrow("The window shows /notes");

  await isShown({}, { session });
  await isShown({ orPage: true }, {});
  await isShown({ orPage: true }, { session, rights: "agent" });
  const shownAs = () => window.events.flatMap((event) => (event.kind === "run" ? event.input.as : []));
  await expect.poll(shownAs).toEqual(["cover", "page", "offer"]);
});
