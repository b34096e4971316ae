// Which agent, if any, a command line starts.
import type { Agent } from "../agent/agent.ts";
import { programName } from "../process/shells.ts";
import { lastName } from "../text/lastName.ts";

const SHELLS = /^(?:sh|bash|dash|zsh|fish|ksh|nu|pwsh|powershell|cmd)$/;
const RUNNERS = /^(?:node|nodejs|bun|deno|env|npx|bunx|npm|pnpm)$/;

/** Words between a runner and its script. */
const RUNNER_WORDS = /^(?:-.*|\/[a-z]|run|exec|dlx|x|\w+=.*)$/i;

/** A runner's flags that take the next word, which is then not the script. */
const FLAGS_WITH_VALUE = /^(?:-r|--require|--import|--loader|--env-file|-ExecutionPolicy)$/i;

/** After these comes code, not the path of a script. */
const FLAGS_WITH_CODE = /^(?:-[il]*c|-e|--eval|-Command)$/i;

/** A shell's flags that take the next word, and leave it at its prompt. `-C` is fish's, and is not `-c`. */
const SHELL_FLAGS_WITH_VALUE =
  /^(?:[-+][oO]|-C|--(?:rcfile|init-file|init-command|config|env-config)|-[Ee]xecution[Pp]olicy|-[Ww]orking[Dd]irectory|-wd)$/;

/** With these, cmd and PowerShell run a command first, and then show their prompt. */
const STAYS_OPEN = /^(?:\/k|-NoExit)$/i;

function normalPath(word: string): string {
  return word.replaceAll("\\", "/").toLowerCase();
}

/** A shell with no script to run sits at a prompt of its own. */
export function isBareShell([program = "", ...words]: ReadonlyArray<string>): boolean {
  if (!SHELLS.test(programName(program))) {
    return false;
  }
  const isFlag = (word: string) => /^(?:[-+]|\/[a-z](?::\w+)?$)/i.test(word);
  const isValue = (index: number) => SHELL_FLAGS_WITH_VALUE.test(words[index - 1] ?? "");
  return (
    words.some((word) => STAYS_OPEN.test(word)) ||
    words.every((word, index) => isFlag(word) || isValue(index))
  );
}

/** The command line without the interpreters and package runners in front of it. */
function unwrap(argv: ReadonlyArray<string>): ReadonlyArray<string> {
  const name = programName(argv[0] ?? "");
  if (!SHELLS.test(name) && !RUNNERS.test(name)) {
    return argv;
  }

  for (let index = 1; index < argv.length; index++) {
    const word = argv[index] ?? "";
    if (FLAGS_WITH_CODE.test(word) || (word === "run" && /npm$/.test(name))) {
      return [];
    }
    if (FLAGS_WITH_VALUE.test(word)) {
      index++;
    } else if (!RUNNER_WORDS.test(word)) {
      return unwrap(argv.slice(index));
    }
  }
  return [];
}

function startsAgent(agent: Agent, program: string, words: ReadonlyArray<string>): boolean {
  const { paths, sharedNames = [], plainArguments } = agent.status.process;
  const name = programName(program);
  const named = agent.programs.includes(name) && !sharedNames.includes(name);
  if (!named && !paths.test(normalPath(program))) {
    return false;
  }

  const isPlain = (word: string, index: number) =>
    (index === 0 || word.startsWith("-")) && plainArguments.includes(word.split("=")[0] ?? "");
  return !words.some(isPlain);
}

export function recogniseCommand(agents: ReadonlyArray<Agent>, argv: ReadonlyArray<string>): Agent | null {
  const [program, ...words] = unwrap(argv);
  if (program === undefined) {
    return null;
  }
  return agents.find((agent) => startsAgent(agent, program, words)) ?? null;
}

/** A command line as a person would have typed it: `/usr/bin/make test` is `make test`. */
export function describeCommand(argv: ReadonlyArray<string>): string {
  const isInstalledScript = /[\\/]\.?bin[\\/]/.test(argv[1] ?? "") && unwrap(argv)[0] === argv[1];
  const [program = "", ...words] = isInstalledScript ? argv.slice(1) : argv;
  const name = /^(?:\/|[a-z]:\\)/i.test(program) ? lastName(program) : program;
  return [name, ...words].join(" ");
}
