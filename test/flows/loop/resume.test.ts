import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "vitest";
import { CHECK, type LoopProject, loopProject, prd, results } from "../../support/loopProject.ts";

const REJECT = { reply: { passed: false, issues: [], summary: "No." } };
const KILL = "kill -9 $LOOP; sleep 600";
const HANG = "touch .git/hanging; sleep 600";
const KILLS_AT_ONCE = 6;
const PATIENCE = { timeout: 60_000 };

function stepOf(project: LoopProject): string {
  return JSON.parse(project.read(".git/ember-loop/journals/checkout.json")).step;
}

async function interruptWhenHanging(project: LoopProject, expect) {
  const loop = project.start(["afk"]);
  await expect.poll(() => project.has(".git/hanging"), PATIENCE).toBe(true);
  loop.child.kill("SIGINT");
  return loop.ended;
}

/** As a person would write them, some time after the loop had stopped. */
function writeLater(project: LoopProject, files: Record<string, string>) {
  project.write(files);
  for (const path of Object.keys(files)) {
    utimesSync(join(project.root, path), new Date(), new Date(Date.now() + 60_000));
  }
}

describe.skipIf(process.platform === "win32")("resume", { concurrent: true, timeout: 300_000 }, () => {
  it("finishes a slice that is killed at every step, and does none twice", async ({
    expect,
    onTestFinished,
  }) => {
    const killingCheck = "if [ -e .git/kill ]; then rm .git/kill; kill -9 $PPID; fi";
    const project = loopProject(onTestFinished, {
      config: { checks: { default: [killingCheck] } },
      work: {
        "001:ac-001": [
          { shell: `echo half > half.txt; ${KILL}` },
          { shell: "echo rest > rest.txt; rm README.md" },
        ],
        "001:fix-1": [{ shell: "echo door > door.txt", reply: "LEARNED: Hinges matter" }],
      },
      evaluate: { "001:ac-001": [{ shell: KILL }, REJECT] },
    });
    async function killedIn(ending: Promise<{ signal: string; stdout: string; stderr: string }>) {
      const { signal, stdout, stderr } = await ending;
      expect(signal, stdout + stderr).toBe("SIGKILL");
      return stepOf(project);
    }
    const resumeUntil = (pattern: string) => killedIn(project.runUntil({ KILL_AFTER: pattern }, "resume"));

    project.write({ ".git/kill": "" });
    expect(await killedIn(project.run("afk"))).toBe("preflight");
    expect((await project.run("afk")).stderr).toMatch(
      /interrupted in 001:ac-001\. Finish that with `ember resume`/,
    );
    expect(await killedIn(project.run("resume"))).toBe("work");
    // The agent would have slept on, or worked on.
    await expect.poll(project.agent.living, PATIENCE).toEqual([]);
    expect(await resumeUntil(" commit --quiet")).toBe("commit");
    project.write({ ".git/kill": "" });
    expect(await killedIn(project.run("resume"))).toBe("checks");
    expect(await killedIn(project.run("resume"))).toBe("evaluate");
    expect(await resumeUntil(" restore ")).toBe("revert");
    expect(results(await project.report("resume"))).toEqual(["001:ac-001 failed"]);
    expect(await killedIn(project.runUntil({ KILL_AFTER: "commit --quiet --only" }, "run"))).toBe("record");
    // As a kill in the middle of a write leaves it.
    project.write({ "EMBER.md.444193364": "half" });
    expect(await project.report("resume")).toMatchObject({
      code: 0,
      slices: [{ id: "001:fix-1", result: "done" }],
    });

    expect(project.subjects()).toEqual([
      "[ember:001:ac-001] The shop has a door",
      'Revert "[ember:001:ac-001] The shop has a door"',
      "[ember:001:fix-1] Fix: The shop has a door",
      "[ember] Note what was learned",
    ]);
    expect(project.git("show", "--name-only", "--format=", "HEAD~3")).toBe("README.md\nhalf.txt\nrest.txt");
    expect(project.git("ls-files")).toBe("EMBER.md\nREADME.md\ncheck.sh\ndoor.txt");
    expect([project.dirt(), project.keptRefs()]).toEqual(["", []]);
    expect(project.workRuns().map(({ prompt }) => prompt.includes("was cut short"))).toEqual([
      false,
      true,
      false,
    ]);
    expect(project.state()).toMatchObject({
      currentRun: null,
      history: [{ verdict: "failed" }, { verdict: "done" }],
    });
    expect(project.read("EMBER.md").match(/Hinges/g)).toHaveLength(1);
  });

  it("after Ctrl+C, keeps discarded work under a ref, and leaves a person's edits alone", async ({
    expect,
    onTestFinished,
  }) => {
    const project = loopProject(onTestFinished, {
      work: { "*": [{ shell: `echo a > a.txt; git add a.txt; git commit -m Own; echo b > b.txt; ${HANG}` }] },
    });
    const base = project.git("rev-parse", "HEAD");

    const { code, stdout } = await interruptWhenHanging(project, expect);
    expect(stdout).toMatch(/001:ac-001 .*\(interrupted\)\n.*`ember resume` finishes it/);
    expect([code, project.agent.living()]).toEqual([1, []]);

    writeLater(project, { "README.md": "mine\n", "notes.txt": "mine\n" });
    const report = await project.report("resume", "--discard");
    expect(report).toMatchObject({ code: 0, slices: [{ result: "abandoned" }] });
    const [ref] = project.keptRefs();
    expect(report.warnings.join()).toContain(ref);
    expect(project.git("diff", "--name-only", base, ref)).toBe("a.txt\nb.txt");
    expect([project.git("rev-parse", "HEAD"), project.dirt()]).toEqual([base, "M README.md\n?? notes.txt"]);
    expect(project.state().slices["001:ac-001"].status).toBe("pending");
  });

  it("reverts only the slice, under a commit that a person has made since", async ({
    expect,
    onTestFinished,
  }) => {
    const project = loopProject(onTestFinished, { evaluate: { "*": [{ shell: HANG }, REJECT] } });
    await interruptWhenHanging(project, expect);

    project.write({ "mine.txt": "mine\n" });
    project.git("add", "mine.txt");
    project.git("commit", "--message", "Mine");
    const reworded = prd("Shop", ["The shop has a door", "It has a bell"]);
    writeLater(project, { "README.md": "edited\n", "notes.txt": "mine\n", "docs/prd/001-shop.md": reworded });

    expect(results(await project.report("resume"))).toEqual(["001:ac-001 failed"]);
    expect(project.evaluations()[1].prompt).not.toContain("mine.txt");
    expect(project.git("ls-files")).toBe("README.md\ncheck.sh\nmine.txt");
    expect([project.dirt(), project.read("docs/prd/001-shop.md")]).toEqual(["?? notes.txt", reworded]);
    project.git("cherry-pick", "--no-commit", ...project.keptRefs());
    expect(project.read("README.md")).toBe("edited\n");
  });

  it("puts the terms back at a reset, and excuses no check for the unjudged work that it leaves", async ({
    expect,
    onTestFinished,
  }) => {
    const cheats =
      "echo '{}' > .ember/config.json; echo junk > .ember/state.json; echo Or not >> docs/prd/001-shop.md";
    const breaks = `touch broken; git add broken; git commit -m Own; ${cheats}; ${HANG}`;
    const project = loopProject(onTestFinished, {
      work: { "*": [{ shell: breaks }, { shell: "touch door" }] },
    });
    const terms = [".ember/config.json", "docs/prd/001-shop.md"];
    const before = terms.map(project.read);
    await interruptWhenHanging(project, expect);

    const { stdout } = await project.run("reset", "--all");
    expect(terms.map(project.read)).toEqual(before);
    expect(readFileSync(/config.json .* put back. The changed one is (.*)/.exec(stdout)[1], "utf8")).toBe(
      "{}\n",
    );
    expect(results(await project.report("run"))).toEqual(["001:ac-001 failed"]);
  });

  it.for([["reset"], ["resume", "--discard"]])(
    "never believes a tick that the interrupted agent made, after %s",
    async (words, { expect, onTestFinished }) => {
      const ticked = prd("Shop", ["The shop has a door"]).replace("[ ]", "[x]");
      const project = loopProject(onTestFinished, { work: { "*": [{ shell: HANG }] } });
      await interruptWhenHanging(project, expect);
      // With a person's later edit, the file cannot be put back.
      writeLater(project, { "docs/prd/001-shop.md": ticked.replace("What to build", "Mine") });

      await project.run(...words);
      expect((await project.report("status")).prds[0].criteria).toMatchObject([
        { status: "pending", reason: expect.stringContaining("does not count") },
      ]);
    },
  );

  // It takes some minutes. The variable is the first act to kill at: EMBER_KILL_EVERYWHERE=1 npm test -- loop/resume
  it.runIf(process.env.EMBER_KILL_EVERYWHERE)(
    "ends the same wherever the kill falls",
    { timeout: 3_600_000 },
    async ({ expect }) => {
      /** Says whether the loop came as far as that act. */
      async function killAt(act: number) {
        const cleanUps = [];
        const project = loopProject((cleanUp) => cleanUps.push(cleanUp), {
          config: { checks: { default: [CHECK] } },
          work: {
            "001:ac-001": [
              {
                shell:
                  "echo own > own.txt; git add own.txt; git commit -m Own; echo x > broken; rm README.md",
              },
              {},
            ],
            "001:fix-1": [{ shell: "echo door > door.txt", reply: "LEARNED: Hinges matter" }],
          },
        });
        const { signal } = await project.runUntil({ KILL_AT: String(act) }, "afk");
        const resumed = await project.run("resume");
        const last = await project.run("afk");

        const where = `Killed at act ${act}\n${resumed.stdout}${resumed.stderr}${last.stdout}${last.stderr}`;
        expect([last.code, resumed.stderr, project.dirt(), project.keptRefs()], where).toEqual([
          0,
          "",
          "",
          [],
        ]);
        expect(
          project.subjects().map((subject) => subject.split(" ")[0]),
          where,
        ).toEqual(["Own", "[ember:001:ac-001]", "Revert", "[ember:001:fix-1]", "[ember]"]);
        expect(project.git("ls-files"), where).toBe("EMBER.md\nREADME.md\ncheck.sh\ndoor.txt");
        expect(
          project.state().history.map(({ verdict }) => verdict),
          where,
        ).toEqual(["failed", "done"]);
        expect(project.read(".ember/progress.txt").trim().split("\n"), where).toHaveLength(2);
        await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
        return signal !== null;
      }

      let next = Number(process.env.EMBER_KILL_EVERYWHERE);
      let last = 0;
      async function killInTurn() {
        for (let act = next++; await killAt(act); act = next++) {
          last = Math.max(last, act);
        }
      }
      await Promise.all(Array.from({ length: KILLS_AT_ONCE }, killInTurn));
      console.log(`It was killed at each act up to ${last}.`);
      expect(last).toBeGreaterThan(0);
    },
  );
});
