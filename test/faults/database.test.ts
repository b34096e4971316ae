import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { migrations } from "../../layers/Store/migrations.ts";
import { openDatabase } from "../../layers/Store/openDatabase.ts";
import { openSound } from "../../layers/Store/openSound.ts";
import { folderWith, writeFiles } from "../support/folderWith.ts";
import { standInChat } from "../support/standInChat.ts";
import { expectClear, type Host, hostOf, refusalOf, soon } from "./support/host.ts";
import { openPage } from "./support/page.ts";
import { seeded } from "./support/seed.ts";

const PAGE_BYTES = 4096;
const WORK = "Not committed.\n";

function overwrite(file: string, offset: number, bytes: Uint8Array): void {
  const contents = readFileSync(file);
  contents.set(bytes.subarray(0, contents.length - offset), offset);
  writeFileSync(file, contents);
}

function inDatabase<Value>(file: string, use: (database: DatabaseSync) => Value): Value {
  using database = new DatabaseSync(file);
  return use(database);
}

function spoilFirstPage(file: string, name: string): void {
  const { rootpage } = inDatabase(file, (database) =>
    database.prepare("SELECT rootpage FROM sqlite_schema WHERE name = ?").get(name),
  );
  overwrite(file, (rootpage - 1) * PAGE_BYTES, Buffer.alloc(PAGE_BYTES, "rubbish"));
}

describe("a host whose database is damaged", () => {
  let scene: Awaited<ReturnType<typeof standInChat>>;
  let host: Host;
  let file: string;
  let sound: Buffer;
  let workspace: string;

  beforeAll(async () => {
    scene = await standInChat();
    const { project, model } = scene;
    model.on("Say hello", { text: "Hello, marmalade." });
    host = hostOf(scene.ember);
    file = host.paths.database;
    await host.start();
    const session = await host.shell({ name: "api", dir: project });
    await host.call("panel draw", { session, content: "# Plan" });
    const { id: chat } = await host.call("chat new", { dir: project, agent: "claude" });
    await host.call("send", { session: chat, brief: "Say hello", wait: true, timeout: 60 });
    workspace = (await host.call("workspace new", { name: "kept", project })).path;
    writeFiles(workspace, { "work.txt": WORK });
    await host.call("checkpoint create", {}, project);
    await scene.ember.text("host", "stop");
    sound = readFileSync(file);
  });
  afterAll(() => scene.dispose());

  /** Gives what the first command says beside its answer. */
  async function startAfter(damage: () => void): Promise<string> {
    onTestFinished(async () => {
      await host.expectEcho(await host.shell());
      await scene.ember.text("host", "stop");
      expect(readFileSync(join(workspace, "work.txt"), "utf8")).toBe(WORK);
    });
    writeFileSync(file, sound);
    damage();
    const { code, stderr } = await scene.ember.run(["list"]);
    expect(code, stderr).toBe(0);
    return stderr;
  }

  const cardNames = async () => (await host.call("list")).map(({ name }) => name);
  const oldFileIn = (said: string) => readFileSync(/The old file is (.*)\.$/m.exec(said)[1]);

  test("starts empty if nothing can be read, and keeps the old file", async () => {
    const rubbish = Buffer.alloc(sound.length, "rubbish");
    const said = await startAfter(() => writeFileSync(file, rubbish));

    expectClear(said, /damaged past reading/, /The old file is/);
    expect(oldFileIn(said).equals(rubbish)).toBe(true);
    expect(await scene.ember.run(["list", "--json"])).toMatchObject({ stdout: "[]\n", stderr: "" });
  });

  test("loses only the table with a bad page, and says so in the window", async () => {
    const said = await startAfter(() => spoilFirstPage(file, "panels"));

    expectClear(said, /damaged, and has been rebuilt/, /Check your sessions/);
    expect(await cardNames()).toContain("api");
    expect(await host.call("workspace list")).toMatchObject([{ name: "kept" }]);
    expect(await host.call("checkpoint list", {}, scene.project)).not.toEqual([]);
    expect(await host.call("chat search", { query: "marmalade" })).toHaveLength(1);

    await host.call("focus", { session: "api" });
    const window = await openPage(host);
    await soon(window.banners).toContain("has been rebuilt");
    await window.page.getByRole("button", { name: "Dismiss" }).click();
    await soon(window.banners).toBe("");
  });

  test("keeps what is before the cut in a file that was cut short", async () => {
    const said = await startAfter(() => truncateSync(file, sound.length - PAGE_BYTES - 100));

    expectClear(said, /has been rebuilt/, /Check your sessions/);
    expect(await cardNames()).toContain("api");
  });

  test("goes on if it meets the damage later, and mends it when restarted from the window", async () => {
    const dropTable = () => inDatabase(file, (database) => database.exec("DROP TABLE checkpoints"));
    await startAfter(dropTable);
    await host.call("focus", { session: "api" });
    const window = await openPage(host);

    const refusal = await refusalOf(host.call("checkpoint list", {}, scene.project));
    expectClear(refusal, /is damaged/, /ember host restart/);
    await host.expectEcho("api");
    await soon(window.banners).toMatch(/is damaged.*Restart/);

    await window.page.getByRole("button", { name: "Restart" }).click();
    await soon(window.banners).toContain("has been rebuilt");
    expect(await host.call("checkpoint list", {}, scene.project)).toEqual([]);
    expect(await cardNames()).toContain("api");
  });

  test("starts though no record in any table can be understood", async () => {
    const COLUMNS = `SELECT tables.name AS owner, columns.name FROM pragma_table_list AS tables,
      pragma_table_info(tables.name) AS columns
      WHERE tables.type = 'table' AND columns.name IN ('saved', 'record', 'state', 'value', 'deed', 'figures', 'job')`;
    await startAfter(() =>
      inDatabase(file, (database) => {
        for (const { owner, name } of database.prepare(COLUMNS).all()) {
          database.exec(`UPDATE ${owner} SET ${name} = substr(${name}, 1, 9) || 'rubbish'`);
        }
      }),
    );

    for (const command of ["list", "workspace list", "usage"]) {
      await host.call(command);
    }
  });

  test("leaves one from a newer Ember untouched", async () => {
    writeFileSync(file, sound);
    inDatabase(file, (database) => database.exec("PRAGMA user_version = 9999"));
    const before = readFileSync(file);

    expectClear((await scene.ember.run(["list"])).stderr, /newer Ember/, /Install the latest/);
    expect(readFileSync(file).equals(before)).toBe(true);
  });
});

