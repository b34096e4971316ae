import { chmodSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { fakeAgentRunner } from "../fakes/agentRunner.ts";
import { writeFiles } from "../support/folderWith.ts";
import { commitFiles, git } from "../support/repository.ts";
import { reviewHarness } from "../support/reviewHarness.ts";

const lastCommit = (root: string) => git(root, "show", "--name-status", "--format=").split("\n");

test("a commit leaves out the files that it is told to, staged or not, and no merge's", async () => {
  const { root, run, write } = await reviewHarness({ ".env": "KEY=\n" });
  write({ "cart.js": "new\n", "notes/a.md": "a\n", ":odd *.js": "odd\n", ".env": "KEY=hush\n" });
  git(root, "add", "notes");
  git(root, "rm", "--cached", ".env");

  await expect(run("review commit", { message: "A", except: ["note"] })).rejects.toThrow("no change to note");
  await expect(run("review commit", { message: "A", path: [".env"] })).rejects.toThrow("still on disk");
  await run("review commit", { message: "B", except: ["notes/", "cart.js", ".env"] });
  expect(lastCommit(root)).toEqual(["A\t:odd *.js"]);
  await run("review commit", { message: "B", except: ["cart.js"] });
  expect(lastCommit(root)).toEqual(["D\t.env", "A\tnotes/a.md"]);

  if (process.platform === "linux") {
    writeFileSync(Buffer.from(`${root}/caf\xe9.txt`, "latin1"), "not UTF-8\n");
    await run("review commit", { message: "C", except: ["cart.js"] });
    expect(lastCommit(root)).toEqual(['A\t"caf\\351.txt"']);
  }

  git(root, "switch", "--create", "theirs");
  writeFiles(root, { ".env.test": "PORT=1\n", "theirs.js": "1\n" });
  git(root, "add", ".env.test", "theirs.js");
  git(root, "commit", "--message=Theirs");
  git(root, "switch", "fix");
  git(root, "merge", "--no-ff", "--no-commit", "theirs");
  await expect(run("review commit", { message: "D", except: ["theirs.js"] })).rejects.toThrow(
    "takes every file",
  );
  await run("review commit", { message: "D" });
  expect(git(root, "status", "--short")).toBe("?? .env");
});

test("a commit waits for another git that takes the index between its steps", async () => {
  const { root, run, write } = await reviewHarness();
  const takesLock = "#!/bin/sh\nset -C\ntrue > .git/index.lock && true > .git/taken\n";
  const releasing = setInterval(() => {
    if (existsSync(`${root}/.git/taken`)) {
      rmSync(`${root}/.git/taken`);
      rmSync(`${root}/.git/index.lock`);
    }
  }, 200);
  onTestFinished(() => clearInterval(releasing));
  write({ ".git/hooks/post-index-change": takesLock, "new.js": "new\n" });
  chmodSync(`${root}/.git/hooks/post-index-change`, 0o755);
  rmSync(`${root}/cart.js`);

  await run("review commit", { message: "Replace" });
  expect(lastCommit(root)).toEqual(["D\tcart.js", "A\tnew.js"]);
});

test("a copied secret that an agent has staged reaches no draft, commit or push unless it is named", async () => {
  const runner = fakeAgentRunner(() => '{"title": "Add", "body": ""}');
  const { run: inClone, write } = await reviewHarness(
    { ".worktreeinclude": ".env*\nkeys.json\n" },
    { layers: { AgentRunner: runner.layer } },
  );
  write({ ".env.local": "KEY=hush\n", "keys.json": '"hush"\n' });
  const { path } = await inClone("workspace new", { name: "sums" });
  const run = (command: string, input = {}) => inClone(command, input, { cwd: path });
  writeFiles(path, { "cart.js": "new\n" });
  git(path, "add", "--all");

  await run("review draft", { of: "commit", agent: "claude" });
  expect(runner.requests[0].prompt).toContain("+new");
  expect(runner.requests[0].prompt).not.toContain("hush");
  expect(await run("review commit", { message: "Add", path: ["."] })).toMatchObject({
    heldBack: [".env.local", "keys.json"],
  });
  expect(lastCommit(path)).toEqual(["M\tcart.js"]);
  await expect(run("review commit", { message: "More" })).rejects.toThrow("may hold secrets: keys.json");
  await run("review commit", { message: "Meant", path: ["keys.json"] });
  await expect(run("review push")).rejects.toThrow("adds or changes keys.json");
  await run("review push", { withSecrets: true });

  commitFiles(path, { ".env.local": "KEY=hush\n" });
  git(path, "rm", "--cached", ".env.local");
  git(path, "commit", "--message=Oops");
  await expect(run("review push")).rejects.toThrow("adds or changes .env.local");
  await expect(run("review pr create", { title: "Add" })).rejects.toThrow("adds or changes .env.local");
});

test("nor does a filled-in .env that is tracked, or one that an agent made and committed", async () => {
  const runner = fakeAgentRunner(() => '{"title": "Add", "body": ""}');
  const { root, run, write } = await reviewHarness(
    { ".env": "KEY=\n" },
    { layers: { AgentRunner: runner.layer } },
  );
  write({ ".env": "KEY=hush\n", "cart.js": "new\n" });
  expect(await run("review commit", { message: "Add" })).toMatchObject({ heldBack: [".env"] });
  commitFiles(root, { ".env.example": "KEY=\n", "vite.env.ts": "" });
  await run("review push");

  commitFiles(root, { "api/.ENV.bak": "KEY=hush\n", ".env": "KEY=hush\n" });
  await run("review draft", { agent: "claude" });
  expect(runner.requests[0].prompt).toContain("+new");
  expect(runner.requests[0].prompt).not.toContain("hush");
  await expect(run("review push")).rejects.toThrow("adds or changes .env, api/.ENV.bak, which");
  await run("review push", { withSecrets: true });

  git(root, "switch", "main");
  commitFiles(root, { ".env.test": "PORT=1\n" });
  git(root, "push", "origin", "main");
  git(root, "switch", "fix");
  git(root, "merge", "--no-commit", "main");
  commitFiles(root, { ".env.local": "KEY=hush\n" });
  await expect(run("review push")).rejects.toThrow("adds or changes .env.local, which");
});

test("undoing a discard gives back what was staged too, and a merge's file is not discarded", async () => {
  const { root, run, write, read } = await reviewHarness();
  write({ "cart.js": "staged\n" });
  git(root, "add", "cart.js");
  write({ "cart.js": "unstaged\n" });
  await run("review discard", { path: "cart.js" });
  expect(git(root, "status", "--short")).toBe("");
  await run("review undo");
  expect([git(root, "show", ":cart.js"), read("cart.js")]).toEqual(["staged", "unstaged\n"]);

  git(root, "commit", "--all", "--message=Mine");
  git(root, "switch", "main");
  commitFiles(root, { "cart.js": "theirs\n", "theirs.js": "1\n" });
  git(root, "switch", "fix");
  expect(() => git(root, "merge", "main")).toThrow();
  await expect(run("review discard", { path: "cart.js" })).rejects.toThrow("during a merge");
  git(root, "add", "cart.js");
  await expect(run("review discard", { path: "theirs.js" })).rejects.toThrow("during a merge");
});
