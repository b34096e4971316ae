import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { expect, onTestFinished, test } from "vitest";
import { TreeWatcher } from "../../layers/Review/TreeWatcher.ts";
import { Surroundings } from "../../services/Surroundings.ts";
import { Workspaces } from "../../services/Workspaces.ts";
import { openFakeWindow } from "../support/fakeWindow.ts";
import { folderWith, writeFiles } from "../support/folderWith.ts";
import { hostWithAgent, soon } from "../support/promptAgent.ts";
import { commitFiles, git, makeClonedRepository } from "../support/repository.ts";
import { reviewHarness } from "../support/reviewHarness.ts";
import { checkRun, standInGitHub } from "../support/standInGitHub.ts";

test("with the clock stopped, a review follows edits, new folders, commits, pushes and checkpoints", async () => {
  const { host, root, run, write } = await reviewHarness();
  const { id } = await host.session({ dir: root });
  let state = null;
  const watching = Stream.runForEach(host.target.watch({ topic: "review", session: id }), ({ news }) =>
    Effect.sync(() => {
      state = news.state;
    }),
  );
  await host.use(Effect.forkDetach(watching));
  await soon(() => state?.github.checkedAt).toEqual(expect.any(Number));

  for (const [index, path] of ["cart.js", "new/deep/one.js", "new/deep/two.js"].entries()) {
    write({ [path]: "changed\n" });
    await soon(() => state.uncommittedFiles).toBe(index + 1);
  }
  commitFiles(root, { "cart.js": "again\n", "new/deep/one.js": "1\n", "new/deep/two.js": "2\n" });
  await soon(() => state).toMatchObject({ uncommittedFiles: 0, unpushedCommits: 1 });
  git(root, "push", "origin", "fix");
  await soon(() => state).toMatchObject({ isPublished: true, unpushedCommits: 0 });
  await run("checkpoint create");
  await soon(() => state.checkpoints).toHaveLength(1);
});

test("a tree's watcher hears a replaced folder, and nothing of ignored files, git's objects or once closed", async () => {
  const root = folderWith({ "src/a.js": "", "build/out.js": "", "dev.log": "", ".git/objects/ab/c": "" });
  const layout = { root, gitFolders: [join(root, ".git")], ignored: new Set(["build", "dev.log"]) };
  const heard = { tree: 0, witness: 0 };
  const tree = new TreeWatcher(() => heard.tree++);
  const witness = new TreeWatcher(() => heard.witness++);
  const elsewhere = folderWith();
  onTestFinished(() => [tree, witness].forEach((watcher) => void watcher.close()));
  await tree.aim(layout);
  await witness.aim({ root: elsewhere, gitFolders: [], ignored: new Set() });

  /** Events come in order, so once the witness has heard a later one, none is on its way. */
  async function isHeard(change: () => void): Promise<boolean> {
    Object.assign(heard, { tree: 0, witness: 0 });
    change();
    mkdirSync(join(elsewhere, crypto.randomUUID()));
    await soon(() => heard.witness).toBeGreaterThan(0);
    return heard.tree > 0;
  }
  const writing = (files) => isHeard(() => writeFiles(root, files));

  expect(
    await writing({ "build/out.js": "1", "dev.log": "1", ".git/objects/ab/d": "", ".git/index.lock": "" }),
  ).toBe(false);
  expect(await isHeard(() => renameSync(join(root, ".git/index.lock"), join(root, ".git/index")))).toBe(true);
  await isHeard(() => {
    rmSync(join(root, "src"), { recursive: true });
    mkdirSync(join(root, "src"));
  });
  await tree.aim(layout);
  expect(await writing({ "src/a.js": "1" })).toBe(true);
  tree.close();
  expect(await writing({ "src/a.js": "2" })).toBe(false);
});

test("the CLI refuses to open the page on what is not there", async () => {
  const { host, run } = await reviewHarness();
  const window = await openFakeWindow(host);
  const { id } = await run("workspace new", { name: "sums" });

  await expect(run("review", { workspace: "sumz" })).rejects.toThrow('Did you mean "sums"?');
  await expect(run("review source", { source: "commit" })).rejects.toThrow("Name it too");
  await run("review", { workspace: "Sums" });
  await soon(() => window.events.filter(({ kind }) => kind === "run")).toEqual([
    { kind: "run", command: "review", input: { workspace: id } },
  ]);
});

test("a discard ends a conflict's warning, and a commit clears the card's count, unasked", async () => {
  const { host, run } = await reviewHarness();
  const mine = await run("workspace new", { name: "mine" });
  const theirs = await run("workspace new", { name: "theirs" });
  writeFiles(mine.path, { "cart.js": "mine\n", "new.js": "1\n" });
  writeFiles(theirs.path, { "cart.js": "theirs\n" });
  await run("workspace open", { workspace: mine.id });
  await openFakeWindow(host);
  const clashes = async () => (await host.use(Workspaces.use(({ list }) => list)))[0].clashes.length;
  const badge = async () => {
    const [[card]] = await host.use(
      Surroundings.use(({ changes }) => Stream.runCollect(Stream.take(changes, 1))),
    );
    return card.checkout?.status?.changedFiles;
  };
  await soon(async () => [await clashes(), await badge()]).toEqual([1, 2]);

  await run("review discard", { workspace: mine.id, path: "cart.js" });
  await soon(async () => [await clashes(), await badge()]).toEqual([0, 1]);
  await run("review commit", { workspace: mine.id, message: "Add" });
  await soon(badge).toBe(0);
});

test("a failed check reaches the agent with its log, or says that there is none", async () => {
  const { host, agent, id, outcome } = await hostWithAgent();
  const { repository, remote } = makeClonedRepository(host.home.userHome, {});
  const gh = standInGitHub(join(host.home.userHome, "bin"), remote);
  const run = (command: string, input = {}) => host.run(command, input, { cwd: repository });
  git(repository, "switch", "--create", "fix");
  const head = commitFiles(repository, { "cart.js": "1\n" });
  await run("review pr create", { title: "Add" });
  gh.set({
    checks: [checkRun("lint", "SUCCESS"), checkRun("test", "FAILURE", 2), checkRun("types", "FAILURE", 3)],
    logs: {
      2: "2030-01-01T00:00:00.1Z \x1b[2K\x1b[201~expected 3 ```\n2030-01-01T00:00:01.1Z ##[error]Exit 1\n",
    },
  });

  await expect(run("review fix", { check: "lint", to: id })).rejects.toThrow("has not failed");
  await expect(run("review fix", { check: "test" })).rejects.toThrow("No agent is running");
  for (const check of ["Test", "types"]) {
    await outcome((await run("review fix", { check, to: id })).id);
  }
  const [withLog, without] = agent.noted("prompt");
  expect(withLog).toContain(`failed on pull request #1, at commit ${head}`);
  expect(withLog).toMatch(/````\sexpected 3 ```\s##\[error\]Exit 1\s````/);
  expect(without).toContain("Its log could not be fetched.");
});
