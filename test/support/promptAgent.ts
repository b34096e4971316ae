import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { attachedHost, watchSession } from "./attachedHost.ts";

const SOURCE = pathToFileURL(join(import.meta.dirname, "..", "fakes", "promptAgent.js"));

export interface Habits {
  /** False for one that shows its state on the screen alone. */
  reports?: boolean;
  /** False for one that does not run the hooks that it was launched with. */
  hooks?: boolean;
  /** It draws an input box that no rule knows. */
  restyled?: boolean;
  /** The id that its hooks give. */
  conversation?: string;
  asksTrust?: boolean;
  turnMilliseconds?: number;
  /** What happens at its first, second… paste. */
  onPaste?: Record<number, "dialog" | "dialogSwallows" | "dialogEmpties" | "lateDraft" | "quit">;
  /** Shell commands, each run in a turn whose prompt has its key in it. */
  scripts?: Record<string, string>;
  missedEnters?: number;
  lostArrows?: number;
}

/**
 * Puts an interactive stand-in for `claude` in `bin`. A prompt's first word picks its turn: `hold`,
 * `run <command>…`, `choose <option>…`, `fail`, `stutter`, `background`, or any other for a plain reply.
 */
export function promptAgent(bin: string, habits: Habits = {}) {
  const folder = join(bin, "stand-in");
  const log = join(folder, "log.jsonl");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "habits.json"), JSON.stringify(habits));
  const launcher = [
    `#!${process.execPath}`,
    `process.env.STAND_IN_FOLDER = ${JSON.stringify(folder)};`,
    `import(${JSON.stringify(SOURCE)});`,
  ];
  writeFileSync(join(bin, "claude"), launcher.join("\n"), { mode: 0o755 });

  function noted(kind: "start" | "hang" | "prompt" | "command" | "answer" | "strayKey") {
    const lines = existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [];
    return lines
      .map((line) => JSON.parse(line))
      .flatMap((entry) => (entry.kind === kind ? [entry.text] : []));
  }

  /** Ends a `hold` turn, or a `background` job. */
  const release = () => writeFileSync(join(folder, "release"), "");
  /** It reads no more keys. */
  const hang = () => process.kill(noted("start")[0], "SIGUSR2");
  return { noted, release, hang };
}

export function soon<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { timeout: 30_000, interval: 20 });
}

/** The host on real terminals, with the stand-in typed into a shell. */
export async function hostWithAgent(habits: Habits = {}) {
  const host = await attachedHost();
  const agent = promptAgent(join(host.home.userHome, "bin"), habits);
  const { id } = await host.run("new");
  const { pane, screen, shows, until } = await watchSession(host, id);
  await until("a prompt", screen);
  pane.type("claude\r");
  await until("the agent", () => ["ready", "dialog"].includes(pane.tracker().prompt));

  const receipt = (brief: string) => host.run("brief show", { brief });
  return {
    host,
    agent,
    id,
    pane,
    screen,
    shows,
    receipt,
    send: (brief: string, more = {}) => host.run("send", { session: id, brief, ...more }),
    outcome: (brief: string) => host.run("brief wait", { brief, timeout: 60 }),
    reaches: (brief: string, expected: object) => soon(() => receipt(brief)).toMatchObject(expected),

    async question(detail = "") {
      const find = async () =>
        (await host.run("inbox")).find((open) => open.options.length > 0 && open.detail.includes(detail));
      await soon(find).toBeDefined();
      return find();
    },
  };
}
