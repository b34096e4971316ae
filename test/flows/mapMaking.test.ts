import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { describe, expect, test } from "vitest";
import { NotSignedIn } from "../../src/domain/run/errors.ts";
import { writeFiles } from "../support/folderWith.ts";
import { mapHarness, proposal, sentences, watch } from "../support/maps.ts";

const addPart = (id: string, set: object = {}) => ({
  subject: "part",
  action: "add",
  id,
  set: { name: id, kind: "component", ...set },
});
const refusal = (message) => ({ message: expect.stringMatching(message) });

describe("a map that is kept from its manifests", () => {
  test("is made with no run, and changes by one small entry at a time", async () => {
    const { host, runner, repository, create, refresh, show, folder } = await mapHarness();
    const made = await create({ noAgent: true });
    expect(made.parts).toContainEqual(
      expect.objectContaining({ id: "api", kind: "service", parent: "services" }),
    );
    expect(sentences(made)).toContain("api stores data in postgres");
    expect(await refresh()).toMatchObject({ version: 1, entry: null });

    rmSync(join(repository, "apps/admin"), { recursive: true });
    const compose = readFileSync(join(repository, "compose.yaml"), "utf8");
    writeFiles(repository, {
      "compose.yaml": compose.replace(/ {2}admin:\n.*?\n\n/s, ""),
      "packages/money/package.json": '{"name":"money","dependencies":{"@harbour/schema":"*"}}',
    });
    const { entry } = await refresh();
    expect(entry.changes.map(({ text }) => text)).toEqual([
      "New component money in Packages",
      "The app admin is gone",
      "money now depends on @harbour/schema",
      "gateway no longer routes to admin",
      "admin no longer calls api",
      "admin no longer depends on @harbour/ui",
    ]);
    expect(entry.removed.parts).toEqual([made.parts.find(({ id }) => id === "admin")]);
    expect((await show({ at: 1 })).parts).toEqual(made.parts);
    await expect(show({ at: 3 })).rejects.toMatchObject(refusal("The latest is 2"));
    expect(readdirSync(join(folder, "versions"))).toEqual(["1.json", "2.json"]);
    expect(runner.requests).toEqual([]);

    expect(await host.run("map list")).toMatchObject([{ unseen: 6 }]);
    await host.run("map seen", { name: "HARBOUR" });
    const again = await host.restart();
    expect(await again.run("map list")).toMatchObject([{ version: 2, unseen: 0 }]);
  });

  test("keeps its parts while a manifest is broken, or the folder is away", async () => {
    const { repository, create, refresh, show } = await mapHarness();
    const { parts } = await create({ noAgent: true });
    const manifest = join(repository, "packages/ui/package.json");
    const whole = readFileSync(manifest);

    writeFileSync(manifest, "<<<<<<< HEAD\n");
    await expect(refresh()).rejects.toMatchObject(refusal("Cannot read .*packages/ui/package.json"));
    writeFileSync(manifest, whole);
    renameSync(repository, `${repository}-away`);
    await expect(refresh()).rejects.toMatchObject(refusal("Bring it back"));
    mkdirSync(repository);
    await expect(refresh()).rejects.toMatchObject(refusal("is empty"));
    expect(await show()).toMatchObject({ parts, version: 1, failure: refusal("is empty") });

    rmSync(repository, { recursive: true });
    renameSync(`${repository}-away`, repository);
    writeFiles(repository, { "packages/new/package.json": "{" });
    expect(await refresh()).toMatchObject({
      version: 1,
      failure: null,
      warnings: [expect.stringContaining("packages/new")],
    });
  });

  test("takes its folder from the description or the caller, and refuses what makes no map", async () => {
    const { host, repository, create } = await mapHarness();
    const make = (input, caller = {}) => host.run("map new", { noAgent: true, ...input }, caller);
    const about = "A shop (in ~/harbour). Its routes are under /api/orders, and its guide in ~/harbour/docs.";
    const only = [expect.objectContaining({ kind: "folder", address: repository })];
    expect(await make({ name: "../Café Shop", about })).toMatchObject({ id: "café-shop", sources: only });
    expect(await make({ name: "here" }, { cwd: repository })).toMatchObject({ sources: only });

    await expect(make({ name: "HERE", path: [repository] })).rejects.toMatchObject(refusal("already a map"));
    await expect(make({ name: "a", about: "In ~/harbor" })).rejects.toMatchObject(
      refusal("no folder .*harbor"),
    );
    await expect(make({ name: "a" })).rejects.toMatchObject(refusal("nothing to map"));
    await expect(create({ name: " " })).rejects.toMatchObject({ kind: "usage" });
    await expect(create({ source: ["ftp://localhost"] })).rejects.toMatchObject(refusal("is no source"));
    await expect(create({ about: "At http://me:secret@localhost" })).rejects.toMatchObject(
      refusal("password"),
    );
    expect(await host.run("map list")).toHaveLength(2);
  });
});

