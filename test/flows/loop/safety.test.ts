import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "vitest";
import { loopProject, prd, results } from "../../support/loopProject.ts";
import { git, makeRepository } from "../../support/repository.ts";

const TWO = { "001-shop.md": prd("Shop", ["It has a door", "It has a bell"]) };
const PATIENCE = { timeout: 60_000 };

describe.skipIf(process.platform === "win32")(
  "the loop's safety",
  { concurrent: true, timeout: 300_000 },
  () => {
    it("refuses a dirty tree, which --clean stashes without Ember's own files, and stops at the spending cap", async ({
      expect,
      onTestFinished,
    }) => {
      const project = loopProject(onTestFinished, { prds: TWO, files: { ".gitignore": ".ember/\n" } });
      project.write({ "README.md": "mine\n", "new.txt": "mine\n", "EMBER.md": "Be kind.\n" });
      const library = makeRepository(join(project.root, "lib"));
      project.git("add", "lib");
      project.git("commit", "--message", "Library");
      project.write({ "lib/README.md": "mine\n" });

      expect(await project.run("afk")).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/README.md, new.txt, lib\/\. .*--clean/),
      });
      const report = await project.report("afk", "--clean", "--max-spend", "0.4");
      expect(report).toMatchObject({
        code: 0,
        stop: { kind: "maxSpend" },
        slices: [{ result: "done" }],
        costUsd: 0.5,
      });
      expect(report.warnings.join()).toContain("git stash pop");
      expect(project.git("stash", "show", "--include-untracked", "--name-only")).toBe("README.md\nnew.txt");
      project.git("stash", "pop");
      expect(project.dirt()).toBe("M README.md\n?? EMBER.md\n?? new.txt");
      expect(report.warnings.join()).toContain("In the submodule lib/");
      expect(git(library, "stash", "show", "--name-only")).toBe("README.md");
      expect(project.workRuns()[0].args).toContain("--max-budget-usd=0.4");
    });

    it("begins no slice that the spending cap would cut short", async ({ expect, onTestFinished }) => {
      const project = loopProject(onTestFinished, { prds: TWO });

      const report = await project.report("afk", "--max-spend", "0.7");
      expect(report).toMatchObject({ code: 0, stop: { kind: "maxSpend" }, costUsd: 0.5 });
      expect(report.stderr).toMatch(/^Caps: .*\n.*may pass the cap/);
    });

    it("does not stash a project that has no commit yet", async ({ expect, onTestFinished }) => {
      const project = loopProject(onTestFinished);
      project.git("update-ref", "-d", "HEAD");

      expect((await project.run("afk", "--clean")).stderr).toMatch(/no commit yet.*Commit your files first/);
      expect(project.has("README.md")).toBe(true);
    });

    it("stops after five errors in a row, a timeout among them, and leaves the tree clean", async ({
      expect,
      onTestFinished,
    }) => {
      const project = loopProject(onTestFinished, {
        prds: TWO,
        config: { runner: { timeoutMs: 2000 }, checks: { default: ["sleep 600"], timeoutMs: 50 } },
        work: {
          "*": [{ shell: "echo half > half.txt; sleep 600" }, { shell: "echo half > half.txt", status: 500 }],
        },
      });

      const report = await project.report("afk", "--max-slices", "1");
      expect(report.stderr).toMatch(
        /2 slices are pending, which exceeds the cap of 1.*Error 1 of 5: .* had not finished after 2 s/s,
      );
      expect(report).toMatchObject({ code: 1, stop: { kind: "errors" }, slices: [{ result: "abandoned" }] });
      expect(report.stderr.match(/Error \d of 5/g)).toHaveLength(5);
      expect(project.workRuns()[0].prompt).toContain("$ sleep 600\n[failed]\n[It timed out after 50ms");
      expect([project.dirt(), project.subjects(), project.agent.living()]).toEqual(["", [], []]);
      expect(project.git("show", `${project.keptRefs()[0]}:half.txt`)).toBe("half");
    });

    it("waits for a rate limit within the time cap, and stops at once when signed out", async ({
      expect,
      onTestFinished,
    }) => {
      const limited = (resetsInSeconds: number) => ({ status: 429, resetsInSeconds });
      const project = loopProject(onTestFinished, {
        prds: TWO,
        work: { "001:ac-001": [limited(1), { shell: "touch door" }], "001:ac-002": [limited(9 * 3600)] },
        evaluate: { "*": [{ status: 401 }] },
      });

      const signedOut = await project.report("afk");
      expect(signedOut.stderr).toContain("Rate limited. Waiting until");
      expect(signedOut).toMatchObject({
        code: 1,
        stop: { kind: "signedOut" },
        slices: [{ result: "interrupted" }],
      });
      expect(project.evaluations()).toHaveLength(1);

      project.script({ work: { "001:ac-002": [limited(9 * 3600)] } });
      expect(results(await project.report("resume"))).toEqual(["001:ac-001 done"]);
      expect(await project.report("afk")).toMatchObject({ code: 1, stop: { kind: "rateLimited" } });
      expect(project.workRuns()).toHaveLength(3);
    });

    it("ends a run at the time cap", async ({ expect, onTestFinished }) => {
      const project = loopProject(onTestFinished, { work: { "*": [{ shell: "touch half; sleep 600" }] } });

      const report = await project.report("afk", "--max-hours", "0.0006");
      expect([report.stop.kind, project.dirt(), project.agent.living()]).toEqual(["maxHours", "", []]);
    });

    it("is one to a checkout, keeps the machine awake, publishes its activity, pauses and stops", async ({
      expect,
      onTestFinished,
    }) => {
      const project = loopProject(onTestFinished, {
        prds: TWO,
        work: {
          "001:ac-001": [{ shell: "touch door; until [ -e .git/go ]; do sleep 0.05; done" }],
          "001:ac-002": [{ shell: "sleep 600" }],
        },
      });
      for (const program of ["systemd-inhibit", "caffeinate"]) {
        const held = join(project.root, ".git", "awake");
        writeFileSync(join(project.ember.bin, program), `#!/bin/sh\necho "$@" > '${held}'\nexec cat\n`, {
          mode: 0o755,
        });
      }
      const activity = () => expect.poll(project.activity, PATIENCE);

      const loop = project.start(["afk"]);
      await activity().toMatchObject({
        state: "running",
        pid: loop.child.pid,
        slices: [{ id: "001:ac-001", step: "work" }],
      });
      expect((await project.run("run")).stderr).toContain(
        `already running in this checkout, as process ${loop.child.pid}`,
      );
      expect(project.read(".git/awake")).toMatch(/idle:sleep|-i/);

      await project.run("loop", "pause");
      await activity().toMatchObject({ state: "pausing" });
      project.write({ ".git/go": "" });
      await activity().toMatchObject({ state: "paused", slicesDone: 1, spentUsd: 0.5, slices: [] });
      await project.run("loop", "continue");
      await activity().toMatchObject({ state: "running", slices: [{ id: "001:ac-002" }] });

      expect((await project.run("loop", "stop")).code).toBe(0);
      expect((await loop.ended).code).toBe(1);
      expect(project.activity()).toMatchObject({
        state: "ended",
        slices: [{ id: "001:ac-002" }],
        ending: { outcome: "failed" },
      });
    });

    it("proposes a workspace beside a live agent, and runs independent PRDs in one each", async ({
      expect,
      onTestFinished,
    }) => {
      const project = loopProject(onTestFinished, {
        prds: {
          "001-door.md": prd("Door", ["It opens"]),
          "002-bell.md": prd("Bell", ["It rings"]),
          "003-sign.md": prd("Sign", ["It hangs"], "Depends-On: 001"),
        },
        files: { ".ember/settings.toml": '[environment_variables]\nWOOD = "oak"\n' },
        config: { checks: { default: ['[ "$WOOD" = oak -a ! -e ~/red ]'] } },
        // Each waits for the other, so they can only end if they run at once.
        work: {
          "*": [
            {
              shell:
                'touch "$SLICE" "$HOME/$SLICE"; until [ -e ~/001-ac-001 -a -e ~/002-ac-001 ]; do sleep 0.05; done',
            },
          ],
        },
      });
      const { ember, root } = project;
      await ember.json("workspace", "new", "first", "--project", root, "--trust");
      await ember.json("workspace", "archive", "first");
      writeFileSync(join(ember.bin, "codex"), "#!/bin/sh\nread -r _\n", { mode: 0o755 });
      await ember.json("new", root, "--", join(ember.bin, "codex"));
      await expect.poll(async () => (await ember.json("list"))[0].agent, PATIENCE).toBe("codex");
      project.write({ "README.md": "the other agent's\n" });
      expect((await project.run("afk", "--clean")).stderr).toMatch(/Another agent is live.*--workspace/);

      const report = await project.report("afk", "--parallel", "2", "--agent", "claude");
      expect(results(report).sort(), report.stderr).toEqual(["001:ac-001 done", "002:ac-001 done"]);
      expect(report.slices[0].checks).toMatchObject([{ result: "passed" }]);
      expect(report.undone).toMatchObject([
        { prd: "003", reason: expect.stringContaining("builds on loop-001-door") },
      ]);
      expect([report.code, project.subjects(), project.dirt()]).toEqual([0, [], "M README.md"]);
      expect(project.state()).toMatchObject({
        currentRun: null,
        prds: { "002": { criteria: { "AC-001": { receipt: { branch: "loop-002-bell" } } } } },
      });

      // A check that is red for want of the dependencies would prove nothing.
      project.write({ "node_modules/oak.js": "", "../red": "" });
      expect(await project.report("afk", "--workspace", "--agent", "claude")).toMatchObject({
        code: 1,
        slices: [{ result: "abandoned" }],
        stop: { reason: expect.stringContaining("has no node_modules") },
      });
      rmSync(join(root, "node_modules"), { recursive: true });
      rmSync(join(ember.userHome, "red"));

      // What depends on unmerged work goes on where that work is, even after a kill.
      project.script({ evaluate: { "*": [{ shell: "kill -9 $LOOP" }] } });
      expect((await project.run("afk", "--workspace", "--agent", "claude")).signal).toBe("SIGKILL");
      project.script({});
      expect(results(await project.report("resume"))).toEqual(["003:ac-001 done"]);
      expect(project.git("diff", "--name-only", "main", "loop-001-door")).toBe("001-ac-001\n003-ac-001.txt");
      const workspaces = await ember.json("workspace", "list");
      expect(workspaces.map(({ branch, status }) => `${branch} ${status}`).sort()).toEqual([
        "loop-001-door in-review",
        "loop-002-bell in-review",
      ]);

      project.git("merge", "--squash", "loop-001-door");
      project.git("commit", "--message", "Door");
      expect((await project.report("afk", "--agent", "claude")).code).toBe(0);
      const branches = Object.values(project.state().prds).map(
        ({ criteria }) => criteria["AC-001"].receipt.branch,
      );
      expect(branches.filter(Boolean)).toEqual(["loop-002-bell"]);
    });
  },
);
