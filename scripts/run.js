/**
 * The way in for every npm script: `node scripts/run.js <name> [words…]` installs what is missing,
 * then runs `scripts/<name>.ts` on the pinned Node. It is plain JavaScript that imports no package,
 * because on a fresh clone there is only Node 20.
 */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { failForOldNode, handOver, isSuitable, pinnedNode } from "../bin/suitableNode.js";
import { INSTALLING_VARIABLE, installIfNeeded } from "./setup/dependencies.js";
import { repairGlobalGitInstall } from "./setup/globalGitInstall.js";

const root = fileURLToPath(new URL("..", import.meta.url)).replace(/[\\/]$/, "");
const [name, ...words] = process.argv.slice(2);

// The install below runs `prepare`, which comes back here.
if (process.env[INSTALLING_VARIABLE] !== root) {
  repairGlobalGitInstall(root);
  installIfNeeded(root);

  const node = pinnedNode() ?? (isSuitable(process.versions.node) ? process.execPath : failForOldNode());
  handOver(node, [join(root, "scripts", `${name}.ts`), ...words]);
}
