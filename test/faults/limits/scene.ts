/** The built Ember with a capped heap, for input that it must refuse. */
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { promptAgent } from "../../support/promptAgent.ts";
import { makeRepository } from "../../support/repository.ts";
import { scratchEmber } from "../../support/scratchEmber.ts";
import { hostOf, isLinux } from "../support/host.ts";

/** Of the host and of each CLI. Past it, the process dies and the refusal never comes. */
const HEAP_MEGABYTES = 256;

/** A file of this size takes no room on the disk, and cannot be read whole by accident. */
const HUGE_BYTES = 3 * 2 ** 30;

const MILLISECONDS_IN_TICK = 10;

/** Of the host's time on the processor, for one refusal. A busy machine does not change it. */
const MOST_MILLISECONDS = 1500;

/** Of the host's memory at its peak. Buffers are outside the heap, and so outside its cap. */
const MOST_MEGABYTES = 512;

/** Only Linux tells. */
function spentBy(pid: number) {
  if (!isLinux) {
    return { milliseconds: 0, megabytes: 0 };
  }
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];
  const milliseconds = (Number(stat[11]) + Number(stat[12])) * MILLISECONDS_IN_TICK;
  return { milliseconds, megabytes: Number(peak) / 1024 };
}

export type Scene = Awaited<ReturnType<typeof openScene>>;

export async function openScene() {
  const ember = scratchEmber({ NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES}` });
  promptAgent(ember.bin);
  const host = hostOf(ember);
  const pid = await host.start();
  const shell = await host.shell();
  let folders = 0;

  async function cheaply<Value>(work: () => Promise<Value>): Promise<Value> {
    const before = spentBy(pid);
    const value = await work();
    const after = spentBy(pid);
    expect(after.milliseconds - before.milliseconds).toBeLessThan(MOST_MILLISECONDS);
    expect(after.megabytes).toBeLessThan(MOST_MEGABYTES);
    return value;
  }

  /** Gives what a command that must fail says. */
  async function refusal(words: Array<string | number>, options: { cwd?: string; input?: string } = {}) {
    const { code, stderr } = await cheaply(() => ember.run(words.map(String), options));
    expect([1, 2], `ember ${words[0]} exited ${code}: ${stderr}`).toContain(code);
    return stderr;
  }

  function write(path: string, content: string | number): string {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" ? content : "");
    if (typeof content === "number") {
      truncateSync(path, content);
    }
    return path;
  }

  return {
    ember,
    host,
    shell,
    refusal,
    write,
    repository: (files = {}) => makeRepository(join(ember.userHome, `project-${++folders}`), files),

    /** For what no command line could carry. */
    hostRefusal: (command: string, input: object, cwd?: string): Promise<string> =>
      cheaply(() =>
        host.call(command, input, cwd).then(
          () => `${command} was not refused`,
          ({ message }) => message,
        ),
      ),

    /** The refusals of a file that is one byte too large, and of a huge one. It is left empty. */
    async ofLargeFile(path: string, limit: number, refuse: (path: string) => Promise<string>) {
      const said = [await refuse(write(path, limit + 1)), await refuse(write(path, HUGE_BYTES))];
      write(path, "");
      return said;
    },
  };
}
