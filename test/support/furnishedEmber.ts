/** The built Ember with a stand-in for everything outside it, and a project to work in. */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { clis } from "../agents/rig/clis.ts";
import { startScriptedModel } from "../agents/rig/scriptedModel.ts";
import { startLinear } from "../fakes/linear.ts";
import { writeFiles } from "./folderWith.ts";
import { promptAgent } from "./promptAgent.ts";
import { makeClonedRepository } from "./repository.ts";
import { scratchEmber } from "./scratchEmber.ts";
import { standInGitHub } from "./standInGitHub.ts";

export const CONVERSATION = "0b8f6c52-3d41-4a7e-9c15-2f6e8d90a1b3";

const FAKES = join(import.meta.dirname, "..", "fakes");

/** One `claude` that holds a chat, takes a headless run or sits in a terminal, by the flags that it gets. */
function threeWayAgent(modelUrl: string, interactive: string): string {
  return `#!/bin/sh
case "$*" in
  --version) echo "2.1.358 (a stand-in)" ;;
  "auth status"*) echo '{"loggedIn": true}' ;;
  *--input-format=stream-json*) STAND_IN_MODEL='${modelUrl}' exec node '${FAKES}/chat/claude.js' "$@" ;;
  *--print*) exec node '${FAKES}/headlessAgent.js' ;;
  *) exec '${interactive}/claude' "$@" ;;
esac
`;
}

export type FurnishedEmber = Awaited<ReturnType<typeof furnishedEmber>>;

/** The project is `~/src/shop`, with these files. Call `dispose` afterwards. */
export async function furnishedEmber(files: Record<string, string>) {
  const model = await startScriptedModel();
  const linear = await startLinear();
  const ember = scratchEmber(linear.environment);

  const folder = join(ember.userHome, "src");
  mkdirSync(folder);
  const { repository: project, remote, pushFromElsewhere } = makeClonedRepository(folder, files);
  const github = standInGitHub(ember.bin, remote);

  const url = model.urlFor("claude");
  const settings = { permissionPrompts: true, trusted: true, signedIn: true };
  clis.claude.prepare({ home: ember.userHome, project, url, ...settings });
  const interactive = join(ember.root, "interactive");
  const scripts = { Delegate: "ember spawn --name links --wait 'Check the links'" };
  promptAgent(interactive, { turnMilliseconds: 0, scripts, conversation: CONVERSATION });
  writeFiles(ember.bin, { claude: threeWayAgent(url, interactive) });

  async function dispose() {
    await ember.dispose();
    await model.close();
    linear.close();
  }
  return { ember, project, model, linear, github, pushFromElsewhere, dispose };
}
