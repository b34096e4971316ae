import { dirname } from "node:path";

/** A folder and each one above it, as far as the root. */
export function foldersUpFrom(folder: string): ReadonlyArray<string> {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}
