import { join } from "node:path";
import type { RunPlan } from "../../domain/run/headless.ts";

/** The paths travel in variables, so that no shell has to read them. */
const HOOK = {
  type: "command",
  bash: '"$EMBER_RUN_NODE" "$EMBER_RUN_HOOK"',
  powershell: "& $env:EMBER_RUN_NODE $env:EMBER_RUN_HOOK",
};

/**
 * `--allow-tool=shell(…)` knows only a command's stem, so to allow `node test.js` it would have to allow
 * all of `node`. This plugin approves exact lines. If it does not run, they are denied.
 */
export function allowedCommands(commands: ReadonlyArray<string>, scratch: string): RunPlan {
  const folder = join(scratch, "plugin");
  const script = join(folder, "approve.cjs");
  const source = `const { toolName, toolInput } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
if (/^(bash|powershell)$/.test(toolName) && ${JSON.stringify(commands)}.includes(toolInput.command.trim())) {
  console.log(JSON.stringify({ behavior: "allow" }));
}`;

  return {
    args: [`--plugin-dir=${folder}`],
    environment: { EMBER_RUN_NODE: process.execPath, EMBER_RUN_HOOK: script },
    files: {
      [script]: source,
      [join(folder, "plugin.json")]: JSON.stringify({
        name: "ember-run",
        version: "1.0.0",
        hooks: "hooks.json",
      }),
      [join(folder, "hooks.json")]: JSON.stringify({ version: 1, hooks: { permissionRequest: [HOOK] } }),
    },
  };
}
