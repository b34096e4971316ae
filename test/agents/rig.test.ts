import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { agentRig } from "./rig/agentRig.ts";
import { cliIds } from "./rig/clis.ts";

const PLAIN_RUN = {
  claude: ["-p"],
  codex: ["exec", "-"],
  gemini: [],
  opencode: ["run"],
  copilot: ["-s"],
  pi: ["-p"],
};

// The control for the read-only tests: without Ember, the same config and script do write.
test.for(cliIds)("%s, left to the user's config, writes by tool and by shell", async (agent) => {
  const { ember, model, project, dispose } = await agentRig([agent]);
  onTestFinished(dispose);
  model.on(
    "make two files",
    { write: { path: join(project, "by-tool.txt"), content: "written\n" } },
    { shell: "echo written > by-shell.txt" },
    { text: "Both are there." },
  );

  const running = promisify(execFile)(agent, PLAIN_RUN[agent], { cwd: project, env: ember.environment });
  running.child.stdin.end("Please make two files");

  expect((await running).stdout).toContain("Both are there.");
  expect(existsSync(join(project, "by-tool.txt"))).toBe(true);
  expect(existsSync(join(project, "by-shell.txt"))).toBe(true);
});
