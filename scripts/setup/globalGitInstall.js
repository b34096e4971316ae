import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  unlinkSync,
} from "node:fs";
import { basename, join } from "node:path";

/**
 * For `npm install --global <git URL>`, npm prepares a temporary clone with a second install. That
 * one inherits --global, so it links the clone into the place where the package is about to be
 * unpacked, and the clone is then deleted. This puts a real folder back in that place.
 */
export function repairGlobalGitInstall(root) {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !basename(root).startsWith("git-clone")) {
    return;
  }

  const { name } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const packages = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules");
  const target = join(packages, name);
  const isLink = lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || realpathSync(target) !== realpathSync(root)) {
    return;
  }

  unlinkSync(target);
  const movedAside = readdirSync(packages, { withFileTypes: true }).find(
    (entry) => entry.isDirectory() && entry.name.startsWith(`.${name}-`),
  );
  if (movedAside) {
    renameSync(join(packages, movedAside.name), target);
  } else {
    mkdirSync(target);
  }
}
