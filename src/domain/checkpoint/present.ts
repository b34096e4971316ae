import { counted } from "../text/counted.ts";
import type { Restored } from "./checkpoint.ts";

export function presentRestored({ files, undo }: Restored): string {
  return files.length === 0
    ? "The files are already as they were then."
    : `Restored ${counted(files.length, "file")}. Undo it with \`ember checkpoint restore ${undo.id}\`.`;
}
