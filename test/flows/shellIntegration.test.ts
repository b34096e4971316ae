import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../support/folderWith.ts";
import { eventually } from "../support/liveProcesses.ts";
import { realShell } from "../support/realShell.ts";
import { isInstalled } from "../support/systemPrograms.ts";

const isWindows = process.platform === "win32";
const STAND_IN = '#!/bin/sh\necho "real with $# [$*]"\n';

/** Each start-up file sets a prompt that shows the last status, replaces PATH, and wraps an agent. */
const SHELLS = [
  {
    program: "bash",
    rcFile: ".bashrc",
    rc: `PROMPT_COMMAND='PS1="mine $?> "'\nPATH=~/tools:~/system\nalias claude='claude --aliased'`,
    failed: "mine 3>",
    lookUp: "command -v",
    history: ".bash_history",
  },
  {
    program: "zsh",
    rcFile: ".zshrc",
    rc: `draw() { PS1="mine $?> " }\nprecmd_functions=(draw)\nPATH=~/tools:~/system\nalias claude='claude --aliased'
      HISTFILE=~/.history SAVEHIST=9`,
    failed: "mine 3>",
    lookUp: "command -v",
    history: ".history",
  },
  {
    program: "fish",
    rcFile: ".config/fish/config.fish",
    rc: `function fish_prompt; echo "mine $status> "; end\nset fish_greeting\nset PATH ~/tools ~/system
      function claude; command claude --aliased $argv; end`,
    failed: "mine 3>",
    lookUp: "command -v",
    history: ".local/share/fish/fish_history",
  },
  {
    program: "pwsh",
    rcFile: ".config/powershell/Microsoft.PowerShell_profile.ps1",
    rc: `function prompt { "mine $(if ($global:?) { 0 } else { $LASTEXITCODE })> " }
      $env:PATH = "$HOME/tools:$HOME/system"
      function claude { & (Get-Command claude -CommandType Application)[0] --aliased @args }`,
    failed: "mine 3>",
    lookUp: "which",
    history: ".local/share/powershell/PSReadLine/ConsoleHost_history.txt",
  },
];

for (const { program, rcFile, rc, failed, lookUp, history } of SHELLS) {
  describe.skipIf(isWindows || !isInstalled(program))(program, () => {
    const files = {
      [rcFile]: rc,
      "tools/claude": STAND_IN,
      ".local/share/fish/generated_completions/none": "",
    };

    test("marks commands and reports its folder, behind the user's own prompt", async () => {
      const shell = await realShell(program, { files });
      expect(shell.prompt()).toBe("mine 0>");
      await eventually(() => expect(shell.inputColumn()).toBe("mine 0> ".length));
      expect(shell.marks[0]).toBe("A");

      expect(await shell.run("echo one")).toEqual({ output: "one", marks: "C D;0 A" });
      expect((await shell.run("sh -c 'exit 3'")).marks).toBe("C D;3 A");
      expect(shell.prompt()).toBe(failed);
      expect((await shell.run("")).marks).not.toMatch(/C|D/);

      mkdirSync(join(shell.home.userHome, "a b%41é#;"));
      await shell.run("cd a*");
      expect(shell.folders.at(-1)).toMatch(/^file:\/\/[^/]*\/.*\/a%20b%2541%C3%A9%23%3B$/);

      expect((await shell.run("env | grep -c -e ^EMBER_SHELL -e ^ZDOTDIR")).output).toBe("0");
      shell.pty.write("exit\r");
      await eventually(() => expect(shell.exits).toHaveLength(1));
      const saved = readFileSync(join(shell.home.userHome, history), "utf8");
      expect(saved).toContain("echo one");
      expect(saved).not.toMatch(/__ember|EMBER_SHELL_/i);
    });

    test("with integration off, prints no marks but keeps the shims ahead of a rewritten PATH", async () => {
      const shell = await realShell(program, { files, shellIntegration: false });
      const shims = join(shell.home.paths.root, "attach", "bin");
      expect((await shell.run(`${lookUp} pi`)).output).toBe("");
      expect((await shell.run("claude 'a b'")).output).toBe("real with 2 [--aliased a b]");
      expect((await shell.run("sh -c 'command -v claude'")).output).toBe(join(shims, "claude"));

      writeFiles(shell.home.userHome, { "tools/pi": STAND_IN });
      await shell.run("");
      expect((await shell.run(`${lookUp} pi`)).output).toBe(join(shims, "pi"));
      // From version 4, fish marks commands unasked.
      const marksItself =
        program === "fish" && !/version 3/.test(execFileSync("fish", ["--version"], { encoding: "utf8" }));
      expect(marksItself ? [] : shell.marks).toEqual([]);
    });
  });
}

