import { existsSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Stream from "effect/Stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { watchTopic } from "../../src/commands/topics.ts";
import { githubBranch } from "../../src/domain/tracker/issue.ts";
import { issueId, readReference } from "../../src/domain/tracker/reference.ts";
import { LINEAR_KEY, startLinear } from "../fakes/linear.ts";
import { writeFiles } from "../support/folderWith.ts";
import { commitFiles, git, makeClonedRepository } from "../support/repository.ts";
import { checkRun, expectRealGhTakes, standInGitHub } from "../support/standInGitHub.ts";
import { isInstalled } from "../support/systemPrograms.ts";
import { hostWithRepository } from "../support/workspaces.ts";

function githubIssue(number: number, more = {}) {
  const label = {
    id: "LA_kwDOAbCdEf8AAAABcDeFgH",
    name: "bug",
    description: "Broken. ".repeat(40),
    color: "d73a4a",
  };
  const url = `https://github.com/acme/shop/issues/${number}`;
  const updatedAt = "2028-01-01T00:00:00Z";
  return {
    number,
    title: `Issue ${number}`,
    body: "",
    url,
    assignees: [],
    labels: [label, label],
    updatedAt,
    ...more,
  };
}

async function board() {
  const linear = await startLinear();
  onTestFinished(linear.close);
  const { host, repository, remote } = await hostWithRepository({}, { environment: linear.environment });
  const run = (command: string, input = {}, on = host) => on.run(command, input, { cwd: repository });
  const keys = async (input = {}, on = host) =>
    (await run("board list", input, on)).tiles.map(({ key, status }) =>
      status === "backlog" ? key : `${key} ${status}`,
    );

  return {
    ...{ host, linear, repository, run, keys },
    installGh: () => standInGitHub(join(host.home.userHome, "bin"), remote),
    connect: () => run("linear key", { key: LINEAR_KEY }),
  };
}

function saying(words: string) {
  return { message: expect.stringContaining(words) };
}

test("an issue is known by any spelling of its key or address", () => {
  const same = (...spellings: string[]) => [...new Set(spellings.map(issueId))];
  expect(same(" eng-12\n", "linear.app/a/issue/ENG-12", "https://linear.app/a/issue/eng-12/title#c")).toEqual(
    ["ENG-12"],
  );
  expect(same("https://www.github.com/Acme/Shop/issues/7?x#y", "github.com/acme/shop/issues/7/")).toEqual([
    "github.com/acme/shop#7",
  ]);
  expect(readReference("#7")).toEqual({ tracker: "github", number: 7 });
  const others = ["", "--web", "-x/y#1", "ENG-", "javascript:alert(1)", "https://github.com/a/b/pull/7"];
  expect(others.filter(readReference)).toEqual([]);
  expect([githubBranch(7, "Fix: the “cart” ~ 修复!"), githubBranch(7, "🔥")]).toEqual([
    "7-fix-the-cart-修复",
    "issue-7",
  ]);
});

describe.skipIf(process.platform === "win32")("the board", () => {
  test("works with neither tracker, and minds a missing gh only for a project on GitHub", async () => {
    const { run, repository, host } = await board();
    expect(await run("board")).toEqual({ opened: false, tiles: [], problems: [] });
    await run("workspace new", { name: "spike" });
    expect((await run("board")).tiles).toMatchObject([
      { kind: "workspace", title: "spike", status: "in-progress" },
    ]);

    git(repository, "remote", "set-url", "origin", "git@github.invalid:acme/shop.git");
    expect((await run("board refresh")).problems).toEqual([
      expect.stringMatching(/^GitHub \(shop\).*not installed/),
    ]);
    writeFiles(host.home.userHome, {
      "bin/gh": "#!/bin/sh\necho \"the 'acme/shop' repository has disabled issues\" >&2; exit 1",
    });
    expect((await run("board refresh")).problems).toEqual([]);

    writeFiles(host.home.userHome, {
      "bin/gh": "#!/bin/sh\necho 'none of the git remotes point to a known GitHub host' >&2; exit 1",
    });
    expect((await run("board refresh")).problems).toEqual([]);
  });

  test("takes every page of what nobody has started or taken, and keeps it when a tracker fails", async () => {
    const { host, linear, run, keys, installGh, connect } = await board();
    const states = ["Todo", "Backlog", "Triage", "In Progress", "Done", "Duplicate"];
    for (let index = 0; index < 900; index++) {
      linear.add({ state: states[index % states.length], priority: index === 896 ? 1 : 0 });
    }
    const gh = installGh();
    const many = Array.from({ length: 1500 }, (_, index) => githubIssue(index + 1));
    const others = [
      githubIssue(2001, { assignees: [{ login: "me" }] }),
      githubIssue(2002, { state: "CLOSED" }),
    ];
    gh.set({ issues: [...many, ...others] });
    await connect();

    const listed = await keys();
    expect([listed.length, ...listed.slice(0, 5)]).toEqual([
      1950,
      "ENG-897",
      "ENG-1",
      "ENG-2",
      "ENG-3",
      "ENG-7",
    ]);

    gh.set({ trouble: "rate-limit" });
    linear.interfere = (response) => response.writeHead(503).end();
    expect(await run("board refresh")).toEqual({
      issues: 1950,
      problems: [expect.stringContaining("HTTP 503"), expect.stringMatching(/rate limit/i)],
    });

    const restarted = await host.restart();
    expect(await keys({}, restarted)).toEqual(listed);
    expect((await run("board list", {}, restarted)).problems[0]).toContain("held in memory only");
    await run("linear disconnect", {}, restarted);
    expect(await keys({}, restarted)).toHaveLength(1500);
  });

  test("makes one workspace for an issue, asks once for its project, and writes to no tracker", async () => {
    const { host, linear, repository, run, keys, installGh, connect } = await board();
    linear.add({ title: "Fix the cart", description: "It rounds badly." });
    linear.add({ title: "Café menu" });
    linear.add({ project: "Blog" });
    const gh = installGh();
    gh.set({ issues: [githubIssue(7, { title: "Slow \x1b[2Jsearch", body: "Too slow." })] });
    await connect();

    await expect(run("board start", { issue: "eng-1" })).rejects.toMatchObject(
      saying("issues of Engineering belong"),
    );
    const twice = await Promise.allSettled(
      [1, 2].map(() => run("board start", { issue: "ENG-1", project: "shop" })),
    );
    const made = twice.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
    expect(made).toMatchObject([
      { branch: "eng-1-fix-the-cart", project: repository, status: "in-progress" },
    ]);
    expect(existsSync(made[0].path)).toBe(true);
    expect((await run("workspace brief", { workspace: made[0].id })).brief).toContain("It rounds badly.");
    await expect(run("board start", { issue: "ENG-1" })).rejects.toMatchObject(
      saying("already has the workspace"),
    );

    await run("board start", { issue: "#7", status: "in-review" });
    await run("board dismiss", { issue: "ENG-3" });
    await run("workspace archive", { workspace: made[0].id });
    expect(await keys()).toEqual(["ENG-2", "ENG-1 in-progress", "#7 in-review"]);
    expect(await keys({ search: "MENU cafe" })).toEqual(["ENG-2"]);
    expect(await keys({ dismissed: true, search: "eng-3" })).toEqual(["ENG-3"]);

    const restarted = await host.restart();
    expect(await keys({}, restarted)).not.toContain("ENG-3");
    await run("linear key", { key: LINEAR_KEY }, restarted);
    await run("board restore", { issue: "ENG-3" }, restarted);
    const blog = makeClonedRepository(host.home.userHome, {}, "blog").repository;
    gh.set({ issues: [] });
    await restarted.run("board refresh", {}, { cwd: blog });
    expect(await keys({ project: "blog" }, restarted)).toEqual(["ENG-3"]);
    await run("board link", { issue: "ENG-3", project: "../blog" }, restarted);
    expect(await keys({ project: "shop" }, restarted)).toEqual([
      "ENG-2",
      "ENG-1 in-progress",
      "#7 in-review",
    ]);
    expect(await run("board start", { issue: "ENG-2" }, restarted)).toMatchObject({ project: repository });

    expect(linear.writes()).toEqual([]);
    const calls = gh.calls().filter(({ args }) => args[0] === "issue");
    expect(new Set(calls.map(({ args }) => args[1]))).toEqual(new Set(["list", "view"]));
    if (isInstalled("gh")) {
      expectRealGhTakes(calls);
    }
  });

  test("polls only while it is watched, and sends the issues only when they change", async () => {
    const { host, linear, run, connect } = await board();
    linear.add({});
    await connect();
    await run("board refresh");
    const events = [];
    const watching = Stream.runForEach(watchTopic({ topic: "backlog" }), ({ news }) =>
      Effect.sync(() => events.push(news)),
    );
    const fiber = await host.use(Effect.forkDetach(watching));
    const lists = () => events.flatMap(({ issues }) => issues?.length ?? []);

    await run("board dismiss", { issue: "ENG-1" });
    await run("board refresh");
    await expect.poll(() => events.at(-1)).toMatchObject({ dismissed: ["ENG-1"], isRefreshing: false });
    expect(lists()).toEqual([1]);
    linear.add({});
    await host.advance("10 minutes");
    await expect.poll(lists).toEqual([1, 2]);

    await expect.poll(() => events.at(-1).isRefreshing).toBe(false);
    await host.use(Fiber.interrupt(fiber));
    const asked = linear.requests.length;
    await host.advance("1 hour");
    await run("board refresh");
    expect(linear.requests).toHaveLength(asked + 1);
  });
});

test("a workspace keeps its PR's checks, and a change in them moves no tile", async () => {
  const { run, installGh } = await board();
  const github = installGh();
  const { id, path } = await run("workspace new", { name: "work" });
  commitFiles(path, { "work.txt": "work" });
  git(path, "push", "origin", "work");
  await run("review pr create", { workspace: id, title: "Work" });
  await run("workspace move", { workspace: id, status: "in-progress" });

  const checks = [
    checkRun("a", "SUCCESS"),
    checkRun("b", "FAILURE"),
    checkRun("c", ""),
    checkRun("d", "SKIPPED"),
  ];
  github.set({ checks });
  await run("review checks", { workspace: id });
  expect(await run("workspace show", { workspace: id })).toMatchObject({
    status: "in-progress",
    pullRequest: { state: "open", isDraft: false, checks: { passed: 1, failed: 1, pending: 1 } },
  });
});

test("a missing or signed-out gh is no problem for a project that is not on GitHub, but a rate limit is", async () => {
  const { run, installGh } = await board();
  const problems = async () => (await run("board refresh")).problems;
  expect(await problems()).toEqual([]);
  const github = installGh();
  github.set({ trouble: "signed-out" });
  expect(await problems()).toEqual([]);
  github.set({ trouble: "rate-limit" });
  expect(await problems()).toEqual([expect.stringContaining("rate limit")]);
});
