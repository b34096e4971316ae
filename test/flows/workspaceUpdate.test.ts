import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Workspaces } from "../../services/Workspaces.ts";
import { openFakeWindow } from "../support/fakeWindow.ts";
import { writeFiles } from "../support/folderWith.ts";
import { lowerLimit } from "../support/lowerLimit.ts";
import { soon } from "../support/promptAgent.ts";
import { commitFiles, git } from "../support/repository.ts";
import { describeWorktree, hostWithRepository } from "../support/workspaces.ts";

test("no update overwrites an ignored file that the base has begun to track", async () => {
  const { run, repository } = await hostWithRepository({ ".gitignore": "*.db\n" });
  const { id, path } = await run("new", { name: "work" });
  commitFiles(path, { "mine.txt": "mine\n" });
  writeFiles(path, { "data/dev.db": "my rows" });
  commitFiles(repository, { ".gitignore": "", "data/dev.db": "their rows" });
  git(repository, "push", "origin", "HEAD");

  for (const rebase of [true, false]) {
    const outcome = await run("update", { workspace: id, rebase }).catch((error) => error);
    expect(readFileSync(join(path, "data/dev.db"), "utf8"), `rebase: ${rebase}`).toBe("my rows");
    expect(outcome.message).toContain("data/dev.db");
  }

  rmSync(join(path, "data/dev.db"));
  await run("update", { workspace: id, rebase: true });
  expect(readFileSync(join(path, "data/dev.db"), "utf8")).toBe("their rows");
});

test("no update puts a file where an ignored folder is, or replays a commit over an untracked .env", async () => {
  const { run, repository } = await hostWithRepository({ ".gitignore": ".env\ndata/\n/cache\n" });
  const { id, path } = await run("new", { name: "work" });
  const update = (rebase: boolean) => run("update", { workspace: id, rebase });
  writeFiles(path, { ".env": "KEY=old\n" });
  git(path, "add", "--force", ".env");
  git(path, "commit", "--message=Oops");
  git(path, "rm", "--cached", ".env");
  writeFiles(path, { ".env": "KEY=only here\n", "data/rows.db": "rows", cache: "warm" });
  commitFiles(repository, { ".gitignore": ".env\n", data: "a file\n", "cache/index": "a folder\n" });
  git(repository, "push", "origin", "HEAD");

  await expect(update(true)).rejects.toThrow("The removal of .env is staged");
  git(path, "commit", "--message=Take it out");
  await expect(update(false)).rejects.toThrow("would overwrite cache, data");
  await expect(update(true)).rejects.toThrow("would overwrite cache, data");
  rmSync(join(path, "data"), { recursive: true });
  rmSync(join(path, "cache"));
  await expect(update(true)).rejects.toThrow("adds .env, which git no longer tracks");
  expect(await update(false)).toMatchObject({ result: "updated" });
  expect(readFileSync(join(path, ".env"), "utf8")).toBe("KEY=only here\n");
});

test.each([false, true])("what is staged stays staged through an update (rebase: %s)", async (rebase) => {
  const files = { "half.txt": "0\n", "undone.txt": "0\n", "gone.txt": "0\n", "both.txt": "0\n" };
  const { run, pushFromElsewhere } = await hostWithRepository(files);
  const { id, path } = await run("new", { name: "work" });
  const update = (more = {}) => run("update", { workspace: id, rebase, ...more });
  commitFiles(path, { "both.txt": "mine\n" });
  writeFiles(path, { "half.txt": "1\n", "undone.txt": "1\n", "né w.txt": "1\n" });
  rmSync(join(path, "gone.txt"));
  git(path, "add", ".");
  writeFiles(path, { "half.txt": "2\n", "undone.txt": "0\n", "README.md": "unstaged\n" });
  const edits = () => [git(path, "diff", "--cached"), git(path, "diff"), git(path, "stash", "list")];
  const before = edits();

  pushFromElsewhere({ "theirs.txt": "theirs\n" });
  writeFiles(path, { "theirs.txt": "untracked, and in the way\n" });
  await expect(update()).rejects.toThrow();
  expect(edits()).toEqual(before);
  rmSync(join(path, "theirs.txt"));
  expect(await update()).toMatchObject({ result: "updated" });
  expect(edits()).toEqual(before);

  const updated = describeWorktree(path).entries;
  pushFromElsewhere({ "both.txt": "theirs\n" });
  expect(await update()).toMatchObject({
    result: "conflicts",
    notices: [expect.stringMatching(/set aside/)],
  });
  await update({ rebase: false, abort: true });
  expect([edits(), describeWorktree(path).entries]).toEqual([before, updated]);

  pushFromElsewhere({ "undone.txt": "theirs\n" });
  await expect(update()).rejects.toThrow(/undone.txt, where you have uncommitted edits/);
});

test("while a window is open the base is fetched, also after the network was down", async () => {
  const { run, host, repository, pushFromElsewhere } = await hostWithRepository();
  await run("new", { name: "work" });
  const behind = async () => (await host.use(Workspaces.use(({ list }) => list)))[0].behind;
  lowerLimit("baseFetchMinutes", 0.001);
  pushFromElsewhere({ "one.txt": "1" });
  await openFakeWindow(host);
  await soon(behind).toBe(1);

  const tried = join(host.home.userHome, "tried");
  const offline = `touch ${tried}; echo "ssh: Could not resolve hostname" >&2; false`;
  git(repository, "config", "remote.origin.uploadpack", offline);
  await soon(() => existsSync(tried)).toBe(true);
  pushFromElsewhere({ "two.txt": "2" });
  git(repository, "config", "--unset", "remote.origin.uploadpack");
  await soon(behind).toBe(2);
});
