import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { expect, test } from "vitest";
import { limits } from "../../src/domain/limits.ts";
import { fakeAgentRunner } from "../fakes/agentRunner.ts";
import { writeFiles } from "../support/folderWith.ts";
import { soon } from "../support/promptAgent.ts";
import { commitFiles, git } from "../support/repository.ts";
import { CART, reviewHarness } from "../support/reviewHarness.ts";
import { checkRun, expectRealGhTakes, reviewThread } from "../support/standInGitHub.ts";
import { isInstalled } from "../support/systemPrograms.ts";

const FIXED = CART.replace("a - b", "a + b");

test("diffs by source hold renames, binaries and 50,000 lines, and files stay inside the tree", async () => {
  const { host, root, run, write } = await reviewHarness();
  const commit = commitFiles(root, { "README.md": "changed\n" });
  renameSync(join(root, "cart.js"), join(root, "the basket.js"));
  write({
    "data.bin": "\0\x01",
    ".env": "KEY=hush\n",
    "long.txt": "a long enough line of text\n".repeat(50_000),
  });
  symlinkSync(host.home.userHome, join(root, "out"));

  const { files } = await run("review changes", { source: "uncommitted" });
  expect(files).toMatchObject([
    { path: "data.bin", kind: "binary" },
    { path: "long.txt", additions: 50_000 },
    { path: "out", kind: "link" },
    { path: "the basket.js", oldPath: "cart.js", status: "renamed" },
  ]);
  const { hunks, leftOut } = await run("review hunks", { newBlob: files[1].newBlob });
  expect([hunks[0].lines.length, leftOut]).toEqual([50_000, null]);
  expect((await run("review changes")).files).toHaveLength(5);
  expect((await run("review diff", { source: "commit", at: commit })).text).toContain("-hello\n+changed");
  expect((await run("review diff")).leftOut).toContain("too long");
  expect(await run("review commits")).toMatchObject([{ id: commit, isPushed: false }]);

  expect((await run("review files")).paths).toEqual([
    ".env",
    "README.md",
    "data.bin",
    "long.txt",
    "out",
    "the basket.js",
  ]);
  expect(await run("review blob", { blob: files[3].oldBlob })).toMatchObject({ text: CART });
  for (const path of ["../.bash_profile", "out/.bash_profile", ".git/config"]) {
    await expect(run("review file", { path }), path).rejects.toThrow("from");
  }
});

test("a comment follows its line through a rename, turns outdated, is live, and outlasts the host", async () => {
  const { host, root, run, write } = await reviewHarness();
  const seen = [];
  const watching = Stream.runForEach(
    host.target.watch({ topic: "review", session: (await host.session({ dir: root })).id }),
    ({ news }) => Effect.sync(() => seen.push(news.state)),
  );
  await host.use(Effect.forkDetach(watching));
  const { id } = await run("review comment", { path: "cart.js", line: 3, text: "Add them" });
  await soon(() => seen.at(-1)?.threads).toMatchObject([{ id, line: 3 }]);
  await expect(run("review comment", { path: "cart.js", line: 5, text: "?" })).rejects.toThrow("has 4 lines");

  rmSync(join(root, "cart.js"));
  write({ "basket.js": `// Sums\n${CART}` });
  expect((await run("review changes")).placements).toEqual([
    { thread: id, path: "basket.js", side: "new", line: 4, endLine: 4, isExact: true },
  ]);
  write({ "basket.js": `// Sums\n${FIXED}` });
  await run("review reply", { thread: id, text: "Done" }, { rights: "agent" });

  const again = await host.restart();
  expect(await again.run("review comments", {}, { cwd: root })).toMatchObject([
    {
      path: "basket.js",
      line: 4,
      isOutdated: true,
      comments: [{ text: "Add them" }, { author: { kind: "agent" } }],
    },
  ]);
});

test("a commit leaves secrets out, and a hook, a passphrase and a rejected push each say what to do", async () => {
  const { root, run, write, pushFromElsewhere } = await reviewHarness({ ".env": "KEY=\n" });
  git(root, "rm", "--cached", ".env");
  write({ "README.md": "staged, then undone\n" });
  git(root, "add", "README.md");
  write({ "README.md": "hello\n" });
  write({ "cart.js": FIXED, "new.js": "new\n", ".env": "KEY=hush\n" });
  mkdirSync(join(root, ".git/hooks"), { recursive: true });
  write({
    ".git/hooks/pre-commit": "#!/bin/sh\necho Go on?\nread answer < /dev/tty\n",
    ".git/ssh":
      "#!/bin/sh\nread phrase < /dev/tty || echo 'git@host: Permission denied (publickey).' >&2\nexit 255\n",
  });
  for (const script of [".git/hooks/pre-commit", ".git/ssh"]) {
    chmodSync(join(root, script), 0o755);
  }
  await expect(run("review commit", { message: "Add" })).rejects.toThrow(/Go on\?.*--terminal/);
  expect(await run("review commit", { message: "Add", terminal: true })).toMatchObject({
    commit: null,
    session: expect.any(String),
  });

  rmSync(join(root, ".git/hooks/pre-commit"));
  await run("review commit", { message: "--amend", path: ["new.js"] });
  await run("review commit", { message: "Add" });
  expect([git(root, "status", "--short"), git(root, "log", "--format=%s")]).toEqual([
    "?? .env",
    "Add\n--amend\nStart",
  ]);

  await run("review push");
  pushFromElsewhere({ "theirs.txt": "theirs\n" }, "fix");
  git(root, "fetch");
  await expect(run("review push")).rejects.toThrow("git pull --rebase");
  await expect(run("review push", { force: true })).rejects.toThrow("never had");

  git(root, "config", "core.sshCommand", join(root, ".git/ssh"));
  git(root, "config", "remote.origin.url", "git@host.invalid:acme/shop.git");
  await expect(run("review push")).rejects.toThrow("ssh-add");
});

