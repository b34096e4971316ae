// What an agent does through Ember, on real terminals, real git and the built tool server.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { distribution } from "../../scripts/build/paths.ts";
import { Git } from "../../services/Git.ts";
import { callHost } from "../../src/client/hostSocket.ts";
import { homePaths } from "../../src/domain/host/homePaths.ts";
import { limits } from "../../src/domain/limits.ts";
import { ORCHESTRATOR_TOOLS } from "../../src/domain/mcp/toolNames.ts";
import { startHarness } from "../harness.ts";
import { attachedHost } from "../support/attachedHost.ts";
import { emberForTest } from "../support/emberForTest.ts";
import { writeFiles } from "../support/folderWith.ts";
import { promptAgent, soon } from "../support/promptAgent.ts";
import { git, makeRepository } from "../support/repository.ts";

describe.skipIf(process.platform === "win32")("an agent", () => {
  test("runs commands in terminals, and gets their output and exit codes", async () => {
    const host = await attachedHost();
    await host.run("set", { path: "agents.permission", value: "trusted" });
    const { id: parent } = await host.run("new", { name: "lead" });
    const run = (command: string, input = {}, on = host) =>
      on.run(command, input, { rights: "agent", via: "mcp", session: parent });
    const exec = (line: string, more = {}) => run("exec", { line, wait: true, ...more });

    expect(
      await exec("printf '\\033[31m%0300d\\n' 7\ntest -t 1 && echo \"$PAGER\" >&2; exit 3"),
    ).toMatchObject({
      outcome: "failed",
      job: { id: "c1", exitCode: 3, report: `${"7".padStart(300, "0")}\ncat` },
    });
    const long = await exec("seq 20000");
    expect(long).toMatchObject({ outcome: "finished", job: { exitCode: 0, isCut: true } });
    expect(long.job.report).toMatch(/^\[Cut: these are the last 32,000 of at least .*\n19999\n20000$/s);
    expect((await exec("kill -9 $$")).job).toMatchObject({ exitCode: null, reason: "Ended by a signal" });

    const server = await exec("echo listening; read line; echo got $line", { timeout: 0 });
    expect(server.outcome).toBe("timeout");
    await soon(() => run("jobs")).toMatchObject([{ id: server.job.id, report: "listening" }]);
    expect((await host.cards()).map((card) => [card.id, card.parent])).toEqual([
      [parent, undefined],
      [server.id, parent],
    ]);
    await run("type", { session: server.id, text: "it", enter: true });
    expect((await run("job wait")).jobs[0].report).toBe("listening\nit\ngot it");

    await expect(exec("x".repeat(limits.commandCharacters + 1))).rejects.toThrow("at most 30,000");
    await exec("sleep 999", { timeout: 0 });
    const next = await host.restart();
    expect(await run("jobs", {}, next)).toMatchObject([{ id: "c5", reason: "The host stopped" }]);
    expect((await run("exec", { line: "true", wait: true }, next)).job.id).toBe("c6");
  });

  test("shows a diff, for which git runs nothing that the repository names", async () => {
    const host = await startHarness();
    const { id } = await host.session();
    const files = {
      "src/cart.ts": "old\n",
      "gone.txt": "bye\n",
      "same.txt": "same\n",
      ".gitignore": "*.log\n",
    };
    const root = makeRepository(join(host.home.userHome, "shop"), files);
    const caller = { rights: "agent", via: "mcp", session: id, cwd: join(root, "src") };
    const show = (input = {}) => host.run("panel diff", input, caller);
    const diff = (against?: string, paths = []) =>
      host.use(Git.use((service) => service.diff({ root, main: root }, { against, paths })));
    await expect(show()).rejects.toThrow("Nothing has changed since the last commit");

    const marker = join(root, "ran.log");
    for (const key of ["diff.external", "diff.own.textconv", "diff.own.command", "filter.own.clean"]) {
      git(root, "config", key, `touch ${marker}; cat`);
    }
    writeFiles(root, {
      "src/cart.ts": "new\n",
      "née [1].md": "fresh\n",
      "x.log": "no\n",
      "same.txt": "same\n",
    });
    writeFileSync(join(root, ".git", "info", "attributes"), "* diff=own filter=own\n");
    rmSync(join(root, "gone.txt"));

    const { text } = await diff();
    expect(text.match(/^[-+]\w+$/gm)).toEqual(["-bye", "-old", "+new", "+fresh"]);
    expect(text).toContain("+++ b/née [1].md");
    expect(text).not.toContain("same.txt");
    expect((await diff("HEAD..HEAD")).text).toBe("");
    expect(existsSync(marker)).toBe(false);

    expect(await show({ paths: ["cart.ts", "../gone.txt"] })).toMatchObject({
      format: "diff",
      replaced: false,
    });
    expect([(await show()).replaced, (await show()).replaced]).toEqual([false, true]);
    await expect(show({ against: "nope" })).rejects.toThrow("bad revision");
    await expect(show({ against: "--output=x" })).rejects.toThrow("is no commit");

    const fresh = join(host.home.userHome, "fresh");
    writeFiles(fresh, { "big.txt": "a line\n".repeat(200_000) });
    await expect(show({ paths: [fresh] })).rejects.toThrow(/outside repository|no git repository/);
    git(fresh, "init");
    expect((await show({ paths: [fresh] })).advice[0]).toContain("only its start is shown");
  });

  test("delegates over MCP and the command line alike, and a call that is given up waits no more", async () => {
    const ember = emberForTest();
    const agent = promptAgent(ember.bin, { asksTrust: true });
    const paths = homePaths(ember.emberHome, ember.userHome);
    const host = async (command: string, input = {}) =>
      (await callHost(paths, { kind: "run", command, input, cwd: ember.userHome })).value;

    const saveToken = 'echo "$EMBER_BRIDGE_URL $EMBER_BRIDGE_TOKEN" > "$EMBER_SESSION.token"; read line';
    async function connect(session: string) {
      const file = join(ember.userHome, `${session}.token`);
      await soon(() => existsSync(file) && readFileSync(file, "utf8")).toMatch(/\n/);
      const [url, token] = readFileSync(file, "utf8").trim().split(" ");
      const env = { ...ember.environment, EMBER_BRIDGE_URL: url, EMBER_BRIDGE_TOKEN: token };
      const args = [join(distribution, "cli.js"), "mcp"];
      const client = new Client({ name: "test", version: "1.0.0" });
      await client.connect(
        new StdioClientTransport({ command: process.execPath, args, env, cwd: ember.userHome }),
      );
      onTestFinished(() => client.close());
      const call = async (name: string, input = {}, options = {}) =>
        (await client.callTool({ name, arguments: input }, undefined, options)).content[0].text;
      return { client, call, tools: (await client.listTools()).tools.map(({ name }) => name) };
    }

    const { id } = await ember.json("new", "--", "sh", "-c", saveToken);
    await host("set", { path: "agents.permission", value: "trusted" });
    const { client, call, tools } = await connect(id);
    expect(tools).toEqual(
      expect.arrayContaining([
        ...ORCHESTRATOR_TOOLS,
        "answer_question",
        "run_command",
        "open_file",
        "open_diff",
      ]),
    );

    expect(await call("start_session", { agent: "claude", name: "helper", brief: "Count" })).toMatch(
      /stopped at a dialog, and nothing was typed.*Trust this folder\?.*Only the user may answer/s,
    );
    expect([agent.noted("answer"), agent.noted("strayKey"), agent.noted("prompt")]).toEqual([[], [], []]);
    await host("answer", { question: (await host("inbox"))[0].id, option: "yes" });
    expect(await call("wait_for_work", { jobs: "b1" })).toContain("Heard: Count");
    expect((await host("list"))[1]).toMatchObject({ name: "helper", state: "idle" });
    expect(await call("ask_session", { session: 2, question: "Sure?" })).toMatch(/^Heard: Sure\?/);
    expect(await call("close_session")).toContain("close_session takes session (required)");
    expect(await call("show_session", { session: "nobody" })).toContain("Call list_sessions");

    expect(await call("send_work", { session: "helper", brief: "hold on" })).toMatch(/^b3 /);
    const timedOut = await ember.run(["job", "wait", "b3", "--timeout", "0"]);
    expect(timedOut).toMatchObject({ code: 124, stdout: expect.stringContaining("Still under way: b3") });

    // A wait that went on in the host would take the report, and leave none to check.
    await expect(call("wait_for_work", {}, { timeout: 300 })).rejects.toThrow("timed out");
    await call("list_projects");
    agent.release();
    await host("job wait", { jobs: ["b3"] });
    expect(await call("check_work")).toContain("Heard: hold on");

    const started = await call("run_command", { line: saveToken, timeout: 0 });
    const sub = await connect(/session (\w+)/.exec(started)[1]);
    expect(sub.tools).toContain("open_file");
    expect(sub.tools.filter((name) => [...ORCHESTRATOR_TOOLS, "run_command"].includes(name))).toEqual([]);
    expect(await sub.call("start_session")).toContain("sub-agents never delegate");
    expect(await sub.call("open_file", { file: ".bashrc" })).toContain('Put ".bashrc" on the panel');

    // So does a server whose CLI has gone, and the answer then finds nobody waiting.
    const abandoned = call("ask_panel", { question: "Which?", wait: true }).catch(() => "gone");
    await soon(() => host("inbox")).toHaveLength(1);
    await client.close();
    expect(await abandoned).toBe("gone");
    const late = await ember.run(["answer", (await host("inbox"))[0].id, "This"]);
    expect(late.stderr).toContain("No agent is running");
  });
});
