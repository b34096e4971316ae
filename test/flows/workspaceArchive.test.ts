import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { emberForTest } from "../support/emberForTest.ts";
import { folderWith, writeFiles } from "../support/folderWith.ts";
import { commitFiles, git, makeClonedRepository, makeRepository } from "../support/repository.ts";
import { describeWorktree, hostWithRepository } from "../support/workspaces.ts";

const FILES = {
  ".gitignore": ".env\nnode_modules\n*.db\n",
  ".gitattributes": "*.txt text=auto\n",
  "staged.txt": "one\n",
  "gone.txt": "gone\n",
  "hidden.txt": "hidden\n",
  "run.sh": "echo\n",
  "was-a-file": "file\n",
  "src/kept.ts": "kept\n",
};

/** One of each kind of work that git alone would lose or change. */
function makeMess(path: string, outside: string) {
  commitFiles(path, { "unpushed.txt": "unpushed\n" });
  writeFiles(path, { "staged.txt": "two\n", "meant.txt": "intent\n" });
  git(path, "add", "staged.txt");
  git(path, "add", "--intent-to-add", "meant.txt");
  git(path, "update-index", "--assume-unchanged", "hidden.txt");
  rmSync(join(path, "gone.txt"));
  rmSync(join(path, "was-a-file"));
  writeFiles(path, {
    "staged.txt": "three\n",
    "hidden.txt": "edited unseen\n",
    "was-a-file/inside": "now a folder\n",
    "new/日本 語.txt": "crlf\r\nlines\r\n",
    ".env": "SECRET=edited",
    "src/.env.local": "SECRET=unignored",
    "dev.db": "ignored rows",
  });
  chmodSync(join(path, "run.sh"), 0o755);
  chmodSync(join(path, "src/kept.ts"), 0o600);
  mkdirSync(join(path, "empty"));
  symlinkSync(outside, join(path, "elsewhere"));
}

test("archive then restore gives back identical files, and no secret reaches git", async () => {
  const { run, host, repository } = await hostWithRepository(FILES);
  const outside = folderWith({ "precious.txt": "precious" });
  writeFiles(repository, { ".env": "SECRET=1" });
  const { id, path, port } = await run("new", { name: "my work" });
  makeMess(path, outside);
  makeRepository(join(path, "nested"));
  const before = describeWorktree(path);
  writeFiles(path, { "node_modules/x/index.js": "" });
  symlinkSync(outside, join(path, "node_modules/linked"));
  const session = await run("open", { workspace: id });

  const { notices } = await run("archive", { workspace: "my work" });

  const saved = join(host.home.paths.root, "worktrees/.archive", id);
  const ref = `refs/ember/archives/${id}`;
  expect([existsSync(path), await host.card(session.id), await run("list")]).toEqual([false, undefined, []]);
  expect(git(repository, "worktree", "list").split("\n")).toHaveLength(1);
  expect(notices[1]).toMatch(/Deleted node_modules/);
  expect(git(repository, "show", `${ref}:staged.txt`, `${ref}^2:staged.txt`)).toBe("three\ntwo");
  expect(git(repository, "cat-file", "--batch-all-objects", "--batch")).not.toContain("SECRET");
  expect(statSync(saved).mode & 0o777).toBe(0o700);
  expect([existsSync(join(saved, "files/.env")), existsSync(join(saved, "files/staged.txt"))]).toEqual([
    true,
    false,
  ]);
  expect(readFileSync(join(outside, "precious.txt"), "utf8")).toBe("precious");

  git(repository, "branch", "--delete", "--force", "my-work");
  git(repository, "gc", "--prune=now");
  expect(await run("restore", { workspace: "my work" })).toMatchObject({
    id,
    path,
    port,
    branch: "my-work",
    archivedAt: null,
  });
  expect(describeWorktree(path)).toEqual(before);
  expect(git(join(path, "nested"), "log", "--format=%s")).toBe("Start");
  expect([existsSync(saved), git(repository, "for-each-ref", "refs/ember")]).toEqual([false, ""]);
});

test("a submodule is initialised, and keeps its unpushed commits and edits through an archive", async () => {
  const { run, repository } = await hostWithRepository(
    {},
    { files: { ".gitconfig": '[protocol "file"]\nallow = always\n' } },
  );
  git(
    repository,
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    makeRepository(folderWith()),
    "lib",
  );
  git(repository, "commit", "--message", "Add lib");
  const { path, notices } = await run("new", { name: "a" });
  expect(notices).toContain("Initialised the submodules.");
  const unpushed = commitFiles(join(path, "lib"), { "fix.txt": "fix" });
  writeFiles(path, { "lib/README.md": "edited" });
  const before = describeWorktree(path);

  await run("archive", { workspace: "a" });
  // This takes the name of git's own folder for the worktree, and the branch moves on.
  const other = join(folderWith(), "a");
  git(repository, "worktree", "add", other, "a");
  const moved = commitFiles(other, { "later.txt": "later" });

  expect(await run("restore", { workspace: "a" })).toMatchObject({ branch: "a-restored" });
  expect(describeWorktree(path).entries).toEqual(before.entries);
  expect([git(join(path, "lib"), "rev-parse", "HEAD"), git(join(path, "lib"), "status", "--short")]).toEqual([
    unpushed,
    "M README.md",
  ]);
  expect(git(repository, "rev-parse", "a")).toBe(moved);
});

