import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { writeFiles } from "../support/folderWith.ts";
import { type ScratchEmber, scratchEmber } from "../support/scratchEmber.ts";
import { isInstalled } from "../support/systemPrograms.ts";

/** What is typed before Tab, and the last word that `ember` then gets. */
const CASES = [
  ["ember host resta", "restart"],
  ["ember wait --sta", "--state"],
  ["ember close it", "it's $(up)"],
  ["ember set cursor.shape u", "underline"],
  ["ember theme Ember\\ N", "Ember Night"],
  ["ember replay only-", "only-file.cast"],
];

describe.skipIf(process.platform === "win32")("completions", () => {
  let ember: ScratchEmber;
  afterAll(() => ember.dispose());

  beforeAll(async () => {
    ember = scratchEmber();
    const cold = await ember.run(["complete"], { env: { EMBER_COMPLETE: "ember close " } });
    expect([cold.code, cold.stdout, (await ember.json("host", "status")).running]).toEqual([0, "", false]);

    await ember.text("new", "--name", "it's $(up)");
    writeFiles(ember.userHome, { "only-file.cast": "" });
  });

  test.for(["bash", "zsh"])("Tab completes in %s", async (shell, { skip }) => {
    skip(!isInstalled(shell));
    const setUp = `eval "$(ember completions ${shell})"; ember() { echo "got <\${@: -1}>"; }; echo up$((1+1))`;
    const { id } = await ember.json("new", "--", shell);
    const typed = CASES.map(([line]) => `${line}\t\r`).join("");
    await ember.text("type", id, setUp, "--enter");
    await ember.text("wait", id, "--text", "up2", "--timeout", "60");
    await ember.text("type", id, `${typed}echo end$((1+1))\r`);
    await ember.text("wait", id, "--text", "end2", "--timeout", "60");

    const got = [...(await ember.text("read", id)).matchAll(/^got <(.*)>/gm)].map((match) => match[1]);
    expect(got).toEqual(CASES.map(([, word]) => word));
  });

  function runIn(shell: string, words: string[]): string[] {
    const env = { ...ember.environment, PATH: `${join(ember.emberHome, "bin")}:${ember.environment.PATH}` };
    return execFileSync(which.sync(shell), words, { env, cwd: ember.userHome, encoding: "utf8" })
      .trimEnd()
      .split("\n");
  }

  test.skipIf(!isInstalled("fish"))("fish completes, with descriptions", () => {
    const script = "ember completions fish | source; for line in $argv; complete --do-complete $line; end";
    const rows = runIn("fish", ["--no-config", "-c", script, ...CASES.map(([line]) => line)]);
    expect(rows.map((row) => row.split("\t")[0])).toEqual(CASES.map(([, word]) => word));
    expect(rows[0]).toContain("Stop the host");
  });

  test.skipIf(!isInstalled("pwsh"))("PowerShell completes, and quotes", () => {
    const lines = CASES.map(([line]) => `"${line.replace("Ember\\ N", "'Ember N")}"`).join(", ");
    const script = `ember completions powershell | Out-String | Invoke-Expression
      foreach ($line in ${lines}) { (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText }`;
    expect(runIn("pwsh", ["-NoProfile", "-Command", script])).toEqual([
      "restart",
      "--state",
      "'it''s $(up)'",
      "underline",
      "'Ember Night'",
      "./only-file.cast",
    ]);
  });
});
