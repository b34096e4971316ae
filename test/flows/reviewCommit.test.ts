import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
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
  await run("review push");

  commitFiles(path, { ".env.local": "KEY=hush\n" });
  git(path, "rm", "--cached", ".env.local");
  git(path, "commit", "--message=Oops");
  await expect(run("review push")).rejects.toThrow("a commit adds .env.local");
  await expect(run("review pr create", { title: "Add" })).rejects.toThrow("a commit adds .env.local");
});
