import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../support/folderWith.ts";
import { git, makeRepository } from "../support/repository.ts";
import { expectClear, refusalOf, startedHost } from "./support/host.ts";

test("while another git holds the index, a discard and its undo change nothing, and a restore works", async () => {
  const { ember, host } = await startedHost(onTestFinished);
  const project = makeRepository(join(ember.userHome, "shop"), {
    "a.txt": "Committed.\n",
    "b.txt": "Committed.\n",
  });
  const lock = join(project, ".git", "index.lock");
  const call = (command: string, input = {}) => host.call(command, input, project);
  const read = (name: string) => readFileSync(join(project, name), "utf8");
  const everything = async () => ({
    files: [read("a.txt"), read("b.txt")],
    staged: git(project, "ls-files", "--stage"),
    checkpoints: await call("checkpoint list"),
  });

  writeFiles(project, { "a.txt": "Staged.\n", "b.txt": "Staged.\n" });
  git(project, "add", ".");
  writeFiles(project, { "a.txt": "Edited.\n", "b.txt": "Edited.\n" });
  const { id: checkpoint } = await call("checkpoint create");
  await call("review discard", { path: "a.txt" });

  writeFileSync(lock, "Another's.");
  const before = await everything();
  for (const [command, input] of [["review discard", { path: "b.txt" }], ["review undo"]]) {
    const refusal = await refusalOf(call(command, input));
    expectClear(refusal, /Another git holds .*index\.lock/, /Try again when it is done, or delete that file/);
    expect(await everything()).toEqual(before);
  }

  const { undo } = await call("checkpoint restore", { checkpoint });
  expect(await everything()).toMatchObject({ files: ["Edited.\n", "Edited.\n"], staged: before.staged });
  await call("checkpoint restore", { checkpoint: undo.id });
  expect([read("a.txt"), readFileSync(lock, "utf8")]).toEqual(["Committed.\n", "Another's."]);

  // A lock that goes within moments, as that of a prompt's `git status` does, is waited for.
  const undoing = call("review undo");
  await sleep(500);
  rmSync(lock);
  expect(await undoing).toEqual({ paths: ["a.txt"] });
  expect([read("a.txt"), git(project, "show", ":a.txt")]).toEqual(["Edited.\n", "Staged."]);
});