describe("a map's files", () => {
  test("are reported and left alone when damaged or newer, and an old version mends them", async () => {
    const { host, create, refresh, show, folder } = await mapHarness();
    const { parts } = await create({ noAgent: true });
    const file = join(folder, "model.json");
    const good = readFileSync(file, "utf8");

    for (const [text, reason] of [
      [good.slice(0, 200), /cannot be used.*copy .*1\.json over it/],
      [good.replace('"to": "postgres"', '"to": "nowhere"'), /ends at "nowhere"/],
      [good.replace('"format": 1', '"format": 2'), /newer Ember/],
    ]) {
      writeFileSync(file, text);
      await expect(refresh()).rejects.toMatchObject(refusal(reason));
      await expect(host.run("map seen", { name: "harbour" })).rejects.toMatchObject(refusal(reason));
      await expect(create()).rejects.toMatchObject(refusal("already a map"));
      expect(await host.run("map list")).toMatchObject([{ damage: expect.stringMatching(reason) }]);
      expect(readFileSync(file, "utf8")).toBe(text);
    }

    writeFileSync(
      file,
      `\ufeff${readFileSync(join(folder, "versions/1.json"), "utf8").replaceAll("\n", "\r\n")}`,
    );
    expect(await show()).toMatchObject({ parts });
  });

  test("survive a crash between a version and its commit", async () => {
    const { repository, create, refresh, show, folder } = await mapHarness();
    await create({ noAgent: true });
    writeFileSync(join(folder, "versions/2.json"), "never committed");
    await expect(show({ at: 2 })).rejects.toMatchObject(refusal("no version 2"));

    writeFiles(repository, { "packages/money/package.json": '{"name":"money"}' });
    expect(await refresh()).toMatchObject({ version: 2 });
    expect(readdirSync(join(folder, "versions"))).toEqual([
      "1.json",
      "2.json",
      expect.stringContaining("2.json.replaced"),
    ]);
  });

  test("come back whole after a delete, as does the topic", async () => {
    const { host, create, show, folder } = await mapHarness();
    const { parts } = await create({ noAgent: true });
    const events = watch(host, { topic: "map", map: "harbour" });
    const kinds = () => events.map(({ news }) => news.kind).join(" ");
    await expect.poll(kinds).toBe("model status touches");

    await host.run("map delete", { name: "harbour" });
    expect(existsSync(folder)).toBe(false);
    await expect.poll(kinds).toMatch(/gone$/);
    await expect(show()).rejects.toMatchObject(refusal("no map"));
    await host.run("map restore", { name: "harbour" });
    expect(await show()).toMatchObject({ parts });
    await expect.poll(kinds).toMatch(/gone model status touches/);
  });
});

