// Which agent, if any, a command line starts.
import type { Agent } from "../agent/agent.ts";

const SHELLS = /^(?:sh|bash|dash|zsh|fish|ksh|nu|pwsh|powershell|cmd)$/;
const RUNNERS = /^(?:node|nodejs|bun|deno|env|npx|bunx|npm|pnpm)$/;

/** Words between a runner and its script. */
const RUNNER_WORDS = /^(?:-.*|\/[a-z]|run|exec|dlx|x|\w+=.*)$/i;

/** A runner's flags that take the next word, which is then not the script. */
const FLAGS_WITH_VALUE = /^(?:-r|--require|--import|--loader|--env-file|-ExecutionPolicy)$/i;

/** After these comes code, not the path of a script. */
const FLAGS_WITH_CODE = /^(?:-[il]*c|-e|--eval|-Command)$/i;

function normalPath(word: string): string {
  return word.replaceAll("\\", "/").toLowerCase();
}

/** `C:\bin\Claude.EXE` and a login shell's `-zsh` become `claude` and `zsh`. */
export function programName(word: string): string {
  const name = normalPath(word).split("/").at(-1) ?? "";
  return name.replace(/^-/, "").replace(/\.(?:exe|cmd|bat|ps1)$/, "");
}

/** A shell with no script to run sits at a prompt of its own. */
export function isBareShell([program = "", ...words]: ReadonlyArray<string>): boolean {
  return SHELLS.test(programName(program)) && words.every((word) => word.startsWith("-"));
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
  const name = /^(?:\/|[a-z]:\\)/i.test(program) ? program.split(/[\\/]/).at(-1) : program;
  return [name, ...words].join(" ");
}