test("from a draft to a merge of only the commit that was shown, with no agent speaking or merging unasked", async () => {
  const runner = fakeAgentRunner(() => '{"title": "Add the total", "body": "It was subtracted."}');
  const settings = { ".ember/settings.toml": '[prompts]\ncreate_pr = "Write in haiku."\n' };
  const {
    host,
    root,
    remote,
    gh,
    run: inClone,
  } = await reviewHarness(settings, {
    layers: { AgentRunner: runner.layer },
    config: { agents: { permission: "trusted" } },
  });
  const { path } = await inClone("workspace new", { name: "sums" });
  const run = (command: string, input = {}, caller = {}) => inClone(command, input, { cwd: path, ...caller });
  writeFiles(path, { "cart.js": FIXED });
  await expect(run("review pr create", { title: "Early" })).rejects.toThrow("Commit first");
  await run("review commit", { message: "Add" });

  const draft = await run("review draft", { agent: "claude" });
  expect(runner.requests).toMatchObject([
    { access: { mode: "readOnly" }, prompt: expect.stringMatching(/haiku.*a \+ b/s) },
  ]);
  await run("review pr create", { ...draft, draft: true });
  expect(await run("review pr edit", { body: "@file", ready: true })).toMatchObject({
    title: "Add the total",
    body: "@file",
    isDraft: false,
  });
  expect(await inClone("workspace list")).toMatchObject([{ status: "in-review" }]);

  gh.set({
    checks: [checkRun("lint", "SUCCESS"), checkRun("test", "FAILURE", 2)],
    logs: {
      2: "2030-01-01T00:00:00.1Z \x1b[31mexpected 3\x1b[0m\n2030-01-01T00:00:01.1Z ##[error]Exit 1\nCleaning up\n",
    },
    threads: [1, 2, 3].map((line) =>
      reviewThread(`T${line}`, "cart.js", line, FIXED.split("\n")[line - 1], "Why?"),
    ),
  });
  expect((await run("review log", { check: "test" })).text).toBe("expected 3\n##[error]Exit 1");
  writeFiles(path, { "cart.js": `// Sums\n${FIXED}` });
  expect((await run("review comments")).map(({ line }) => line)).toEqual([2, 3, 4]);

  const asAgent = { rights: "agent", session: (await host.session({ dir: path })).id };
  const replying = run("review reply", { thread: "T3", text: "It is a sum.", resolve: true }, asAgent);
  await soon(() => host.run("inbox")).toMatchObject([
    { options: ["Allow", "Deny"], detail: expect.stringContaining("It is a sum.") },
  ]);
  expect(gh.state().threads[2].comments.nodes).toHaveLength(1);
  await host.run("answer", { question: (await host.run("inbox"))[0].id, option: "Allow" });
  expect(await replying).toMatchObject({ isResolved: true, comments: [{}, { text: "It is a sum." }] });

  const plan = await run("review merge preview");
  expect(plan).toMatchObject({ headSubject: "Add", methods: ["squash", "merge", "rebase"], obstacles: [] });
  expect(plan.warnings).toEqual([
    "1 check did not pass.",
    "1 uncommitted file would be left out.",
    "2 comments still open.",
  ]);
  const shown = { head: plan.pull.head, method: "squash" };
  await expect(run("review merge", shown, asAgent)).rejects.toMatchObject({ kind: "refused" });

  const head = commitFiles(path, { "late.js": "late\n" });
  await run("review push");
  await expect(run("review merge", shown)).rejects.toThrow("Nothing was merged");
  expect(await run("review merge", { head, method: "squash" })).toMatchObject({
    isMerged: true,
    workspace: "sums",
  });
  expect(git(remote, "log", "--format=%s", "main")).toBe("Add the total (#1)\nStart");
  expect(gh.calls().find(({ args }) => args[1] === "merge").args).toContain(head);
  expect(await host.run("workspace list", {}, { cwd: root })).toMatchObject([{ status: "done" }]);
  if (isInstalled("gh")) {
    expectRealGhTakes(gh.calls());
  }
});

test("a merge elsewhere is noticed after a rate limit's pause, and a signed-out or missing gh is named", async () => {
  const { host, gh, run } = await reviewHarness();
  const { path } = await run("workspace new", { name: "sums" });
  commitFiles(path, { "cart.js": FIXED });
  await run("review pr create", { title: "Add", workspace: "sums" });
  gh.run("pr", "merge", "1", "--rebase");

  gh.set({ trouble: "rate-limit" });
  expect((await run("review status")).github.problem).toMatchObject({ kind: "rate-limit" });
  const limitedAt = await host.now();
  gh.set({ trouble: null });
  await soon(async () => {
    await host.advance("1 minute");
    return (await run("workspace list"))[0].status;
  }).toBe("done");
  expect((await host.now()) - limitedAt).toBeGreaterThanOrEqual(2 * limits.pullPollMinutes * 60_000);

  const next = await run("workspace new", { name: "more" });
  commitFiles(next.path, { "more.js": "1\n" });
  await run("review pr create", { title: "More", workspace: "more" });
  gh.run("pr", "merge", "2", "--squash");
  await run("board refresh");
  expect(await run("workspace show", { workspace: "more" })).toMatchObject({ status: "done" });

  gh.set({ trouble: "signed-out" });
  await expect(run("review checks")).rejects.toThrow("gh auth login");
  rmSync(join(host.home.userHome, "bin/gh"));
  await expect(run("review checks")).rejects.toThrow("cli.github.com");
});