describe.skipIf(isWindows || !isInstalled("bash"))("bash", () => {
  const withRc = (rc: string) => realShell("bash", { files: { ".bashrc": `PS1='> '\n${rc}` } });
  const version = () =>
    Number(execFileSync("bash", ["-c", "echo $((BASH_VERSINFO * 100 + BASH_VERSINFO[1]))"]));

  test("as a login shell, reads the profile and is otherwise the same as without Ember", async () => {
    const survey = '{ shopt; set -o; echo "$HISTFILE $ENV"; }';
    const files = { ".bash_profile": "PS1='login> '\nPATH=~/system", ".bashrc": "PS1='wrong> '" };
    const shell = await realShell("bash", { args: ["-l"], files, variables: { ENV: "mine" } });
    expect(shell.prompt()).toBe("login>");
    expect((await shell.run(`${survey} > with`)).marks).toBe("C D;0 A");
    await shell.run(`bash -lic '${survey} > without'`);

    const read = (name: string) => readFileSync(join(shell.home.userHome, name), "utf8");
    const steady = (text: string) =>
      text.replace(process.platform === "darwin" ? /^(history|login_shell).*/gm : /^history.*/m, "");
    expect(steady(read("with"))).toBe(steady(read("without")));
  });

  test("keeps an array of prompt commands, and gives them the pipeline's statuses", async ({ skip }) => {
    skip(version() < 501);
    const shell = await withRc(`PROMPT_COMMAND=('first="\${PIPESTATUS[*]}"' 'PS1="$first> "')`);
    expect((await shell.run("false | (exit 4)")).marks).toBe("C D;4 A");
    expect(shell.prompt()).toBe("1 4>");
    await shell.run("PROMPT_COMMAND=true");
    expect((await shell.run("true")).marks).toBe("C D;0 A");
  });

  test("keeps a DEBUG trap, and hides its own commands from it", async () => {
    const shell = await withRc(`trap 'echo "$? $BASH_COMMAND" >> ~/seen' DEBUG\nPROMPT_COMMAND='true;'`);
    expect((await shell.run("(exit 2); echo hi")).marks).toMatch(/^C D;0 A$/);
    const seen = readFileSync(join(shell.home.userHome, "seen"), "utf8");
    expect(seen).toContain("2 echo hi");
    expect(seen.slice(seen.indexOf("2 echo hi"))).not.toContain("__ember");
  });

  test("is not upset by strict options or by aliases, and leaves $_ alone", async () => {
    const shell = await withRc(
      "set -u\nshopt -u promptvars\nIFS=,\nalias printf=false local=false type=false",
    );
    expect(await shell.run("echo kept")).toEqual({ output: "kept", marks: "C D;0 A" });
    expect((await shell.run('echo "$_"')).output).toBe("kept");
    expect((await shell.run("alias type")).output).toBe("alias type='false'");
  });

  test("leaves a shell that skips its start-up files alone", async () => {
    const shell = await realShell("bash", {
      args: ["--norc"],
      variables: { PS1: "> " },
      shellIntegration: false,
    });
    expect((await shell.run("declare -F")).output).toBe("");
  });
});

describe.skipIf(isWindows || !isInstalled("zsh"))("zsh", () => {
  test("reads each of the user's files once and in order, from their ZDOTDIR", async () => {
    const note = (name: string) => [`config/${name}`, `order+=" ${name}"\nPS1='> '`];
    const files = Object.fromEntries([".zshenv", ".zprofile", ".zshrc", ".zlogin"].map(note));
    const shell = await realShell("zsh", { args: ["-l"], files, variables: { ZDOTDIR: "~/config" } });
    expect((await shell.run("echo $order")).output).toBe(" .zshenv .zprofile .zshrc .zlogin");
    expect((await shell.run("printenv ZDOTDIR")).output).toBe(join(shell.home.userHome, "config"));
  });

  test("follows a ZDOTDIR that .zshenv sets, under unusual options", async () => {
    const files = {
      ".zshenv": "ZDOTDIR=~/moved",
      "moved/.zshrc": "PS1='moved> '\nsetopt no_unset ksh_arrays sh_word_split warn_create_global",
    };
    const shell = await realShell("zsh", { files });
    expect(shell.lines()).toEqual(["moved>"]);
    expect(await shell.run('echo "[$PS1]"')).toEqual({ output: "[moved> ]", marks: "C D;0 A" });
    expect(existsSync(join(shell.home.userHome, ".zshrc"))).toBe(false);
  });
});

describe.skipIf(isWindows || !isInstalled("pwsh"))("pwsh", () => {
  test("does not blame a failed cmdlet on an earlier program's exit code", async () => {
    const shell = await realShell("pwsh", { args: ["-NoLogo"] });
    await shell.run("sh -c 'exit 9'");
    expect((await shell.run("Get-Item missing")).marks).toBe("C D;1 A");
    expect((await shell.run('"$LASTEXITCODE $($Error.Count) $((Get-History).Count)"')).output).toBe("9 1 2");
  });
});
