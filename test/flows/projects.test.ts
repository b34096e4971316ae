import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, renameSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { describe, expect, test } from "vitest";
import { portsOver } from "../../layers/Ports/PortsLive.ts";
import { throughLsof } from "../../layers/Ports/throughPrograms.ts";
import { Ports } from "../../services/Ports.ts";
import { Surroundings } from "../../services/Surroundings.ts";
import { startHarness } from "../harness.ts";
import { writeFiles } from "../support/folderWith.ts";
import { startListener } from "../support/listener.ts";
import { git, makeRepository } from "../support/repository.ts";
import { isInstalled } from "../support/systemPrograms.ts";

const eventually = (read) => expect.poll(read, { timeout: 30_000 });

async function hostWithShop(files = {}) {
  const host = await startHarness();
  const shop = makeRepository(join(host.home.userHome, "shop"), files);
  const checkoutIn = async (dir: string) =>
    (await host.run("project show", { session: (await host.session({ dir })).id })).checkout;
  return { host, shop, checkoutIn };
}

describe.skipIf(process.platform === "win32")("projects", () => {
  test("a checkout counts every changed file once, and a worktree belongs to its repository", async () => {
    const { host, shop, checkoutIn } = await hostWithShop({ "old.txt": "some words\n", "src/a.ts": "" });
    git(shop, "worktree", "add", "--detach", "../shop-fix");
    git(shop, "mv", "old.txt", "new.txt");
    writeFiles(shop, { "README.md": "changed", "fresh/one": "", "fresh/two\n? three": "" });

    expect(await checkoutIn(join(shop, "src"))).toEqual({
      project: shop,
      root: shop,
      status: { head: "main", detached: false, changedFiles: 4 },
      problem: null,
    });
    expect(await checkoutIn(`${shop}-fix`)).toMatchObject({
      project: shop,
      status: { head: git(shop, "rev-parse", "--short=7", "HEAD"), detached: true, changedFiles: 0 },
    });
    expect(await checkoutIn(host.home.userHome)).toBe(null);

    const blog = makeRepository(join(host.home.userHome, "blog"));
    await host.run("project add", { dir: "~/blog" });
    const again = await host.restart();
    const names = async () => (await again.run("projects")).map(({ name }) => name).sort();
    expect(await names()).toEqual(["blog", "shop"]);
    renameSync(blog, `${blog}-away`);
    expect(await names()).toEqual(["shop"]);
    renameSync(`${blog}-away`, blog);
    await again.run("project forget", { project: "BLOG" });
    await expect(again.run("project open", { project: "blog" })).rejects.toThrow(
      'There is no project "blog"',
    );
  });

  test("no program that a repository names is run, and its index is left alone", async () => {
    const { host, shop, checkoutIn } = await hostWithShop({ ".gitattributes": "*.md filter=tidy.up\n" });
    const ran = join(host.home.userHome, "ran");
    const note = (name: string) => `echo ${name} >> ${ran}; cat`;
    makeRepository(join(shop, "inner"), { ".gitattributes": "*.md filter=inner\n" });
    git(shop, "add", "inner");
    git(join(shop, "inner"), "config", "filter.inner.clean", note("submodule"));
    writeFiles(shop, {
      ".git/more": `[filter "tidy.up"]\nclean = "${note("filter")}"\nrequired = true\n`,
      ".git/monitor": `#!/bin/sh\necho monitor >> ${ran}\nexit 1\n`,
      ".git/hooks/post-index-change": `#!/bin/sh\necho hook >> ${ran}\n`,
    });
    appendFileSync(join(shop, ".git/config"), "[include]\npath = more\n[core]\nfsmonitor = .git/monitor\n");
    for (const file of ["README.md", "inner/README.md"]) {
      utimesSync(join(shop, file), 1, 1);
    }

    const indexWritten = statSync(join(shop, ".git/index")).mtimeMs;
    expect((await checkoutIn(shop)).status).toEqual({ head: "main", detached: false, changedFiles: 1 });
    expect(existsSync(ran)).toBe(false);
    expect(statSync(join(shop, ".git/index")).mtimeMs).toBe(indexWritten);

    git(shop, "status");
    expect(new Set(readFileSync(ran, "utf8").trim().split("\n"))).toEqual(
      new Set(["filter", "monitor", "hook", "submodule"]),
    );

    appendFileSync(join(shop, ".git/config"), '[filter "a=b"]\nclean = cat\n');
    expect((await checkoutIn(shop)).problem).toContain("a filter that Ember cannot turn off");
  });

  test("calls on one repository never overlap, and a failure is told with its cause", async () => {
    const slowGit =
      '#!/bin/sh\nmkdir ~/busy || touch ~/overlapped\nsleep 0.05\nrm -r ~/busy\necho "fatal: no luck" >&2\nexit 128\n';
    const host = await startHarness({ files: { "bin/git": slowGit } });
    const { id } = await host.session({ dir: makeRepository(join(host.home.userHome, "shop")) });
    const answers = await Promise.all([1, 2, 3].map(() => host.run("project show", { session: id })));
    expect(answers[0].checkout).toMatchObject({
      status: null,
      problem: expect.stringContaining("fatal: no luck"),
    });
    expect(existsSync(join(host.home.userHome, "overlapped"))).toBe(false);
  });

  test("scripts come from the nearest files, with the repository's package manager", async () => {
    const scripts = { dev: "vite", "//": "a comment", "--inspect": "x", "a; b": "odd" };
    const { host, shop } = await hostWithShop({
      "package.json": '{"packageManager": "yarn@4.1.0"}',
      "package-lock.json": "{}",
      Makefile: "dev:\r\n\ttouch $(shell touch ran)\r\n",
      "web/package.json": `\ufeff${JSON.stringify({ scripts })}`,
      "web/src/a.ts": "",
    });
    writeFiles(host.home.userHome, { "bin/yarn": "#!/bin/sh\n" });
    const dir = join(shop, "web/src");
    expect((await host.run("scripts", { dir })).scripts).toEqual([
      { name: "dev", runner: "yarn", detail: "vite", dir: join(shop, "web") },
      { name: "a; b", runner: "yarn", detail: "odd", dir: join(shop, "web") },
      { name: "dev", runner: "make", detail: "", dir: shop },
    ]);
    expect(existsSync(join(shop, "ran"))).toBe(false);

    await host.run("script", { name: "a; b", dir });
    expect(host.programs.at(-1).launch).toMatchObject({ args: ["run", "a; b"], cwd: join(shop, "web") });
    await expect(host.run("script", { name: "dve", dir })).rejects.toThrow("Did you mean dev?");

    writeFiles(shop, { "web/package.json": '{\n"scripts": {,}}' });
    expect(await host.run("scripts", { dir })).toMatchObject({
      scripts: [{ runner: "make" }],
      problems: [expect.stringMatching(/web\/package.json is not valid JSON.*line 2/)],
    });
  });

  test("the editor is the setting's, else VISUAL's, and a file's name never becomes a flag", async () => {
    const { host, shop } = await hostWithShop({ "+q": "", "src/a.ts": "" });
    const { environment, userHome } = host.home;
    await expect(host.run("edit", { file: "shop/+q" })).rejects.toThrow("ember set editor");
    await expect(host.run("edit", { file: "shop/none:3" })).rejects.toThrow("There is no file");

    writeFiles(userHome, { "bin/nano": "#!/bin/sh\n", "my tools/hx": "#!/bin/sh\n" });
    const caller = { cwd: shop, environment: { ...environment, VISUAL: "nano -w", EDITOR: "ed" } };
    await host.run("edit", { file: "+q:7" }, caller);
    expect(host.programs.at(-1).launch.args).toEqual(["-w", "+7", join(shop, "+q")]);
    await host.run("set", { path: "editor", value: "~/my tools/hx" });
    await host.run("edit", { file: "+q", line: 2, column: 5 }, caller);
    expect(host.programs.at(-1).launch.args).toEqual([`${shop}/+q:2:5`]);

    const { id: pane } = await host.session({ dir: join(shop, "src") });
    const paths = ["a.ts", "b/src/a.ts", `file://${shop}/src/a.ts`, "~/shop/src/a.ts", "src", "gone.ts"];
    expect(await host.run("files locate", { pane, paths })).toEqual([
      ...Array(4).fill(join(shop, "src/a.ts")),
      null,
      null,
    ]);
  });
});

