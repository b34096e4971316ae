import { execFile } from "node:child_process";
import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import which from "which";
import { type Contender, HISTORY_LINES, inTurn, SIZE, STEP_LIMIT_MS } from "../contender.ts";
import { ptyViewer } from "../ptyViewer.ts";

const CONFIG = `
set -g status off
set -g history-limit ${HISTORY_LINES}
set -s escape-time 0
set -s exit-empty off
set -as terminal-features ",xterm-256color:RGB"
`;

export const tmux: Contender = {
  name: "tmux",
  needs: { program: "tmux", versionFlag: "-V" },
  async start(stage, cleanup) {
    const folder = await mkdtemp(join(stage.folder, "tmux-"));
    await writeFile(join(folder, "config"), CONFIG);
    const program = which.sync("tmux");
    const own = ["-u", "-S", join(folder, "socket"), "-f", join(folder, "config")];
    const command = async (...words: string[]) => {
      const { stdout } = await promisify(execFile)(program, [...own, ...words], { env: stage.environment });
      return stdout.trim();
    };

    await command("start-server");
    cleanup.defer(async () => void (await command("kill-server")));

    async function run(input: string, text: string): Promise<void> {
      const size = ["-x", String(SIZE.cols), "-y", String(SIZE.rows)];
      const pane = await command("new-session", "-d", "-P", "-F", "#{pane_id}", ...size, ...stage.shell);
      await command("send-keys", "-t", pane, "-l", input);

      const deadline = performance.now() + STEP_LIMIT_MS;
      while (!(await command("capture-pane", "-p", "-t", pane)).includes(text)) {
        if (performance.now() > deadline) {
          throw new Error(`tmux never showed "${text}".`);
        }
        await sleep(50);
      }
    }

    const attached = [program, ...own, "new-session", ...stage.shell];
    return {
      view: (count) => inTurn(count, () => ptyViewer(attached, stage, cleanup)),
      server: { run, pid: async () => Number(await command("display-message", "-p", "#{pid}")) },
    };
  },
};