test("a bad page anywhere costs only the rows near it", () => {
  const ROWS = 3000;
  const folder = folderWith({});
  const original = join(folder, "original.db");
  {
    using database = openDatabase(original, migrations);
    database.exec(`WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${ROWS})
      INSERT INTO orchestrator_turns SELECT n, format('%0100d', n) FROM numbers`);
  }
  const sound = readFileSync(original);
  const isTables = (page: number) =>
    inDatabase(original, (database) =>
      database
        .prepare("SELECT 1 FROM sqlite_schema WHERE rootpage = ? AND name = 'orchestrator_turns'")
        .get(page),
    );
  const pages = fc.integer({ min: 1, max: sound.length / PAGE_BYTES });
  const noise = fc.uint8Array({ minLength: PAGE_BYTES, maxLength: PAGE_BYTES });

  for (const [index, [page, bytes]] of seeded(fc.tuple(pages, noise), 40).entries()) {
    const file = join(folder, `${index}.db`);
    writeFileSync(file, sound);
    overwrite(file, (page - 1) * PAGE_BYTES, bytes);

    using database = openSound(file, migrations).database;
    expect(database.prepare("PRAGMA integrity_check").all()).toEqual([{ integrity_check: "ok" }]);
    const { rows } = database
      .prepare("SELECT count(*) AS rows FROM orchestrator_turns WHERE turn = format('%0100d', id)")
      .get();
    // A page holds 38 of them. All are lost only with the table's own first page, or the list of tables.
    const isVital =
      isTables(page) ||
      page === 1 ||
      sound.subarray((page - 1) * PAGE_BYTES, page * PAGE_BYTES).includes("CREATE ");
    expect(rows, `page ${page}`).toBeGreaterThanOrEqual(isVital ? 0 : ROWS - 45);
  }
  expect(readdirSync(folder).filter((name) => name.endsWith(".new"))).toEqual([]);
});
