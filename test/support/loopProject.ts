/** A real repository with a PRD and a real check, the built Ember, and a scripted agent that passes for Claude Code. */
import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { distribution, projectRoot } from "../../scripts/build/paths.ts";
import { writeFiles } from "./folderWith.ts";
import { git, makeRepository } from "./repository.ts";
import { scratchEmber } from "./scratchEmber.ts";
import { standInAgent } from "./standInAgent.ts";

/** One run. Its shell code comes first, and has the loop's pid in `$LOOP`. */
interface LoopTurn {
  shell?: string;
  /** An object is sent as JSON. */
  reply?: string | object;
  /** The run fails as the API's error with this status. */
  status?: number;
  /** With the status 429. */
  resetsInSeconds?: number;
  cost?: number;
}

/** The turns of each role, by slice. `*` is for any slice, and a list's last turn is repeated. */
export interface LoopScript {
  work?: Record<string, LoopTurn[]>;
  evaluate?: Record<string, LoopTurn[]>;
}

export const PASS = { reply: { passed: true, issues: [], summary: "It is met." } };

/** The loop is started many times, and with no host to keep its compiled code. */
const NODE_COMPILE_CACHE = join(projectRoot, "node_modules", ".cache", "loop-tests");

/** It fails while a file named `broken` exists. */
export const CHECK = "sh check.sh";

export function prd(title: string, criteria: string[], header = ""): string {
  const items = criteria.map((text, index) => `- [ ] AC-00${index + 1} ${text}\n`).join("");
  return `# ${title}\n\n${header}\n\nWhat to build.\n\n## Acceptance Criteria\n\n${items}`;
}

function agentCode(scriptFile: string): string {
  return `
    const script = JSON.parse(fs.readFileSync(${JSON.stringify(scriptFile)}, "utf8"));
    const keyOf = (text) => [text.includes("You are the evaluator") ? "evaluate" : "work", /Slice (\\S+), from/.exec(text)[1]];
    const [role, slice] = keyOf(prompt);
    const starts = fs.readFileSync(log, "utf8").trim().split("\\n").map((line) => keyOf(JSON.parse(line).prompt).join());
    const turns = script[role][slice] ?? script[role]["*"];
    const turn = turns[starts.filter((key) => key === [role, slice].join()).length - 1] ?? turns.at(-1);
    const env = { ...process.env, LOOP: process.ppid, SLICE: slice.replace(":", "-") };
    turn.shell && childProcess.execFileSync("sh", ["-ec", turn.shell], { env, stdio: "ignore" });
    if (turn.resetsInSeconds) {
      print({ type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: Date.now() / 1000 + turn.resetsInSeconds } });
    }
    const result = typeof turn.reply === "object" ? JSON.stringify(turn.reply) : (turn.reply ?? "Finished.");
    print({ type: "result", is_error: Boolean(turn.status), api_error_status: turn.status, result, total_cost_usd: turn.cost ?? 0.25 });
    process.exitCode = turn.status ? 1 : 0;
  `;
}

interface ProjectOptions extends LoopScript {
  /** Committed. */
  files?: Record<string, string>;
  /** By name in `docs/prd`. They are left uncommitted, and so is the config. */
  prds?: Record<string, string>;
  config?: object;
}

export type LoopProject = ReturnType<typeof loopProject>;

export function loopProject(
  onFinished: (cleanUp: () => Promise<void>) => void,
  options: ProjectOptions = {},
) {
  const ember = scratchEmber();
  onFinished(ember.dispose);
  const root = makeRepository(join(ember.userHome, "shop"), {
    "check.sh": 'if [ -e broken ]; then echo "broken: $(cat broken)"; exit 1; fi\n',
    ...options.files,
  });
  writeFiles(ember.userHome, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });

  const prds = Object.entries(options.prds ?? { "001-shop.md": prd("Shop", ["The shop has a door"]) });
  writeFiles(root, {
    ".ember/config.json": JSON.stringify({ checks: { default: [CHECK] }, ...options.config }),
    ...Object.fromEntries(prds.map(([name, text]) => [`docs/prd/${name}`, text])),
  });

  const scriptFile = join(ember.root, "script.json");
  function script({ work, evaluate }: LoopScript) {
    const usual = { shell: 'echo made > "$SLICE.txt"' };
    writeFileSync(
      scriptFile,
      JSON.stringify({ work: { "*": [usual], ...work }, evaluate: { "*": [PASS], ...evaluate } }),
    );
  }
  script(options);
  const agent = standInAgent(ember.bin, "claude", [{ code: agentCode(scriptFile) }]);

  /** Starts a command, and does not wait for it. */
  function start(words: string[], { cwd = root, env = {} } = {}) {
    const child = spawn(process.execPath, [join(distribution, "cli.js"), ...words], {
      cwd,
      env: { ...ember.environment, NODE_COMPILE_CACHE, ...env },
    });
    const printed = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].on("data", (text) => {
        printed[name] += text;
      });
    }
    const ended = new Promise<{ code: number; signal: string; stdout: string; stderr: string }>((resolve) =>
      child.on("close", (code, signal) => resolve({ code, signal, ...printed })),
    );
    return { child, printed, ended };
  }

  const read = (path: string) => readFileSync(join(root, path), "utf8");
  const runsOf = (isEvaluator: boolean) =>
    agent.starts().filter(({ prompt }) => prompt.includes("You are the evaluator") === isEvaluator);

  return {
    ember,
    root,
    agent,
    script,
    start,
    read,
    run: (...words: string[]) => start(words).ended,
    /** See `test/fakes/killSwitch.cjs`. */
    runUntil(kill: { KILL_AFTER: string } | { KILL_AT: string }, ...words: string[]) {
      const preload = JSON.stringify(join(import.meta.dirname, "..", "fakes", "killSwitch.cjs"));
      return start(words, { env: { ...kill, NODE_OPTIONS: `--require ${preload}` } }).ended;
    },
    /** The exit code, and the report. */
    async report(...words: string[]) {
      const { code, stdout, stderr } = await start([...words, "--json"]).ended;
      return { code, stderr, ...(stdout === "" ? {} : JSON.parse(stdout)) };
    },
    git: (...words: string[]) => git(root, ...words),
    has: (path: string) => existsSync(join(root, path)),
    write: (files: Record<string, string>) => writeFiles(root, files),
    state: () => JSON.parse(read(".ember/state.json")),
    activity: () => JSON.parse(read(".git/ember-loop/activity.json")),
    /** Oldest first, without the first commit's. */
    subjects: () => git(root, "log", "--reverse", "--format=%s").split("\n").slice(1),
    /** What git would call uncommitted, less the config and the PRDs that the test left so. */
    dirt: () =>
      git(root, "status", "--porcelain", "--untracked-files=all", "--", ".", ":!.ember", ":!docs/prd"),
    keptRefs: () =>
      git(root, "for-each-ref", "--format=%(refname)", "refs/ember/loop").split("\n").filter(Boolean),
    workRuns: () => runsOf(false),
    evaluations: () => runsOf(true),
  };
}

export function results(report: { slices: { id: string; result: string }[] }): string[] {
  return report.slices.map(({ id, result }) => `${id} ${result}`);
}