test("a folder removed by hand comes back, what Ember did not make is never deleted, and removing is final", async () => {
  const { run, repository } = await hostWithRepository({ ".gitignore": ".env\n" });
  writeFiles(repository, { ".env": "A=1" });
  const { path } = await run("new", { name: "a" });
  writeFiles(path, { "staged.txt": "staged" });
  git(path, "add", ".");
  const before = describeWorktree(path);
  rmSync(path, { recursive: true });
  await expect(run("open", { workspace: "a" })).rejects.toThrow(/is missing. Run `ember workspace restore`/);
  await run("restore", { workspace: "a" });
  expect(describeWorktree(path)).toEqual(before);

  await expect(run("archive")).rejects.toThrow(/in no workspace/);
  await expect(run("remove", { workspace: "a" })).rejects.toThrow(/Archive it first/);
  await run("archive", { workspace: "a" });
  writeFiles(path, { "theirs.txt": "theirs" });
  await expect(run("restore", { workspace: "a" })).rejects.toThrow(/Something else is at/);
  await run("remove", { workspace: "a" });
  expect([await run("list", { all: true }), git(repository, "for-each-ref", "refs/ember")]).toEqual([[], ""]);
  expect([existsSync(join(path, "theirs.txt")), git(repository, "branch", "--list", "a")]).toEqual([
    true,
    "a",
  ]);
});

/** With `EVERY_STEP=1`, the host is killed after each call to git in turn. That takes minutes. */
const STEPS = {
  new: ["worktree add"],
  archive: ["git-common-dir", "checkout-index"],
  restore: ["worktree add", "update-index -q"],
};

test("killing the host midway through creating, archiving or restoring loses nothing", {
  timeout: process.env.EVERY_STEP ? 900_000 : 180_000,
}, async () => {
  const ember = emberForTest();
  const trap = join(ember.root, "trap");
  const ps = which.sync("ps");
  const script = `#!/bin/sh
${which.sync("git")} "$@"
code=$?
kill_host() {
  # In a rush, the host has a deputy start its commands.
  case "$(${ps} -o args= -p $PPID)" in *deputyWorker*) kill -9 $(${ps} -o ppid= -p $PPID);; *) kill -9 $PPID;; esac
}
if [ -f ${trap} ] && read -r left words < ${trap}; then
  case "$*" in *"$words"*) if [ "$left" = 1 ]; then rm ${trap}; kill_host; else echo "$((left - 1)) $words" > ${trap}; fi;; esac
fi
exit $code
`;
  writeFileSync(join(ember.bin, "git"), script, { mode: 0o755 });
  const { repository } = makeClonedRepository(ember.userHome, FILES);
  const workspace = (verb: string, ...words: string[]) =>
    ember.run(["workspace", verb, ...words, "--json"], { cwd: repository });
  const current = async () => JSON.parse((await workspace("list", "--all")).stdout)[0];

  /** Runs `check` after each kill, with the workspace as the next host finds it. */
  async function killDuring(verb: keyof typeof STEPS, check: (found) => Promise<void>) {
    const traps = process.env.EVERY_STEP
      ? Array.from({ length: 99 }, (_, index) => `${index + 1}`)
      : STEPS[verb].map((words) => `1 ${words}`);
    for (const line of traps) {
      writeFileSync(trap, `${line}\n`);
      const { code } = await workspace(verb, "a");
      const wasKilled = !existsSync(trap);
      rmSync(trap, { force: true });
      expect(code === 0, `${verb} at ${line}`).toBe(!wasKilled);
      await check(await current());
      if (!wasKilled) {
        expect(process.env.EVERY_STEP, `${verb} never reached ${line}`).toBeDefined();
        return;
      }
    }
  }

  await killDuring("new", async (found) => {
    if (found !== undefined) {
      await workspace("archive", "a");
      await workspace("remove", "a");
      git(repository, "branch", "--delete", "a");
    }
    expect([
      git(repository, "branch", "--list", "a"),
      git(repository, "worktree", "list").split("\n").length,
    ]).toEqual(["", 1]);
    expect(existsSync(join(ember.emberHome, "worktrees/shop/a"))).toBe(false);
  });

  const { path } = JSON.parse((await workspace("new", "a")).stdout);
  makeMess(path, folderWith());
  const before = describeWorktree(path);
  async function expectWhole({ archivedAt, busy }) {
    expect(busy).toBeNull();
    if (archivedAt !== null) {
      expect(await workspace("restore", "a")).toMatchObject({ code: 0 });
    }
    expect(describeWorktree(path)).toEqual(before);
  }

  await killDuring("archive", expectWhole);
  await workspace("archive", "a");
  await killDuring("restore", async (found) => {
    await expectWhole(found);
    await workspace("archive", "a");
  });
});

