import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";

/** The files at or under each entry, relative to `root`, with forward slashes, in a fixed order. */
export function listFiles(root: string, entries: ReadonlyArray<string>): string[] {
  const files = entries.flatMap((entry) => {
    const path = join(root, entry);
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found?.isDirectory()) {
      return found ? [path] : [];
    }
    return readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((child) => child.isFile())
      .map((child) => join(child.parentPath, child.name));
  });
  return files.map((file) => relative(root, file).replaceAll("\\", "/")).sort();
}

/** Differs whenever a file's name or content does. Times are left out, as git does not keep them. */
export function fingerprint(root: string, entries: ReadonlyArray<string>): string {
  const hash = createHash("sha256");
  for (const file of listFiles(root, entries)) {
    const content = readFileSync(join(root, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest("hex").slice(0, 16);
}
