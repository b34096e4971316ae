import { expect, test } from "vitest";
import which from "which";
import { PtyLive } from "../../layers/Pty/PtyLive.ts";
import { startHarness } from "../harness.ts";
import { isInstalled } from "../support/systemPrograms.ts";

/** Prompts of two lines, with one on the right where the shell has that. */
const FILES = {
  ".bashrc": "PS1='above\\nready> '",
  ".zshrc": "PS1=$'above\\nready> '\nRPROMPT=right",
  ".config/fish/config.fish": `set fish_greeting
    function fish_prompt; echo above; echo 'ready> '; end
    function fish_right_prompt; echo right; end`,
  ".config/powershell/profile.ps1": 'function prompt { "above`nready> " }',
};

async function realShell(program: string, config = {}) {
  const host = await startHarness({
    layers: { Pty: PtyLive },
    realClock: true,
    files: FILES,
    config: { profiles: { tested: { command: which.sync(program) } }, ...config },
  });
  const { id: session } = await host.run("new", { profile: "tested" });
  const screen = async () => (await host.run("read", { session })).text.trimEnd();
  const blocks = () => host.run("block list", { session });
  const untilPrompt = () => expect.poll(screen, { timeout: 20_000 }).toMatch(/(ready>|[$#])( +right)?$/);
  await untilPrompt();

  /** Gives the command's block, once it has finished, with its output. */
  async function run(text: string) {
    const before = (await blocks()).at(-1)?.id ?? 0;
    const hasFinished = async () =>
      (await blocks()).some(({ id, endLine }) => id > before && endLine !== null);
    await host.run("type", { session, text, enter: true });
    await expect.poll(hasFinished, { timeout: 20_000 }).toBe(true);
    await untilPrompt();
    return { ...(await blocks()).at(-1), output: (await host.run("block output", { session })).text };
  }
  return { host, session, run, blocks };
}

for (const program of ["bash", "zsh", "fish", "pwsh"]) {
  test.skipIf(!isInstalled(program))(`${program} gives each command a block`, async () => {
    const { run } = await realShell(program);

    const first = await run("seq 3");
    expect(first).toMatchObject({ command: "seq 3", outcome: "success", exitCode: 0, output: "1\n2\n3" });
    expect([first.outputLine - first.line, first.endLine - first.line]).toEqual([2, 5]);

    const failing = "sh -c 'printf unfinished; exit 3'";
    expect(await run(failing)).toMatchObject({
      command: failing,
      outcome: "failure",
      exitCode: 3,
      output: "unfinished",
    });

    const long = `echo ${"w".repeat(150)}`;
    expect(await run(long)).toMatchObject({ command: long, output: "w".repeat(150) });
  });
}

test.skipIf(!isInstalled("bash"))(
  "without marks, Enter begins a block and red output hints at failure",
  async () => {
    const { host, session, run, blocks } = await realShell("bash", { shellIntegration: false });
    await run("PS1='$ '");

    expect(await run("seq 2; sleep 0.4; seq 3 4")).toMatchObject({
      command: "seq 2; sleep 0.4; seq 3 4",
      guessed: true,
      outcome: "success",
      exitCode: null,
      output: "1\n2\n3\n4",
    });
    await host.run("key", { session, keys: ["enter"] });
    expect(await run(String.raw`printf '\e[31mno such file\e[0m\n'`)).toMatchObject({
      outcome: "failure",
      output: "no such file",
    });
    expect(await run("echo fine")).toMatchObject({ outcome: "success" });
    expect(await blocks()).toHaveLength(4);
  },
);
