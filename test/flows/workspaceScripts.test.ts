import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PtyLive } from "../../layers/Pty/PtyLive.ts";
import { attachedHost } from "../support/attachedHost.ts";
import { openFakeWindow } from "../support/fakeWindow.ts";
import { writeFiles } from "../support/folderWith.ts";
import { promptAgent, soon } from "../support/promptAgent.ts";
import { makeClonedRepository } from "../support/repository.ts";
import { hostWithRepository } from "../support/workspaces.ts";

const SETTINGS = `
[environment_variables]
GREETING = "hello"

[git]
branch_prefix = "me"

[scripts]
setup = 'test -t 1 && echo "$GREETING $EMBER_WORKSPACE_NAME $ENSEMBLR_DEFAULT_BRANCH" >> "$ENSEMBLR_ROOT_PATH/ran"'
archive = 'test ! -f veto && echo archived >> "$EMBER_ROOT_PATH/ran"'
run_mode = "nonconcurrent"

[scripts.run.tests]
command = "sleep 600"

[scripts.run.web]
command = "echo on $EMBER_PORT; sleep 600"
icon = "globe"
default = true
`;

const refusal = (words: string) => ({ kind: "refused", message: expect.stringContaining(words) });

describe.skipIf(process.platform === "win32")("a repository's scripts", () => {
  test("run in real terminals once trusted, and setup only when something has changed", async () => {
    const { run, host, repository } = await hostWithRepository(
      { ".ensemblr/settings.toml": SETTINGS, "web/package-lock.json": "1" },
      { layers: { Pty: PtyLive }, realClock: true },
    );
    const ran = () =>
      existsSync(join(repository, "ran")) ? readFileSync(join(repository, "ran"), "utf8") : "";
    const setupIs = (setup: string) => soon(async () => (await run("list"))[0].setup).toBe(setup);
    const { path, port, ...made } = await run("new", { name: "a; b" });
    const a = { workspace: "a; b" };
    expect(made).toMatchObject({ branch: "me/a-b", needsTrust: true, setup: "due" });
    await expect(run("run", a)).rejects.toThrow(/not trusted the scripts in .ensemblr\/settings.toml/);
    await expect(run("trust", a, { rights: "agent" })).rejects.toMatchObject({ kind: "refused" });
    expect([ran(), await host.cards()]).toEqual(["", []]);

    const { fingerprint } = await run("settings", a);
    await run("trust", { ...a, fingerprint });
    await setupIs("done");
    expect([ran(), await run("setup", a)]).toEqual(["hello a; b main\n", { id: null }]);
    writeFiles(path, { "web/package-lock.json": "2" });
    await run("setup", a);
    await setupIs("done");
    expect(ran()).toBe("hello a; b main\n".repeat(2));

    const web = await run("run", a);
    await host.run("wait", { session: web.id, text: `on ${port}`, timeout: 30 });
    const tests = await run("run", { ...a, script: "Tests" });
    expect((await run("show", a)).scripts).toEqual([
      { name: "tests", icon: "play", isDefault: false, session: tests.id },
      { name: "web", icon: "globe", isDefault: true, session: null },
    ]);
    expect(await host.card(web.id)).toBeUndefined();

    writeFiles(path, {
      ".ensemblr/settings.toml": SETTINGS.replace('GREETING = "hello"', 'BASH_ENV = "./mine"'),
    });
    await expect(run("run", a)).rejects.toThrow(/not trusted/);
    await expect(run("trust", { ...a, fingerprint })).rejects.toThrow(/changed since you read them/);

    writeFiles(path, { ".ensemblr/settings.toml": `# A comment is no change\n${SETTINGS}`, veto: "" });
    await expect(run("archive", a)).rejects.toThrow(/archive script did not succeed/);
    await run("archive", { ...a, skipScript: true });
    expect(await run("restore", a)).toMatchObject({ setup: "done" });

    await run("new", { name: "c" });
    await soon(ran).toContain("hello c main");
    await run("archive", { workspace: "c" });
    expect([ran().split("\n").slice(2), await host.cards()]).toEqual([["hello c main", "archived", ""], []]);
  });
});

