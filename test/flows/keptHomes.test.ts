import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { readWindowState, writeWindowState } from "../../src/desktop/windowState.ts";
import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { readRequest } from "../../src/domain/commands/readRequest.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { routes } from "../../src/domain/host/routes.ts";
import { startHarness } from "../harness.ts";
import { AS_PHONE, askWithToken } from "../promises/askWithToken.ts";
import { filesUnder, KEPT_HOMES, keptReleases, TOKENS, tablesOf, unpackHome } from "../promises/keptHome.ts";
import { folderWith, writeFiles } from "../support/folderWith.ts";
import { CONVERSATION } from "../support/furnishedEmber.ts";
import { git } from "../support/repository.ts";
import { scratchEmber } from "../support/scratchEmber.ts";
import { standInGitHub } from "../support/standInGitHub.ts";

const HEADLESS_AGENT = join(import.meta.dirname, "..", "fakes", "headlessAgent.js");
const manifest = buildManifest(commandTable);

function copyOf(release: string, userHome = folderWith()) {
  const answers = unpackHome(release, userHome);
  const read = (file: string) => readFileSync(join(userHome, file), "utf8");
  const openDatabase = () => new DatabaseSync(join(userHome, ".ember", "state.db"));

  /** The clock stands where it did, so that nothing has aged out. */
  async function start() {
    const host = await startHarness({ userHome, startTime: answers.writtenAt });
    function ember(words: string[], folder = "src/door") {
      const { command, input } = readRequest(manifest, words);
      return host.run(command.name, input, { cwd: join(userHome, folder) });
    }
    return { ...host, ember };
  }

  function rowCounts(): Record<string, number> {
    using database = openDatabase();
    const count = (table: string) => database.prepare(`SELECT count(*) AS rows FROM ${table}`).get().rows;
    return Object.fromEntries(tablesOf(database).map((table) => [table, count(table)]));
  }
  return { userHome, answers, read, openDatabase, start, rowCounts };
}

test("this version has a home", () => {
  expect(keptReleases()).toContain(packageJson.version);
});

describe.each(keptReleases())("the home that %s wrote", (release) => {
  test("opens whole, and can be worked on", async () => {
    const { userHome, answers, read, start, rowCounts } = copyOf(release);
    const rowsBefore = rowCounts();
    // While GitHub gives no answer, the board shows what was stored.
    standInGitHub(join(userHome, "bin"), userHome).set({ trouble: "rate-limit" });
    const { ember, url, programs, stop } = await start();

    for (const { words, answer } of answers.commands) {
      expect.soft({ answer: await ember(words) }, words.join(" ")).toMatchObject({ answer });
    }
    expect((await ember(["projects"])).map(({ name }) => name)).toContain("shop");
    const check = (token: string, headers: object) => askWithToken("GET", url + routes.check, token, headers);
    expect((await check(TOKENS.window, { origin: url })).status).toBe(204);
    expect((await check(TOKENS.device, AS_PHONE)).status).toBe(204);

    writeFiles(userHome, {
      "bin/claude": "#!/bin/sh\n",
      [`.claude/projects/shop/${CONVERSATION}.jsonl`]: "{}\n",
    });
    await ember(["key", "api", "enter"]);
    await expect.poll(() => JSON.stringify(programs.map(({ launch }) => launch))).toContain(CONVERSATION);

    const [message] = (await ember(["chat", "entries", "cart"])).entries;
    const image = await ember(["chat", "image", "--session", "cart", "--image", message.images[0]]);
    expect(atob(image.data)).toContain("PNG");
    const oldChat = (await ember(["chat", "list"])).find(({ isOpen }) => !isOpen);
    await ember(["chat", "reopen", oldChat.id]);
    expect((await ember(["chat", "export", "old idea"])).markdown).toContain("is written");

    await ember(["workspace", "restore", "Shelved"]);
    expect(read(".ember/worktrees/shop/shelved/idea.txt")).toBe("Not committed\n");
    expect(read(".ember/worktrees/shop/shelved/.env")).toBe("COLOUR=amber\n");

    const workspace = ".ember/worktrees/shop/total";
    git(join(userHome, workspace), "restore", ".");
    await ember(["checkpoint", "restore", (await ember(["checkpoint", "list"], workspace))[0].id], workspace);
    expect(read(`${workspace}/src/cart/total.js`)).toContain("total = 3");

    await ember(["map", "restore", "Deleted"]);
    expect((await ember(["map", "show", "Deleted"])).parts).toHaveLength(5);
    const skills = await ember(["install-skill", "visualize", "--project"], "src/shop");
    expect(skills.map(({ status }) => status).join()).toMatch(/^((current|updated),?)+$/);

    await stop();
    const shrunk = Object.entries(rowCounts()).filter(([table, rows]) => rows < rowsBefore[table]);
    expect(shrunk).toEqual([]);
  });

  test("has a loop that was killed, which goes on", async () => {
    const ember = scratchEmber();
    onTestFinished(ember.dispose);
    const { answers } = copyOf(release, ember.userHome);
    const cwd = join(ember.userHome, "src", "door");
    writeFiles(ember.root, {
      "bin/claude": `#!/bin/sh\nexec node '${HEADLESS_AGENT}'\n`,
      "home/.gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
    });

    const status = await ember.run(["status", "--json"], { cwd });
    expect(JSON.parse(status.stdout)).toMatchObject(answers.loop);

    const { code, stdout, stderr } = await ember.run(["resume", "--json"], { cwd });
    expect(code, stderr).toBe(0);
    expect(JSON.parse(stdout).slices).toMatchObject([{ id: "002:ac-001", result: "done" }]);
  });

  test("has a row in every table, and no path of the machine that wrote it", () => {
    expect(Object.entries(copyOf(release).rowCounts()).filter(([, rows]) => rows === 0)).toEqual([]);
    const folder = join(KEPT_HOMES, release);
    const namesMachine = (file: string) =>
      /(^|[^\w.-])\/(tmp|var|home|Users|opt|usr)\//.test(readFileSync(join(folder, file), "latin1"));
    expect(filesUnder(folder).filter(namesMachine)).toEqual([]);
  });
});

