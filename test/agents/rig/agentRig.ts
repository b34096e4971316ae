/**
 * Real agent CLIs in a scratch Ember, talking to a scripted model on loopback.
 *
 *   const rig = await agentRig(["claude"], { permissionPrompts: true });
 *   rig.model.on("make a file", { shell: "touch made.txt" }, { text: "Made it." });
 *   const session = await rig.ember.shell(rig.project);
 *   await rig.ember.text("type", session, "claude", "--enter");
 *   …
 *   await rig.dispose();
 *
 * A script is chosen by the last thing that the user said, and gives one step for each request of
 * that turn: see `script.ts`. `rig.model.requests` holds what was sent and billed. Only the pinned
 * CLIs that were asked for are on `PATH`. Run one file with `npm run test:agents -- <name>`.
 */
import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchEmber } from "../../support/scratchEmber.ts";
import pins from "../package.json" with { type: "json" };
import { type CliId, clis } from "./clis.ts";
import { startScriptedModel } from "./scriptedModel.ts";

const PINNED_PROGRAMS = join(import.meta.dirname, "..", "node_modules", ".bin");

export interface RigOptions {
  /** Ask before a shell command or a write. By default the user's own config allows everything. */
  permissionPrompts?: boolean;
  /** False leaves the project untrusted, so that the CLI opens with its trust dialog. */
  trusted?: boolean;
  /** False gives the CLI no key. */
  signedIn?: boolean;
}

export type AgentRig = Awaited<ReturnType<typeof agentRig>>;

export async function agentRig(agents: CliId[], options: RigOptions = {}) {
  const { permissionPrompts = false, trusted = true, signedIn = true } = options;
  const model = await startScriptedModel();
  const ember = scratchEmber();
  const home = ember.userHome;

  /** An empty git repository. */
  const project = join(home, "project");
  mkdirSync(project);
  execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd: project, env: ember.environment });

  for (const agent of agents) {
    const preparation = { home, project, url: model.urlFor(agent), permissionPrompts, trusted, signedIn };
    Object.assign(ember.environment, clis[agent].prepare(preparation));
    symlinkSync(realpathSync(join(PINNED_PROGRAMS, agent)), join(ember.bin, agent));
  }

  async function dispose() {
    await ember.dispose();
    await model.close();
  }

  return { ember, model, project, dispose };
}

export function pinnedVersion(agent: CliId): string {
  return pins.devDependencies[clis[agent].package];
}
