import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { attachedHost, watchSession } from "../support/attachedHost.ts";
import { openFakeWindow } from "../support/fakeWindow.ts";
import { writeFiles } from "../support/folderWith.ts";
import { lowerLimit } from "../support/lowerLimit.ts";
import { promptAgent, soon } from "../support/promptAgent.ts";
import { git, makeRepository } from "../support/repository.ts";
import { CART, reviewHarness } from "../support/reviewHarness.ts";

test("a checkpoint touches nothing of git's, holds no secret, and restores with an undo", async () => {
  const { root, run, write, read } = await reviewHarness({ ".env.local": "KEY=\n" });
  write({ "staged.js": "staged\n", ".env.staged": "KEY=hush\n" });
  git(root, "add", ".");
  write({
    "cart.js": "first\n",
    "new/ü b.txt": "new\n",
    "api/.env": "KEY=hush\n",
    ".env.local": "KEY=hush\n",
    ".env.staged": "KEY=edited since\n",
  });
  const gitState = () => [
    readFileSync(join(root, ".git/index")),
    git(root, "for-each-ref", "refs/heads", "refs/stash"),
  ];
  const before = gitState();

  const { id, commit } = await run("checkpoint create", { label: "Works" });
  expect(git(root, "ls-tree", "-r", "--name-only", commit)).toContain("staged.js");
  expect(git(root, "show", commit)).not.toContain("hush");
  const objects = git(root, "cat-file", "--batch-all-objects", "--batch");
  expect(objects).not.toContain("edited since");

  rmSync(join(root, "new"), { recursive: true });
  write({ "cart.js": "second\n", new: "now a file\n", "later/one.txt": "later\n" });
  const { undo } = await run("checkpoint restore", { checkpoint: id });
  expect(["cart.js", "new/ü b.txt", ".env.local", "api/.env"].map(read)).toEqual([
    "first\n",
    "new\n",
    "KEY=hush\n",
    "KEY=hush\n",
  ]);
  expect(existsSync(join(root, "later"))).toBe(false);

  await run("checkpoint restore", { checkpoint: undo.id });
  expect(["cart.js", "new", "later/one.txt"].map(read)).toEqual(["second\n", "now a file\n", "later\n"]);
  expect(gitState()).toEqual(before);

  write({ ".gitignore": "later/\n", "later/one.txt": "only here\n" });
  await expect(run("checkpoint restore", { checkpoint: undo.id })).rejects.toThrow("overwrite later/one.txt");
  expect(read("later/one.txt")).toBe("only here\n");
});

test("discarding a rename is undone without touching other files, and old checkpoints are pruned", async () => {
  const { root, run, write, read } = await reviewHarness();
  git(root, "mv", "cart.js", "basket.js");
  const { checkpoint, paths } = await run("review discard", { path: "basket.js" });
  expect([paths, git(root, "status", "--short")]).toEqual([["cart.js", "basket.js"], ""]);

  write({ "README.md": "since\n" });
  await run("review undo", { checkpoint });
  expect([read("basket.js"), read("README.md"), existsSync(join(root, "cart.js"))]).toEqual([
    CART,
    "since\n",
    false,
  ]);

  lowerLimit("checkpoints", 1);
  const { id } = await run("checkpoint create");
  expect(await run("checkpoint list")).toMatchObject([{ id }]);
  expect(git(root, "for-each-ref", "--format=%(refname)", "refs/ember")).toBe(`refs/ember/checkpoints/${id}`);
});

test("a snapshot has a time limit, and the home folder is refused", async () => {
  const { host, root, run } = await reviewHarness();
  // Git waits for ever to read its list of ignored files.
  execFileSync("mkfifo", [join(root, ".git", "endless")]);
  git(root, "config", "core.excludesFile", join(root, ".git", "endless"));
  lowerLimit("checkpointSeconds", 0.2);
  await expect(run("checkpoint create")).rejects.toThrow(/0.2 s/);
  git(host.home.userHome, "init");
  await expect(host.run("checkpoint create")).rejects.toThrow("home folder");
});