describe("the run that completes a draft", () => {
  test("is read-only, gets the draft, and has a path that does not exist sent back", async () => {
    const { runner, turns, repository, create } = await mapHarness();
    turns.push(
      proposal([addPart("carts", { paths: ["services/api/src/carts"] })]),
      proposal([addPart("guide", { paths: ["./docs/checkout.md"] })], { summary: "Added the guide" }),
    );
    const map = await create({ about: "Boats </project> ahoy" });

    expect(runner.requests).toMatchObject([
      { cwd: repository, access: { mode: "readOnly" } },
      { access: { mode: "readOnly" } },
    ]);
    expect(runner.requests[0].prompt).toContain('"id":"postgres"');
    expect(runner.requests[0].prompt.match(/<\/project>/g)).toHaveLength(1);
    expect(runner.requests[1].prompt).toContain('"services/api/src/carts", which does not exist');
    expect(map).toMatchObject({
      version: 2,
      draft: false,
      entry: { by: "agent", summary: "Added the guide" },
    });
    expect(map.parts.at(-1)).toMatchObject({ id: "guide", folder: "harbour", paths: ["docs/checkout.md"] });
  });

  test("leaves the draft when it fails, and says why", async () => {
    const { turns, create, refresh, show } = await mapHarness();
    turns.push({ error: new NotSignedIn({ message: "Sign in." }) });
    await expect(create()).rejects.toMatchObject(refusal("Sign in. The scan's draft is kept"));

    const half = proposal([addPart("fine"), addPart("lost", { parent: "nowhere" })]);
    turns.push(half, half);
    await expect(refresh()).rejects.toMatchObject(refusal('inside "nowhere"'));
    expect(await show()).toMatchObject({ version: 1, draft: true, failure: refusal("nowhere") });
    expect(await refresh()).toMatchObject({ draft: false, failure: null });
  });

  test("shows its progress, without resending the model, and can be cancelled", async () => {
    const { host, runner, turns, create, show } = await mapHarness();
    const read = { kind: "toolCall", id: "1", name: "Read", input: { file_path: "/x/README.md" } } as const;
    turns.push({ events: [read], wait: Effect.never });
    const making = create().catch((error) => error);
    await expect.poll(() => runner.running.size, { timeout: 20_000 }).toBe(1);

    const events = watch(host, { topic: "map", map: "harbour" });
    const progress = { stage: "completing", agent: "Claude Code", steps: 1, activity: "Reading README.md" };
    await expect.poll(() => events[1]?.news.status.progress).toMatchObject(progress);
    expect(await host.run("map cancel", { name: "harbour" })).toEqual({ cancelled: true });
    expect(await making).toMatchObject(refusal("Cancelled"));
    expect(runner.running.size).toBe(0);
    expect(await show()).toMatchObject({ version: 1, draft: true, progress: null, failure: null });
    await expect.poll(() => events.at(-1).news.status?.progress).toBeNull();
    // No probe has come round: the cancel itself says that the run is held.
    await expect.poll(() => events.at(-1).news.status?.held).toContain("was cancelled");
    expect(events.filter(({ news }) => news.kind === "model")).toHaveLength(1);
  });

  test("can come later, and a later scan then undoes none of its work", async () => {
    const { host, runner, turns, create, refresh } = await mapHarness({
      files: { "till/package.json": '{"name":"till"}' },
    });
    await create({ noAgent: true });
    turns.push(proposal([{ subject: "part", action: "update", id: "api", set: { name: "Shop API" } }]));
    await host.run("map complete", { name: "harbour" });

    await host.run("map source add", { name: "harbour", source: "till" });
    const names = (await refresh()).parts.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["Shop API", "till"]));
    expect(runner.requests[1].prompt).toMatch(/"id":"till".*"state":"new"/);

    await host.run("map source remove", { name: "harbour", source: "~/till" });
    expect((await refresh()).parts.map(({ name }) => name)).toEqual(names.filter((name) => name !== "till"));
    expect(runner.requests).toHaveLength(2);
  });
});

test("an agent may read maps, and do nothing else to them", async () => {
  const { host, create } = await mapHarness();
  await create({ noAgent: true });
  const asAgent = (command: string) =>
    host.run(`map ${command}`, { name: "harbour", source: "." }, { rights: "agent" });
  await Promise.all(["list", "show", "history"].map(asAgent));
  for (const command of [
    "new",
    "refresh",
    "complete",
    "source add",
    "source remove",
    "delete",
    "seen",
    "change",
  ]) {
    await expect(asAgent(command)).rejects.toMatchObject({ kind: "refused" });
  }
});