describe.skipIf(process.platform === "win32")("ports", () => {
  test("a server is linked while it listens, even if its address scrolled past in a burst", async () => {
    const host = await startHarness();
    const [{ id, program }, server] = await Promise.all([host.session(), startListener()]);
    const servers = async () => (await host.run("project show", { session: id })).servers;
    await servers();

    program.print(`${host.url} http://localhost:${server.port}/\r\n${"a line of the log\r\n".repeat(100)}`);
    await eventually(servers).toEqual([{ port: server.port, url: `http://localhost:${server.port}` }]);
    await server.stop();
    expect(await servers()).toEqual([]);
  });

  test("only the process that was named is ended, and by force if it must be", async () => {
    const host = await startHarness();
    const [{ id, program }, first] = await Promise.all([host.session(), startListener()]);
    const { port } = first;
    const offered = async () =>
      (await host.use(Effect.map(Surroundings, (all) => all.conflictOf(id))))?.holder.pid;
    await host.run("project show", { session: id });

    program.print(`listen tcp :${port}: bind: address already in use\r\n`);
    await eventually(offered).toBe(first.pid);
    await first.stop();
    const second = await startListener({ port, ignoresSigterm: true });

    await expect(host.run("port free", {}, { via: "window", session: id })).rejects.toThrow(
      "That one was left alone",
    );
    await expect(host.run("port free", { port }, { session: id })).rejects.toThrow(
      `ember port free ${port} --pid ${second.pid}`,
    );
    await expect(host.run("port free", { port, pid: second.pid }, { rights: "agent" })).rejects.toThrow(
      "for people only",
    );
    const { holder } = await host.run("port show", { port });
    await expect(host.use(Ports.use((ports) => ports.free({ ...holder, started: "0" })))).rejects.toThrow(
      "no longer holds",
    );
    expect([second.isRunning(), await offered()]).toEqual([true, second.pid]);

    await host.run("port free", {}, { via: "window", session: id });
    expect(await second.ended).toEqual([null, "SIGKILL"]);
    expect(await offered()).toBe(undefined);

    const own = { port: Number(new URL(host.url).port), pid: process.pid };
    await expect(host.run("port free", own)).rejects.toThrow("Ember itself holds");
  });

  test.skipIf(!isInstalled("lsof"))("lsof and ps name a holder, as they do on macOS", async () => {
    const { port, pid } = await startListener();
    const outputOf = (program, args) =>
      Effect.sync(() => spawnSync(program, args, { encoding: "utf8" }).stdout);
    const holder = await Effect.runPromise(portsOver(throughLsof(outputOf)).holder(port));
    expect(holder).toMatchObject({
      pid,
      name: "node",
      cwd: process.cwd(),
      started: expect.stringMatching(/\d:\d\d/),
    });
  });
});
