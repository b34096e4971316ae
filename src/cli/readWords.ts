import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MANIFEST_FILE, type Manifest } from "../domain/commands/manifest.ts";
import { type Request, readRequest } from "../domain/commands/readRequest.ts";
import { FAMILIES_FILE, readFamily } from "./families.ts";

export function readManifest(distribution: string): Manifest {
  return JSON.parse(readFileSync(join(distribution, MANIFEST_FILE), "utf8")) as Manifest;
}

/** Undefined for help and for mistakes, whose text may name any command. */
function readPlainCommand(distribution: string, words: ReadonlyArray<string>): Request | undefined {
  try {
    const family = readFamily(readFileSync(join(distribution, FAMILIES_FILE)), words[0] ?? "");
    const request = family && readRequest(family, words);
    return request?.kind === "command" ? request : undefined;
  } catch {
    return undefined;
  }
}

/** `readRequest` with the built manifest, of which it reads no more than it must. */
export function readWords(distribution: string, words: ReadonlyArray<string>): Request {
  return readPlainCommand(distribution, words) ?? readRequest(readManifest(distribution), words);
}