test("removing an archive keeps the commits of a branch that archiving deleted", async () => {
  const { run, repository } = await hostWithRepository({
    ".ember/settings.toml": "[git]\ndelete_local_branch_on_archive = true\n",
  });
  const worked = await run("new", { name: "worked" });
  await run("new", { name: "untouched" });
  commitFiles(worked.path, { "unpushed.txt": "unpushed\n" });
  const head = git(worked.path, "rev-parse", "HEAD");

  for (const workspace of ["worked", "untouched"]) {
    await run("archive", { workspace });
    expect(git(repository, "branch", "--list", workspace)).toBe("");
    await run("remove", { workspace });
  }

  expect(git(repository, "rev-parse", "refs/heads/worked")).toBe(head);
  expect(git(repository, "branch", "--list", "untouched")).toBe("");
});

test("removing keeps commits whose branch's name was taken again, or that were on no branch", async () => {
  const { run, repository } = await hostWithRepository({
    ".ember/settings.toml": "[git]\ndelete_local_branch_on_archive = true\n",
  });
  const reused = commitFiles((await run("new", { name: "reused" })).path, { "a.txt": "a" });
  await run("archive", { workspace: "reused" });
  git(repository, "branch", "reused");
  expect(await run("remove", { workspace: "reused" })).toEqual({ keptOn: "reused-archived" });
  expect(git(repository, "rev-parse", "reused-archived")).toBe(reused);

  const { path } = await run("new", { name: "loose" });
  git(path, "checkout", "--detach");
  const loose = commitFiles(path, { "b.txt": "b" });
  rmSync(path, { recursive: true });
  expect(await run("remove", { workspace: "loose" })).toEqual({ keptOn: "loose-archived" });
  expect(git(repository, "rev-parse", "loose-archived")).toBe(loose);
  expect(git(repository, "for-each-ref", "refs/ember")).toBe("");
});

test("a staged or tracked .env stays out of the archive's ref, and comes back as it was staged", async () => {
  const { run, repository } = await hostWithRepository({ ".env.test": "A=\n", ".env.old": "B=\n" });
  const { id, path } = await run("new", { name: "a" });
  writeFiles(path, { ".env": "SECRET=staged\n", "é/.ENV.local": "SECRET=ü\n", ".env.test": "SECRET=1\n" });
  git(path, "add", ".");
  const asStaged = describeWorktree(path);
  writeFiles(path, { ".env": "SECRET=later\n", ".env.test": "SECRET=2\n" });
  rmSync(join(path, ".env.old"));
  const before = describeWorktree(path);

  async function archiveAndRestore() {
    await run("archive", { workspace: id });
    git(repository, "gc", "--prune=now");
    expect(git(repository, "cat-file", "--batch-all-objects", "--batch")).not.toContain("SECRET");
    await run("restore", { workspace: id });
    git(path, "fsck");
  }
  await archiveAndRestore();
  expect(describeWorktree(path)).toEqual(before);
  expect(git(path, "show", ":.env")).toBe("SECRET=staged");

  rmSync(path, { recursive: true });
  await archiveAndRestore();
  expect(describeWorktree(path)).toEqual(asStaged);
});

test("a revert goes on after an archive, and a removed workspace's checkpoints pass to no other", async () => {
  const { run, host, repository } = await hostWithRepository();
  const { path } = await run("new", { name: "a" });
  commitFiles(path, { "README.md": "changed\n" });
  git(path, "revert", "--no-commit", "HEAD");
  await host.run("checkpoint create", {}, { cwd: path });
  await run("archive", { workspace: "a" });
  await run("restore", { workspace: "a" });
  git(path, "-c", "core.editor=true", "revert", "--continue");
  expect(git(path, "log", "-1", "--format=%s")).toBe('Revert "Change"');
  expect(await host.run("checkpoint list", {}, { cwd: path })).toHaveLength(1);

  await run("archive", { workspace: "a" });
  await run("remove", { workspace: "a" });
  expect(await run("new", { name: "a" })).toMatchObject({ path });
  expect(await host.run("checkpoint list", {}, { cwd: path })).toEqual([]);
  expect(git(repository, "for-each-ref", "refs/ember")).toBe("");
  await expect(run("new", { name: " . " })).rejects.toThrow(/Choose another name/);
});
