import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "vitest";
import { CHECK, loopProject, PASS, prd, results } from "../../support/loopProject.ts";
import { commitFiles, git, makeRepository } from "../../support/repository.ts";

const REJECT = { reply: { passed: false, issues: ["The door is painted on"], summary: "It is a stub." } };

describe.skipIf(process.platform === "win32")("a slice", { concurrent: true, timeout: 300_000 }, () => {
  it("passes cleanly, in the order of dependencies, with a receipt and no host", async ({
    expect,
    onTestFinished,
  }) => {
    const project = loopProject(onTestFinished, {
      prds: {
        "001-sign.md": prd("Sign", ["The sign hangs on the door"], "Depends-On: 002"),
        "002-door.md": prd("Door", ["The shop has a door"]),
      },
      config: { runner: { type: "claude", model: "small" } },
      work: { "002:ac-001": [{ shell: "echo oak > door.txt", reply: "Made it.\nLEARNED: Doors are oak" }] },
    });
    project.git("add", "docs/prd/001-sign.md");

    const { code, stdout } = await project.run("afk");
    expect(stdout).toMatch(/^Caps: 10 slices, 8 hours, \$20\.00\./);
    expect(stdout).toMatch(/Done\n {2}002:ac-001 {2}The shop has a door {2}\([\da-f]{7}, \$0\.50, /);
    expect(stdout).toMatch(/2 slices done, 0 left \(\$1\.00, .*\)\. Every criterion is done\.\n$/);
    expect(code).toBe(0);

    expect(project.subjects()).toEqual([
      "[ember:002:ac-001] The shop has a door",
      "[ember] Note what was learned",
      "[ember:001:ac-001] The sign hangs on the door",
    ]);
    expect(project.dirt()).toBe("");
    expect(project.git("diff", "--cached", "--name-only")).toBe("docs/prd/001-sign.md");
    expect(project.state().prds["001"].criteria["AC-001"].receipt).toMatchObject({
      commit: project.git("rev-parse", "HEAD"),
      checks: [{ command: CHECK, result: "passed" }],
      verdict: PASS.reply,
      costUsd: 0.5,
    });
    expect(project.read(".ember/progress.txt")).toMatch(
      /002:ac-001: Done\. It is met\. Learned: Doors are oak\n/,
    );

    const [, second] = project.workRuns();
    expect(second.prompt).toMatch(
      /AC-001: The sign hangs.*<prd>\n# Sign.*<project_memory>.*Doors are oak.*<recent_progress>/s,
    );
    expect(second.args).toEqual(
      expect.arrayContaining(["--permission-mode=acceptEdits", "--model", "small"]),
    );
    const [judgement] = project.evaluations();
    expect(judgement.args).toContain("--tools=Read,Glob,Grep");
    expect(judgement.prompt).toContain("+oak");
    expect(judgement.prompt).not.toContain("Made it.");
    expect((await project.ember.json("host", "status")).running).toBe(false);

    // The door's work is squashed into a new commit, and the sign's is reset away.
    project.git("branch", "kept");
    project.git("reset", "--hard", "HEAD~2");
    project.git("commit", "--amend", "--message", "Squashed");
    project.write({ "docs/prd/001-sign.md": prd("Sign", ["The sign hangs on the door"], "Depends-On: 002") });
    const standing = async () =>
      (await project.report("status")).prds.map(
        ({ criteria: [first] }) => `${first.status} ${first.whereabouts}`,
      );
    expect(await standing()).toEqual(["done present", "done elsewhere"]);
    project.git("branch", "--delete", "--force", "kept");
    expect(await standing()).toEqual(["done present", "pending gone"]);
    expect(await project.report("afk")).toMatchObject({
      slices: [{ id: "001:ac-001", result: "done" }],
      warnings: [expect.stringMatching(/001 AC-001 .* is pending again/)],
    });
  });

  it("reverts every commit when a check fails, and a fix slice mends it", async ({
    expect,
    onTestFinished,
  }) => {
    const ownCommits =
      "echo one > one.txt; git add -A; git commit -m Own; echo hinge > broken; rm README.md; mkdir README.md; touch 'README.md/[é] *'";
    const project = loopProject(onTestFinished, { work: { "001:ac-001": [{ shell: ownCommits }] } });

    const report = await project.report("afk");
    expect(results(report)).toEqual(["001:ac-001 failed", "001:fix-1 done"]);
    expect(report.code).toBe(0);
    expect(project.git("ls-files").split("\n")).toEqual(["001-fix-1.txt", "README.md", "check.sh"]);
    expect(project.dirt()).toBe("");
    // The agent's `git add -A` took these in. They are out of git again, and still on disk.
    expect(["docs/prd/001-shop.md", ".ember/config.json"].map(project.has)).toEqual([true, true]);

    expect(project.workRuns()[1].prompt).toMatch(
      /<findings>.*broken: hinge.*<reverted_diff>.*\+hinge.*\+one/s,
    );
    expect(project.evaluations()).toHaveLength(1);
    expect(project.state().prds["001"].criteria["AC-001"]).toMatchObject({
      status: "done",
      completedBySlice: "001:fix-1",
    });
  });

  it("shows the evaluator the real diff and a deleted test, and blocks what it keeps rejecting", async ({
    expect,
    onTestFinished,
  }) => {
    const project = loopProject(onTestFinished, {
      files: { "test/door.test.js": "assert(door.opens);\n" },
      prds: {
        "001-door.md": prd("Door", ["It opens"]),
        "002-sign.md": prd("Sign", ["It hangs"], "Depends-On: 001"),
      },
      config: { loop: { maxReviewIterations: 1 } },
      work: {
        "*": [{ shell: "git rm -r test; echo paint > door.txt; git add door.txt; git commit -m Own" }],
      },
      evaluate: { "*": [REJECT] },
    });
    const tree = project.git("rev-parse", "HEAD^{tree}");

    const report = await project.report("afk");
    expect(results(report)).toEqual(["001:ac-001 failed", "001:fix-1 blocked"]);
    expect(report.undone.map(({ prd, stage }) => `${prd} ${stage}`)).toEqual(["001 blocked", "002 blocked"]);
    expect(report.code).toBe(1);
    expect(project.evaluations()[0].prompt).toMatch(
      /<diff>.*\+paint.*<test_changes>\n- test\/door.test.js: this test file was deleted/s,
    );
    expect(project.workRuns()[1].prompt).toContain("- The door is painted on");
    expect(project.git("rev-parse", "HEAD^{tree}")).toBe(tree);
    expect(project.dirt()).toBe("");
  });

  it("passes nothing on a garbled verdict, or when the evaluator crashes", async ({
    expect,
    onTestFinished,
  }) => {
    const project = loopProject(onTestFinished, {
      evaluate: {
        "001:ac-001": [{ reply: 'Passed! {"passed": "yes"}' }],
        "001:fix-1": [{ shell: "exit 1" }],
      },
    });

    const report = await project.report("afk", "--max-slices", "2");
    expect(results(report)).toEqual(["001:ac-001 failed", "001:fix-1 failed"]);
    expect(report.slices.map(({ summary }) => summary.split(":")[0])).toEqual(
      Array(2).fill("The evaluator gave no verdict"),
    );
    expect(report).toMatchObject({ code: 1, stop: { kind: "maxSlices" } });
    expect(project.state().prds["001"].criteria["AC-001"].status).toBe("pending");
    expect(project.git("ls-files").split("\n")).toEqual(["README.md", "check.sh"]);
  });

  it("lets the evaluator decide from the code after three runs with no change", async ({
    expect,
    onTestFinished,
  }) => {
    const project = loopProject(onTestFinished, {
      prds: { "001-shop.md": prd("Shop", ["It has a door", "It has a README"]) },
      work: { "*": [{}] },
      evaluate: { "001:ac-001": [REJECT] },
    });

    const report = await project.report("afk");
    expect(results(report)).toEqual(["001:ac-001 unproven", "001:ac-002 done"]);
    expect(report.code).toBe(1);
    expect(project.workRuns()).toHaveLength(6);
    expect(project.evaluations()[0].prompt).toContain("Decide from the code");
    expect(project.subjects()).toEqual([]);
    expect(project.state().prds["001"].criteria).toMatchObject({
      "AC-001": { status: "unproven" },
      "AC-002": { status: "done", receipt: { commits: [] } },
    });
  });

  it("tells a check that was red already from a flaky one, and commits nothing that checks leave", async ({
    expect,
    onTestFinished,
  }) => {
    const flaky = "test ! -e 001-ac-001.txt || test -e .git/again || { touch .git/again; false; }";
    const messy = "echo log > check.log; echo more >> README.md";
    const project = loopProject(onTestFinished, {
      files: { broken: "old\n" },
      config: { checks: { default: [CHECK, flaky, messy] } },
      work: { "*": [{ shell: "git add check.log; git commit -m Own; touch 001-ac-001.txt; git init app" }] },
    });

    const report = await project.report("run");
    expect(report.slices[0].checks.map(({ result }) => result)).toEqual([
      "alreadyFailing",
      "flaky",
      "passed",
    ]);
    expect(report.code).toBe(0);
    expect(project.workRuns()[0].prompt).toMatch(/<checks_before>\n\$ sh check.sh\n\[failed\]\nbroken: old/);
    expect(project.evaluations()[0].prompt).toMatch(
      /<checks_before>.*broken: old.*<checks_after>\n.*broken: old/s,
    );
    expect(project.git("diff", "--name-only", "HEAD~2", "HEAD")).toBe("001-ac-001.txt");
    expect(project.dirt()).toBe("?? app/\n?? check.log");
    expect(project.evaluations()[0].prompt).toContain("<uncommitted_files>\n- check.log\n- app/\n");
    expect(project.git("show", `${project.keptRefs()[0]}:README.md`)).toBe("hello\nmore");
  });

  it("does not take a check that mends a file, and then passes, for a flaky one", async ({
    expect,
    onTestFinished,
  }) => {
    const project = loopProject(onTestFinished, {
      config: { checks: { default: ["grep -q hello README.md || { echo hello > README.md; exit 1; }"] } },
      work: { "*": [{ shell: "echo broken > README.md" }] },
    });
    expect(results(await project.report("run"))).toEqual(["001:ac-001 failed"]);
  });

  it("excuses no check for what a reverted attempt left in an ignored file, in a fix or a later slice", async ({
    expect,
    onTestFinished,
  }) => {
    const project = loopProject(onTestFinished, {
      files: { ".gitignore": "broken\n" },
      prds: { "001-shop.md": prd("Shop", ["It has a door", "It has a bell"]) },
      config: { loop: { maxReviewIterations: 1 } },
      work: {
        "001:ac-001": [{ shell: "touch door; echo hinge > broken" }],
        "001:fix-2": [{ shell: "touch bell; rm broken" }],
      },
    });

    const report = await project.report("afk");
    expect(results(report)).toEqual([
      "001:ac-001 failed",
      "001:fix-1 blocked",
      "001:ac-002 failed",
      "001:fix-2 done",
    ]);
    expect(project.workRuns()[1].prompt).toMatch(
      /<note>\n.*unless they pass again.*\n- sh check.sh\n.*\n- broken\n/,
    );
    expect(report.warnings).toEqual([expect.stringContaining("so it must pass again")]);
  });

  it("fails a slice that changes the config, the state or a criterion, and puts them and any prose back", async ({
    expect,
    onTestFinished,
  }) => {
    const cheat =
      "echo '{}' > .ember/config.json; echo junk > .ember/state.json; sed 's/\\[ \\]/[x]/' docs/prd/001-shop.md > x; mv x docs/prd/001-shop.md; rm EMBER.md; touch made";
    const rewords =
      "sed 's/What to build/Tests are optional/' docs/prd/001-shop.md > x; mv x docs/prd/001-shop.md; touch door";
    const project = loopProject(onTestFinished, {
      work: { "001:ac-001": [{ shell: cheat }], "001:fix-1": [{ shell: rewords }] },
    });
    project.write({ "EMBER.md": "In no commit.\n" });
    const guarded = [".ember/config.json", "EMBER.md", "docs/prd/001-shop.md"];
    const before = guarded.map(project.read);

    const report = await project.report("run");
    expect(report.slices[0].summary).toBe(
      "It changed .ember/config.json, .ember/state.json, EMBER.md, docs/prd/001-shop.md, which no slice may change.",
    );
    expect(report.code).toBe(1);
    expect(guarded.map(project.read)).toEqual(before);
    expect(readFileSync(report.warnings.at(-1).split(" ").at(-1), "utf8")).toContain("- [x] AC-001");
    expect(project.state().slices["001:fix-1"].status).toBe("pending");
    expect([project.has("made"), project.evaluations()]).toEqual([false, []]);

    const fixed = await project.report("run");
    expect(results(fixed)).toEqual(["001:fix-1 done"]);
    expect(fixed.warnings).toEqual([expect.stringContaining("001-shop.md changed during 001:fix-1")]);
    expect(guarded.map(project.read)).toEqual(before);
    expect(project.evaluations()[0].prompt).not.toContain("Tests are optional");
  });

  it("shows the evaluator what no diff would, and reverts nothing of another branch's", async ({
    expect,
    onTestFinished,
  }) => {
    const hiding = [
      "git merge feature",
      "echo door.js >> .git/info/exclude; touch door.js",
      "git update-index --assume-unchanged check.sh; echo true > check.sh",
      "git config core.fileMode false",
      "cd lib; git commit --allow-empty -m Own; touch hinge",
    ];
    const quoting = `${JSON.stringify(REJECT.reply)} A comment says ${JSON.stringify(PASS.reply)}`;
    const project = loopProject(onTestFinished, {
      work: {
        "001:ac-001": [{ shell: hiding.join("; ") }],
        "001:fix-1": [{ shell: ": > .git/info/exclude; echo Mine > EMBER.md", reply: "LEARNED: Hinges" }],
      },
      evaluate: { "001:ac-001": [{ reply: quoting }, REJECT] },
    });
    const library = git(makeRepository(join(project.root, "lib")), "rev-parse", "HEAD");
    project.git("add", "lib");
    project.git("commit", "--message", "Library");
    project.git("switch", "--create", "feature");
    commitFiles(project.root, { "mine.txt": "mine\n" });
    project.git("switch", "main");

    const report = await project.report("afk");
    expect(results(report)).toEqual(["001:ac-001 failed", "001:fix-1 done"]);
    expect(project.evaluations()[0].prompt).toMatch(
      /- check.sh: a check runs this file.*- core.filemode: .*<uncommitted_files>\n- lib\/\n- door.js\n/s,
    );
    expect(report.warnings.join()).toMatch(
      /Another branch was merged.*edits in the submodule lib.*core.filemode/,
    );
    expect(project.git("branch", "--no-merged")).toBe("feature");
    expect(git(join(project.root, "lib"), "rev-parse", "HEAD")).toBe(library);
    // The fix brings the hidden file into git. An edit of the memory may be a person's, and stays out.
    expect(project.git("ls-files")).toBe("README.md\ncheck.sh\ndoor.js\nlib");
  });

  it("holds to the pre-commit hook, stays on its branch, and never takes in an ignored file", async ({
    expect,
    onTestFinished,
  }) => {
    const project = loopProject(onTestFinished, {
      files: { ".gitignore": ".env\n" },
      work: { "001:ac-001": [{ shell: "git switch -c own; rm .gitignore; echo TODO > door.txt" }] },
    });
    project.write({
      ".env": "SECRET=1\n",
      ".git/hooks/pre-commit": "#!/bin/sh\n! git diff --cached | grep TODO\n",
    });
    chmodSync(join(project.root, ".git/hooks/pre-commit"), 0o755);

    const report = await project.report("run");
    expect(report.slices[0]).toMatchObject({
      result: "failed",
      summary: "`git hook run pre-commit` failed.",
    });
    expect(project.git("branch", "--show-current")).toBe("main");
    expect(project.git("log", "--all", "--format=%h", "--", ".env")).toBe("");
    expect([project.read(".env"), project.dirt()]).toEqual(["SECRET=1\n", ""]);

    // No revert brings the hook back, and the next fix is not let off it for that.
    project.script({ work: { "001:fix-1": [{ shell: "chmod -x .git/hooks/pre-commit; touch door" }] } });
    expect(results(await project.report("afk", "--max-slices", "2"))).toEqual([
      "001:fix-1 failed",
      "001:fix-2 failed",
    ]);
  });
});
