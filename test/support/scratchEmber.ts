import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { distribution } from "../../scripts/build/paths.ts";
import { clientIn, passToHost } from "./hostCalls.ts";
import { SEALED } from "./sealed.ts";
import { linkSystemPrograms } from "./systemPrograms.ts";

export interface CommandRun {
  code: number;
  stdout: string;
  stderr: string;
}

interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** Its standard input. */
  input?: string;
}

interface ScratchOptions {
  /** `text` and `json` start no CLI for a command that it would only pass on to the host. */
  sparesCli?: boolean;
}

export type ScratchEmber = ReturnType<typeof scratchEmber>;

/** The built Ember, with a `HOME`, a `PATH` and a state folder of its own. Call `dispose` afterwards. */
export function scratchEmber(
  extraEnvironment: Record<string, string> = {},
  { sparesCli }: ScratchOptions = {},
) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ember-")));
  const userHome = join(root, "home");
  const emberHome = join(userHome, ".ember");
  /** Put a stand-in program here to have it on `PATH`. */
  const bin = join(root, "bin");
  mkdirSync(userHome);
  mkdirSync(bin);

  const path = [bin, linkSystemPrograms(join(root, "system"))].join(delimiter);
  const bash = join(root, "system", "bash");
  const environment: Record<string, string> = {
    ...windowsEssentials(userHome),
    HOME: userHome,
    EMBER_HOME: emberHome,
    PATH: path,
    LANG: "C.UTF-8",
    ...(existsSync(bash) ? { SHELL: bash } : {}),
    ...SEALED,
    ...extraEnvironment,
  };

  // A login shell reads the system's profile, which puts the machine's own PATH back.
  writeFileSync(join(userHome, ".bash_profile"), `export PATH='${environment.PATH}'\n. ~/.bashrc\n`);
  writeFileSync(join(userHome, ".bashrc"), "PS1='$ '\n");
  writeFileSync(join(userHome, ".zprofile"), `export PATH='${environment.PATH}'\n`);
  writeFileSync(join(userHome, ".zshrc"), "PS1='$ '\n");

  function run(words: string[], options: RunOptions = {}): Promise<CommandRun> {
    const settings = {
      cwd: options.cwd ?? userHome,
      env: { ...environment, ...options.env },
      maxBuffer: 2 ** 28,
    };
    return new Promise((resolve) => {
      execFile(
        process.execPath,
        [join(distribution, "cli.js"), ...words],
        settings,
        (error, stdout, stderr) => {
          resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr });
        },
      ).stdin?.end(options.input);
    });
  }

  /** Runs a command that must succeed, and gives what it printed. */
  async function text(...words: string[]): Promise<string> {
    const answer = sparesCli ? await passToHost(clientIn(userHome, environment), words) : undefined;
    if (answer !== undefined) {
      return answer.trimEnd();
    }

    const result = await run(words);
    if (result.code !== 0) {
      throw new Error(`ember ${words.join(" ")} exited ${result.code}: ${result.stderr}`);
    }
    return result.stdout.trimEnd();
  }

  async function json(...words: string[]) {
    const end = words.includes("--") ? words.indexOf("--") : words.length;
    return JSON.parse(await text(...words.toSpliced(end, 0, "--json")));
  }

  /** Starts a shell session, and gives its id once the prompt is up. */
  async function shell(...words: string[]): Promise<string> {
    const { id } = await json("new", ...words);
    await text("wait", id, "--text", "$", "--timeout", "30");
    return id;
  }

  async function dispose() {
    // A test may have left a home that no host can start in, or be reached in.
    await clientIn(userHome, environment)
      .stop()
      .catch(() => undefined);
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }

  return { root, userHome, emberHome, bin, environment, run, text, json, shell, dispose };
}

function windowsEssentials(userHome: string): Record<string, string> {
  if (process.platform !== "win32") {
    return {};
  }
  const { SystemRoot = "", ComSpec = "", PATHEXT = "", TEMP = "" } = process.env;
  return { SystemRoot, ComSpec, PATHEXT, TEMP, USERPROFILE: userHome };
}
