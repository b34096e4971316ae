import { existsSync } from "node:fs";
import { join } from "node:path";
import type { SliceInHand } from "./SliceInHand.ts";

/** Where package managers install, inside a project. */
const DEPENDENCY_FOLDERS = ["node_modules", ".venv", "venv", "vendor", "deps", "Pods"];

/** The folder of dependencies that the loop's own checkout has and the slice's workspace lacks, if there is one. */
export function uninstalled({ checkout, run }: SliceInHand): string | undefined {
  return DEPENDENCY_FOLDERS.find(
    (folder) => existsSync(join(run.facts.root, folder)) && !existsSync(join(checkout.root, folder)),
  );
}
