/** How each shell is made to read Ember's script after the user's own files. */

import type { Environment } from "../host/localProtocol.ts";
import { isPowerShell, programName } from "../process/shells.ts";

export interface ShellStart {
  readonly file: string;
  readonly args: ReadonlyArray<string>;
  readonly environment: Environment;
}

export interface ShellFacts {
  readonly platform: string;
  /** The folder `resources/shell`. */
  readonly scripts: string;
}

/** The new arguments, and the variables to add. */
type Injection = Pick<ShellStart, "args" | "environment">;

const LOGIN = /^(-[il]*l[il]*|--login)$/;
const AT_A_PROMPT = /^(-[il]+|--login|--interactive)$/;
const POWERSHELL_AT_A_PROMPT = /^--?(l|login|nol|nologo|nop|noprofile|noe|noexit|i|interactive)$/i;

/** Null for another shell, and for one that is to run a script or to skip its start-up files. */
export function injectScript(shell: ShellStart, facts: ShellFacts): Injection | null {
  if (isPowerShell(shell.file)) {
    return shell.args.every((word) => POWERSHELL_AT_A_PROMPT.test(word))
      ? intoPowerShell(shell, facts)
      : null;
  }
  if (!shell.args.every((word) => AT_A_PROMPT.test(word))) {
    return null;
  }

  switch (programName(shell.file)) {
    case "bash":
      return intoBash(shell, facts);
    case "zsh":
      return intoZsh(shell, facts);
    case "fish":
      return {
        args: [...shell.args, "--init-command", "source $EMBER_SHELL_SCRIPT"],
        environment: { EMBER_SHELL_SCRIPT: `${facts.scripts}/ember.fish` },
      };
    default:
      return null;
  }
}

function intoBash({ file, args, environment }: ShellStart, { platform, scripts }: ShellFacts): Injection {
  const script = `${scripts}/ember.bash`;
  if (!args.some((word) => LOGIN.test(word))) {
    return { args: ["--rcfile", script, ...args], environment: {} };
  }

  // Apple's bash 3.2 ignores ENV. There the script reads the login files, in a shell that is not a login one.
  if (platform === "darwin" && file === "/bin/bash") {
    return { args: ["--rcfile", script], environment: { EMBER_SHELL_LOGIN: "imitated" } };
  }
  return {
    args: ["--posix", "--login", "-i"],
    environment: {
      ...(environment.ENV === undefined ? {} : { EMBER_SHELL_ENV: environment.ENV }),
      // bash expands ENV, which would misread a `$` in the path itself.
      ENV: "$EMBER_SHELL_SCRIPT",
      EMBER_SHELL_SCRIPT: script,
      EMBER_SHELL_LOGIN: "posix",
    },
  };
}

function intoZsh({ args, environment }: ShellStart, { scripts }: ShellFacts): Injection {
  const users: Environment =
    environment.ZDOTDIR === undefined ? {} : { EMBER_SHELL_ZDOTDIR: environment.ZDOTDIR };
  return { args, environment: { ...users, ZDOTDIR: `${scripts}/zsh` } };
}

function intoPowerShell({ args }: ShellStart, { scripts }: ShellFacts): Injection {
  // Run as a command, because Windows' default execution policy refuses every script file.
  const command = ". ([ScriptBlock]::Create([IO.File]::ReadAllText($env:EMBER_SHELL_SCRIPT)))";
  return {
    args: [...args.filter((word) => !/^--?noe/i.test(word)), "-NoExit", "-Command", command],
    environment: { EMBER_SHELL_SCRIPT: `${scripts}/ember.ps1` },
  };
}