describe("what a newer Ember wrote is refused, and left as it is", () => {
  const [release] = keptReleases();

  /** Raises the version in a file, and gives a check that it has not changed since. */
  function raise(userHome: string, file: string, version: RegExp) {
    const path = join(userHome, file);
    const text = readFileSync(path, "utf8");
    expect(text, file).toMatch(version);
    const newer = text.replace(version, (found) => found.replace(/\d+$/, "999"));
    writeFileSync(path, newer);
    return () => expect.soft(readFileSync(path, "utf8") === newer, `${file} is untouched`).toBe(true);
  }

  test("the database", async () => {
    const { read, openDatabase, start } = copyOf(release);
    {
      using database = openDatabase();
      database.exec("PRAGMA user_version = 999");
    }
    const before = read(".ember/state.db");
    await expect(start()).rejects.toThrow("written by a newer Ember");
    expect(read(".ember/state.db") === before).toBe(true);
  });

  test("settings, maps, history, skills, and the records of sessions and chats", async () => {
    const { userHome, openDatabase, start } = copyOf(release);
    const history = filesUnder(userHome).filter((file) => file.endsWith(".ansi"));
    const checks = [
      raise(userHome, ".ember/config.json", /"version": \d+/),
      raise(userHome, ".ember/maps/shop/model.json", /"format": ?\d+/),
      raise(userHome, "src/shop/.claude/skills/visualize/SKILL.md", /ember-skill \d+/),
      ...history.map((file) => raise(userHome, file, /^ember-history \d+/)),
    ];
    using database = openDatabase();
    database.exec(`
      UPDATE sessions SET saved = json_set(saved, '$.version', 999) WHERE name IN ('api', 'yonder');
      UPDATE chats SET record = json_set(record, '$.version', 999);
    `);
    const records = database.prepare(`
      SELECT saved FROM sessions WHERE name IN ('api', 'yonder') UNION ALL SELECT record FROM chats ORDER BY 1
    `);
    const recordsBefore = records.all();
    const { ember, stop } = await start();

    await expect(ember(["set", "font.size", "12"])).rejects.toThrow("newer Ember");
    await expect(ember(["map", "refresh", "shop"])).rejects.toThrow("newer Ember");
    const skills = await ember(["install-skill", "visualize", "--project"], "src/shop");
    expect(skills.map(({ status }) => status)).toContain("newer");
    expect((await ember(["list"])).map(({ name }) => name).sort()).toEqual(["build", "links"]);
    await stop();

    expect(records.all()).toEqual(recordsBefore);
    for (const check of checks) {
      check();
    }
  });

  test.each([".ember/state.json", ".ember/config.json", ".git/ember-loop/journals/checkout.json"])(
    "the loop's %s",
    async (file) => {
      const ember = scratchEmber();
      onTestFinished(ember.dispose);
      const cwd = join(copyOf(release, ember.userHome).userHome, "src", "door");
      const isUntouched = raise(cwd, file, /"version": ?\d+/);

      // While a slice is unfinished, a change to the other two counts as its agent's, and is put back.
      const isJournal = file.includes("journals");
      if (!isJournal) {
        rmSync(join(cwd, ".git", "ember-loop"), { recursive: true });
      }

      const { code, stdout, stderr } = await ember.run([isJournal ? "resume" : "init"], { cwd });
      expect(stdout + stderr).toContain("newer Ember");
      expect(code).toBe(1);
      isUntouched();
    },
  );

  test("the window's place", () => {
    const folder = folderWith();
    const file = join(folder, "window.json");
    const colors = { dark: true, background: "#000000", foreground: "#ffffff" };
    const state = { bounds: { x: 0, y: 0, width: 900, height: 600 }, maximized: false, colors };
    writeWindowState(file, state);
    const isUntouched = raise(folder, "window.json", /"version":\d+/);

    expect(readWindowState(file)).toBeNull();
    writeWindowState(file, state);
    isUntouched();
  });
});