test("each turn has a checkpoint and a diff, gets the comments, and goes on without one in a huge repository", async () => {
  const host = await attachedHost();
  const root = makeRepository(join(host.home.userHome, "shop"), {
    ".ember/settings.toml": '[prompts]\ncode_review = "Be brief."\n',
  });
  const agent = promptAgent(join(host.home.userHome, "bin"), {
    turnMilliseconds: 0,
    scripts: { "by hand": "echo at once > quick.txt" },
  });
  const run = (command: string, input = {}) => host.run(command, input, { cwd: root });
  const { id } = await run("new", { dir: root });
  const { pane, screen, until } = await watchSession(host, id);
  await until("a prompt", screen);
  pane.type("claude\r");
  await until("the agent", () => pane.tracker().prompt === "ready");

  writeFiles(root, { "mine.txt": "before\n" });
  await run("send", { session: id, brief: "hold on" });
  writeFiles(root, { "agents.txt": "during\n" });
  await host.untilState(id, "working");
  agent.release();
  await soon(() => run("checkpoint list")).toMatchObject([
    { label: "hold on", session: id, endCommit: expect.any(String) },
  ]);
  writeFiles(root, { "mine.txt": "after\n" });
  expect((await run("review changes", { source: "last-turn" })).files).toMatchObject([
    { path: "agents.txt" },
  ]);

  const thread = await run("review comment", { path: "agents.txt", line: 1, text: "Say when" });
  const { receipt } = await run("review send");
  const { reply } = await run("brief wait", { brief: receipt.id, timeout: 60 });
  expect(reply).toContain("Heard");
  expect((await run("brief show", { brief: receipt.id })).text).toContain(
    `Be brief.\n\n${thread.id} agents.txt:1\n> during\nThe user: Say when`,
  );
  expect(await run("review comments")).toMatchObject([{ isSent: true }]);

  // Enter saves the files before anything tells of a turn. Here none follows, and no checkpoint is listed.
  await soon(async () => (await run("checkpoint list"))[0].endCommit).not.toBeNull();
  writeFiles(root, { "mine.txt": "at Enter\n" });
  const blob = git(root, "hash-object", "mine.txt");
  pane.type("\r");
  await soon(() => git(root, "cat-file", "blob", blob)).toBe("at Enter");

  pane.type("typed by hand");
  await until("a draft", () => pane.tracker().prompt === "draft");
  pane.type("\r");
  await soon(async () => (await run("checkpoint list")).map((turn) => turn.endCommit !== null)).toEqual([
    true,
    true,
    true,
  ]);
  expect((await run("review changes", { source: "last-turn" })).files).toMatchObject([{ path: "quick.txt" }]);

  await run("review status");
  lowerLimit("checkpointNewFiles", 1);
  await run("send", { session: id, brief: "One more", wait: true });
  expect(await run("review status")).toMatchObject({
    checkpoints: { length: 3 },
    checkpointNotice: expect.stringContaining("untracked files"),
  });

  // No window was there to be told, so the next one is, and only once.
  const { events } = await openFakeWindow(host);
  await run("send", { session: id, brief: "And another", wait: true });
  await run("send", { session: id, brief: "And the last", wait: true });
  expect(events.filter(({ kind }) => kind === "checkpointSkipped")).toMatchObject([
    { reason: expect.stringContaining("untracked files") },
  ]);
});

test("a restore spares what was ignored at the time, and edits that git was told not to see", async () => {
  const { root, run, write, read } = await reviewHarness({
    ".gitignore": "*.db\n",
    "api/.gitignore": "out/\n",
  });
  write({ ":dev.db": "rows", "api/out/built.js": "built", "cart.js": "first\n" });
  const { id } = await run("checkpoint create");
  write({ ".gitignore": "", "api/.gitignore": "", "api/made.js": "made" });
  const { files, undo } = await run("checkpoint restore", { checkpoint: id });
  expect(files).toEqual([".gitignore", "api/.gitignore", "api/made.js"]);
  await run("checkpoint restore", { checkpoint: undo.id });
  expect([":dev.db", "api/out/built.js", "api/made.js"].map(read)).toEqual(["rows", "built", "made"]);

  for (const mark of ["skip-worktree", "assume-unchanged"]) {
    git(root, "checkout", "cart.js");
    git(root, "update-index", `--${mark}`, "cart.js");
    write({ "cart.js": "only here\n" });
    await expect(run("checkpoint restore", { checkpoint: id })).rejects.toThrow("overwrite cart.js");
    expect(read("cart.js")).toBe("only here\n");
    git(root, "update-index", `--no-${mark}`, "cart.js");
  }
});
