import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isSuitable, pinnedNode } from "../../bin/suitableNode.js";

export const INSTALLING_VARIABLE = "EMBER_INSTALLING";

function readJson(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}

/** Whether every package that the lockfile requires is there, at its version. */
export function isInstalled(root) {
  const { packages = {} } = readJson(join(root, "package-lock.json"));
  const required = Object.entries(packages).filter(
    ([folder, entry]) => folder !== "" && !entry.optional && !entry.devOptional && !entry.link,
  );
  return (
    existsSync(join(root, "node_modules")) &&
    required.every(
      ([folder, entry]) => readJson(join(root, folder, "package.json")).version === entry.version,
    )
  );
}

export function installIfNeeded(root) {
  const hasNode = isSuitable(process.versions.node) || pinnedNode() !== null;
  if (hasNode && isInstalled(root)) {
    return;
  }

  // `npm ci` starts by deleting node_modules, and with it the Node that may be running this.
  const isFresh = !existsSync(join(root, "node_modules")) && existsSync(join(root, "package-lock.json"));
  const words = [
    ...(isFresh ? ["ci"] : ["install", "--no-save"]),
    // The npm that runs this script hands its own settings down, such as --global and --dry-run.
    ...["--global=false", "--location=project", "--dry-run=false", "--prefix", "."],
    ...["--include=dev", "--include=optional", "--no-audit", "--no-fund"],
    // Packages that want a newer Node will run on the pinned one, so warnings of that would mislead.
    ...["--engine-strict=false", "--loglevel=error"],
  ];

  console.error("Installing Ember's packages. The first time, this takes a minute or two…");
  // npm refuses this setting in a project's install, where `allowScripts` in package.json does its work.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_allow.scripts$/i.test(name));
  const settings = {
    cwd: root,
    env: { ...Object.fromEntries(inherited), [INSTALLING_VARIABLE]: root },
    stdio: ["ignore", 2, 2],
  };
  const npm = process.env.npm_execpath;
  const result = npm?.endsWith("npm-cli.js")
    ? spawnSync(process.execPath, [npm, ...words], settings)
    : spawnSync(["npm", ...words].join(" "), { ...settings, shell: true });

  if (result.status !== 0) {
    console.error(
      "Ember's packages could not be installed. Mend what npm reported above, and run this again.",
    );
    process.exit(1);
  }
}
