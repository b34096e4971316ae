/**
 * Ember's `attach` folder. `shims/` has a shim for every agent, and `bin/`, which goes on `PATH`,
 * links only those that are installed, so that `command -v` goes on telling the truth.
 */

import { existsSync } from "node:fs";
import { copyFile, mkdir, readFile, rm, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import writeFileAtomic from "write-file-atomic";
import { agents } from "../../src/agents/list.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import type { AttachTools, SkillSet } from "../../src/domain/attach/attach.ts";
import {
  cmdShim,
  powerShellShim,
  type ShimTarget,
  shClient,
  shServer,
  shShim,
} from "../../src/domain/attach/shims.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { harmlessTools } from "../../src/domain/mcp/buildTools.ts";
import { ATTACH_FOLDER } from "../../src/domain/process/variables.ts";
import { skillFile } from "../../src/domain/skills/places.ts";
import type { Skill } from "../../src/domain/skills/skill.ts";

const isWindows = process.platform === "win32";

/** A name that other programs go by too gets no shim. */
function shimmedPrograms(agent: Agent): ReadonlyArray<string> {
  return agent.programs.filter((program) => !agent.status.process.sharedNames?.includes(program));
}

export class AttachFolder {
  readonly programs = agents.flatMap(shimmedPrograms);
  readonly target: ShimTarget;
  readonly bin: string;
  readonly shims: string;
  readonly #home: string;
  readonly #cli: string;
  readonly #client: string;
  readonly #server: string;
  #written: Promise<void> | null = null;
  #isWriting = false;

  constructor(emberHome: string, distribution: string) {
    const resources = join(distribution, "resources");
    const folder = join(emberHome, ATTACH_FOLDER);
    this.bin = join(folder, "bin");
    this.shims = join(folder, "shims");
    this.#home = emberHome;
    this.#cli = join(distribution, "cli.js");
    this.#client = join(folder, "client");
    this.#server = join(folder, "mcp");
    this.target = {
      folder,
      node: process.execPath,
      client: join(resources, "attach", "client.js"),
      launchScript: join(resources, "attach", "launch.sh"),
    };
  }

  toolsFor(agent: Agent): AttachTools {
    const { folder, node, client } = this.target;
    return {
      platform: process.platform,
      folder: join(folder, "agents", agent.id),
      client: isWindows ? [node, client] : [this.#client],
      bridgeModule: pathToFileURL(join(dirname(client), "bridge.js")).href,
      server: {
        ...(isWindows ? { command: node, args: [this.#cli, "mcp"] } : { command: this.#server, args: [] }),
        harmlessTools: harmlessTools(commandTable),
      },
    };
  }

  /** False for a host that runs from source. A server that cannot start makes an agent complain. */
  hasServer(): boolean {
    return existsSync(this.#cli);
  }

  /** Writes the folder the first time, and again if that failed or someone has deleted it. */
  ensureWritten(): Promise<void> {
    if (!this.#written || (!this.#isWriting && !existsSync(this.#client))) {
      this.#isWriting = true;
      this.#written = this.#write().finally(() => {
        this.#isWriting = false;
      });
    }
    return this.#written;
  }

  /** Each choice of skills has a folder of its own, so that a launch takes none from one that is running. */
  async writeSkillSet(agent: Agent, skills: ReadonlyArray<Skill>): Promise<SkillSet> {
    const choice = skills.map(({ name }) => name).join("_");
    const set = { folder: join(this.target.folder, "skills", agent.id, choice), skills };
    const files = {
      ...Object.fromEntries(skills.map(({ name, text }) => [skillFile("skills", name), text])),
      ...agent.attach.skills?.files?.(set, this.toolsFor(agent)),
    };

    await Promise.all(
      Object.entries(files).map(([path, text]) => writeIfChanged(join(set.folder, path), text)),
    );
    return set;
  }

  isLinked(program: string): boolean {
    return existsSync(join(this.bin, program));
  }

  async link(program: string): Promise<void> {
    // Making a link on Windows takes a privilege.
    const made = isWindows
      ? ["", ".cmd", ".ps1"].map((ending) =>
          copyFile(join(this.shims, program + ending), join(this.bin, program + ending)),
        )
      : [symlink(join("..", "shims", program), join(this.bin, program))];
    // A shell may just have made it.
    await Promise.allSettled(made);
  }

  async #write(): Promise<void> {
    if (!existsSync(this.target.launchScript)) {
      throw new Error(`${this.target.launchScript} is missing`);
    }
    await rm(this.#client, { force: true });
    await rm(this.bin, { recursive: true, force: true });
    await mkdir(this.bin, { recursive: true, mode: 0o700 });
    await Promise.all(
      agents.flatMap((agent) => this.#filesOf(agent)).map(([path, text]) => write(path, text)),
    );
    await write(this.#server, shServer(this.#home, this.target.node, this.#cli));
    await write(this.#client, shClient(this.target));
  }

  #filesOf(agent: Agent): ReadonlyArray<readonly [string, string]> {
    const tools = this.toolsFor(agent);
    const own = Object.entries({
      ...agent.attach.files?.(tools),
      ...agent.attach.mcp?.files?.(tools),
      ...agent.chat?.files?.(tools),
    });
    const kinds = Object.entries({
      "": shShim,
      ...(isWindows ? { ".cmd": cmdShim, ".ps1": powerShellShim } : {}),
    });

    return [
      ...own.map(([path, text]) => [join(tools.folder, path), text] as const),
      ...shimmedPrograms(agent).flatMap((program) =>
        kinds.map(
          ([ending, shim]) =>
            [join(this.shims, program + ending), shim(agent.id, program, this.target)] as const,
        ),
      ),
    ];
  }
}

async function write(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644, fsync: false });
}

/** A running CLI may watch its skills, and load them again after each write. */
async function writeIfChanged(path: string, text: string): Promise<void> {
  if ((await readFile(path, "utf8").catch(() => null)) !== text) {
    await write(path, text);
  }
}
