import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loopProject, prd } from "../support/loopProject.ts";
import { git } from "../support/repository.ts";
import { claudeLines, standInAgent } from "../support/standInAgent.ts";

test.concurrent("plan writes the next PRD, and init reads it, detects the checks and installs the skill", async ({
  onTestFinished,
}) => {
  const project = loopProject(onTestFinished, {
    files: { "package.json": '{"scripts": {"test": "node --test"}}' },
  });
  rmSync(join(project.root, ".ember"), { recursive: true });
  project.write({ "docs/prd/archive/007-old.md": "- [ ] Old", "docs/prd/ideas.md": "Later." });
  const answer = {
    title: "Café doors",
    dependsOn: ["1", "99"],
    criteria: ["AC-5: It opens", "`src/door.ts` locks it"],
  };
  const print = [
    claudeLines.toolCall("1", "Read", { file_path: "check.sh" }),
    claudeLines.result(JSON.stringify(answer)),
  ];
  const agent = standInAgent(project.ember.bin, "claude", [{ print }]);

  expect(await project.report("plan", "Add", "doors")).toMatchObject({
    code: 0,
    file: "docs/prd/008-cafe-doors.md",
    stderr: expect.stringContaining("check.sh"),
    warnings: [expect.stringContaining("this has 2"), expect.stringContaining("src/door.ts")],
  });
  expect(agent.starts()[0].prompt).toMatch(/npm test[\s\S]*001: Shop[\s\S]*Add doors/);
  expect(agent.starts()[0].args.join(" ")).not.toMatch(/acceptEdits|bypassPermissions/);

  const initialised = await project.report("init");
  expect(initialised).toMatchObject({
    checks: ["npm test"],
    next: "001:ac-001",
    warnings: [expect.stringContaining("docs/prd/ideas.md has no criteria")],
  });
  expect(initialised.prds[1]).toMatchObject({
    id: "008",
    dependsOn: ["001"],
    criteria: [{ id: "AC-001", text: "It opens", status: "pending" }, {}],
  });
  expect(project.read(".claude/skills/ember-prd/SKILL.md")).toContain("name: ember-prd");
  expect(project.git("ls-files", "--others", "--exclude-standard", ".ember")).toBe(
    ".ember/.gitignore\n.ember/config.json",
  );
});

test.concurrent("what cannot be read is named, and left as it is", async ({ onTestFinished }) => {
  const project = loopProject(onTestFinished, { prds: { "001-a.md": prd("A", ["One"], "Depends-On: 2") } });
  writeFileSync(join(project.root, "docs/prd/003-latin.md"), Buffer.from("- [ ] Café", "latin1"));
  project.write({ "docs/prd/004-long.md": "Word\n".repeat(5001) });
  const refused = await project.run("init");
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      /003-latin\.md is not UTF-8.*004-long\.md has over 5000 lines.*001-a\.md depends on "2"/,
    ),
  });
  expect(project.has(".ember/state.json")).toBe(false);

  project.write({ ".ember/state.json": '{\n"prds": {' });
  expect((await project.run("reset")).stderr).toMatch(/state\.json, line 2: A closing } is missing/);
  expect(project.read(".ember/state.json")).toBe('{\n"prds": {');

  git(project.ember.userHome, "init");
  expect((await project.ember.run(["init"])).stderr).toContain("is Ember's own home");
});

test.concurrent("dash follows a loop in a real terminal and stops it; status has the receipt, and reset frees the slice", async ({
  onTestFinished,
}) => {
  const project = loopProject(onTestFinished, {
    prds: { "001-shop.md": prd("Shop", ["It has a door", "It has a bell"]) },
    work: { "001:ac-002": [{ shell: "echo 'const ring = 1;' > bell.ts; sleep 600" }] },
  });
  const { ember } = project;
  const loop = project.start(["afk"]);
  onTestFinished(() => void loop.child.kill());
  const session = await ember.shell(project.root);
  const sees = (text: string) => ember.text("wait", session, "--text", text, "--timeout", "60");

  await ember.text("type", session, "ember dash; echo left $?", "--enter");
  await sees("+ const ring = 1;");
  expect(await ember.text("read", session)).toMatch(/Running[\s\S]*1\/2[\s\S]*✓ 001:ac-001[\s\S]*A bell\.ts/);
  expect(await ember.json("list")).toMatchObject([{ state: "idle", reason: "Showing the loop's dashboard" }]);
  expect((await project.run("reset")).stderr).toContain("A loop is already running");

  await ember.text("type", session, "jksy");
  await sees("+ made");
  await loop.ended;
  await ember.text("type", session, "q");
  await sees("left 0");

  const head = project.git("rev-parse", "HEAD");
  expect((await project.run("status")).stdout).toMatch(
    new RegExp(
      `commit ${head.slice(0, 7)} · \\$0\\.50 .*\n.*sh check.sh passed\n.*It is met\\.[^]*ember resume`,
    ),
  );
  expect(await project.report("reset")).toMatchObject({ slices: ["001:ac-002"], forgotRun: true });
  expect(await project.report("dash")).toMatchObject({
    loop: "idle",
    next: "001:ac-002",
    history: [{ verdict: "done" }],
  });
  expect([project.git("rev-parse", "HEAD"), project.has("bell.ts")]).toEqual([head, true]);
});