describe("agents and workspaces", () => {
  test("an agent moves its own workspace, and the dispatcher keeps finishing for people", async () => {
    const { run, host } = await hostWithRepository({}, { config: { agents: { permission: "trusted" } } });
    const [own, other] = [await run("new", { name: "own" }), await run("new", { name: "other" })];
    const agent = {
      rights: "agent",
      via: "mcp",
      session: (await run("open", { workspace: "own" })).id,
      cwd: own.path,
    };

    expect(await run("move", { status: "in-review" }, agent)).toMatchObject({
      name: "own",
      status: "in-review",
    });
    for (const caller of [agent, { rights: "agent", isOrchestrator: true }]) {
      for (const status of ["done", "canceled"]) {
        // A handler would have said that there is no such workspace.
        await expect(run("move", { workspace: "none", status }, caller)).rejects.toMatchObject(
          refusal("Only a person"),
        );
      }
    }
    await expect(run("move", { status: "backlog" }, { ...agent, cwd: other.path })).rejects.toMatchObject(
      refusal("only the workspace that your session is in"),
    );
    await expect(run("archive", {}, agent)).rejects.toMatchObject({ kind: "refused" });

    await run("move", { workspace: "own", status: "done" });
    await expect(run("move", { status: "in-progress" }, agent)).rejects.toMatchObject(
      refusal("marked this workspace done"),
    );
    await host.run("set", { path: "agents.permission", value: "read-only" });
    await expect(run("move", { status: "in-review" }, agent)).rejects.toMatchObject(refusal("read-only"));
  });

  test.skipIf(process.platform === "win32")(
    "spawned agents get fresh workspaces, and a window is warned unasked",
    async () => {
      const host = await attachedHost();
      const agent = promptAgent(join(host.home.userHome, "bin"));
      const { repository } = makeClonedRepository(host.home.userHome);
      const orchestrator = { rights: "agent", via: "mcp", isOrchestrator: true } as const;
      const spawn = (workspace: string) =>
        host.run(
          "spawn",
          { agent: "claude", dir: repository, workspace, brief: `Do ${workspace}` },
          orchestrator,
        );

      const started = await Promise.all([spawn("one"), spawn("two")]);

      await soon(() => agent.noted("prompt").toSorted()).toEqual(["Do one", "Do two"]);
      for (const { cwd, workspace } of started) {
        expect(cwd).toBe(join(host.home.paths.root, "worktrees/shop", workspace.branch));
        writeFiles(cwd, { "README.md": workspace.name });
      }
      await openFakeWindow(host);
      const warned = async () =>
        (await host.run("workspace list")).flatMap(({ clashes }) => clashes.map(({ files }) => files));
      await soon(warned).toEqual([["README.md"], ["README.md"]]);
    },
  );
});

test("every pane in a workspace has its port and trusted variables: a new one, a split and a revived one", async () => {
  const { run, host, repository } = await hostWithRepository({
    ".conductor/settings.toml": '[environment_variables]\nGREETING = "hello"\n',
  });
  const { path, port } = await run("new", { name: "a" });
  const seenBy = ({ programs }) =>
    programs.map(({ launch: { environment } }) => [environment.CONDUCTOR_PORT, environment.GREETING]);
  const whole = [String(port), "hello"];

  const { id } = await host.session({ dir: path });
  await run("trust", { workspace: "a" });
  await host.run("split", { direction: "right", session: id });
  await host.session({ dir: repository });
  expect(seenBy(host)).toEqual([[String(port), undefined], whole, [undefined, undefined]]);

  const next = await host.restart({ realClock: true });
  await soon(() => next.programs.length).toBe(3);
  expect(seenBy(next).filter(([seen]) => seen !== undefined)).toEqual([whole, whole]);
});
