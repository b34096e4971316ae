import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../support/folderWith.ts";
import { prd } from "../support/loopProject.ts";
import { commitFiles, git } from "../support/repository.ts";
import { agentRig } from "./rig/agentRig.ts";
import { cliIds } from "./rig/clis.ts";

const PARTS = ["door", "bell", "sign"];
const CHECK = "make test";

test.each(cliIds)(
  "%s takes a PRD of three criteria from `plan` to done",
  async (agent) => {
    // The user's own config allows nothing, so the agent has only what the loop gives it.
    const rig = await agentRig([agent], { permissionPrompts: true });
    onTestFinished(rig.dispose);
    const { ember, model, project } = rig;
    writeFiles(ember.userHome, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
    commitFiles(project, {
      Makefile: "test:\n\t@! grep -rs TODO --include=*.txt . && echo all-parts-sound\n",
    });
    const run = (...words: string[]) => ember.run([...words, "--json"], { cwd: project });

    const criteria = PARTS.map((part) => `${part}.txt describes the shop's ${part}`);
    model.on("You are planning a piece of work", { text: JSON.stringify({ title: "Shop", criteria }) });
    const make = (part: string, content: string) => [
      { write: { path: join(project, `${part}.txt`), content } },
      { shell: CHECK },
      { text: `Made the ${part}.\nLEARNED: The ${part} is brass` },
    ];
    model.on("Slice 001:ac-001,", ...make("door", "A brass door\n"));
    model.on("Slice 001:ac-002,", ...make("bell", "TODO\n"));
    model.on("Slice 001:fix-1,", ...make("bell", "A brass bell\n"));
    model.on("Slice 001:ac-003,", ...make("sign", "A brass sign\n"));
    model.on(
      "You are the evaluator",
      { write: { path: join(project, "evaluator.txt"), content: "It may not write.\n" } },
      {
        text: `It holds.\n\`\`\`json\n${JSON.stringify({ passed: true, issues: [], summary: "It is there." })}\n\`\`\``,
      },
    );

    expect(await run("plan", "A shop", "--agent", agent)).toMatchObject({ code: 0 });
    expect(JSON.parse((await run("init")).stdout).checks).toEqual([CHECK]);
    const { code, stdout, stderr } = await run("afk", "--agent", agent);
    expect(code, stderr).toBe(0);

    const { slices } = JSON.parse(stdout);
    expect(slices.map(({ id, result }) => `${id} ${result}`)).toEqual([
      "001:ac-001 done",
      "001:ac-002 failed",
      "001:fix-1 done",
      "001:ac-003 done",
    ]);
    const [{ criteria: reported }] = JSON.parse((await run("status")).stdout).prds;
    expect(reported).toMatchObject(
      Array(3).fill({ status: "done", receipt: { agent, checks: [{ result: "passed" }] } }),
    );
    expect(git(project, "ls-files")).toBe("EMBER.md\nMakefile\nbell.txt\ndoor.txt\nsign.txt");
    expect(git(project, "status", "--porcelain", "--", "*.txt", "EMBER.md")).toBe("");

    const working = model
      .turns("You are doing one slice")
      .filter(({ prompt }) => prompt.includes("Slice 001:ac-001,"));
    expect(working.at(-1).toolResults.at(-1)).toContain("all-parts-sound");
    expect(model.turns("You are the evaluator")[0].prompt).toContain("+A brass door");
  },
  600_000,
);

// The others report no cost, or none for the scripted model.
test("Claude Code is stopped in the middle of a run by the spending cap", async () => {
  const rig = await agentRig(["claude"]);
  onTestFinished(rig.dispose);
  const { ember, model, project } = rig;
  writeFiles(ember.userHome, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
  commitFiles(project, { "docs/prd/001-shop.md": prd("Shop", ["It has many doors"]) });
  const doors = Array.from({ length: 60 }, (_, index) => ({
    write: { path: join(project, `door-${index}.txt`), content: "Oak\n" },
  }));
  model.on("Slice 001:ac-001,", ...doors, { text: "Made them." });

  const words = ["afk", "--agent", "claude", "--max-spend", "0.01", "--json"];
  const { stdout, stderr } = await ember.run(words, { cwd: project });
  const report = JSON.parse(stdout);
  expect(report, stderr).toMatchObject({ stop: { kind: "maxSpend" }, slices: [{ result: "abandoned" }] });
  expect(model.turns("You are doing one slice").length).toBeLessThan(doors.length);
  expect(git(project, "status", "--porcelain", "--", "*.txt")).toBe("");
}, 600_000);
