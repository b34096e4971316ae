import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Where a write to this path would land, whether or not the file exists. Null if that cannot be told. */
export function realPathOf(path: string): string | null {
  try {
    if (dirname(path) === path || lstatSync(path, { throwIfNoEntry: false }) !== undefined) {
      return realpathSync(path);
    }
    const folder = realPathOf(dirname(path));
    return folder && join(folder, basename(path));
  } catch {
    return null;
  }
}
