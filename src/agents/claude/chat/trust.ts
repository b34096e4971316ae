/**
 * Without its own interface Claude Code asks for no trust, and runs any folder's hooks and MCP servers as it
 * starts. So Ember looks up the answer that the user gave there. Nothing else is taken from that file.
 */
import { basename, dirname, join, resolve } from "node:path";
import * as Schema from "effect/Schema";
import { parse } from "jsonc-parser";
import type { Place } from "../../../domain/attach/attach.ts";
import { shape } from "../../../domain/json/shape.ts";
import { foldersUpFrom } from "../../../domain/text/foldersUpFrom.ts";

const state = shape({ projects: Schema.Record(Schema.String, Schema.Unknown) });
const accepted = shape({ hasTrustDialogAccepted: Schema.Literal(true) });

/** A worktree's is its main checkout, provided that one names it too: anyone can write a `.git` file. */
function repositoryAt(folder: string, { readText }: Place): string | null {
  const marker = join(folder, ".git");
  if (readText(join(marker, "HEAD")) !== null) {
    return folder;
  }
  const link = /^gitdir: (.+)/.exec(readText(marker) ?? "")?.[1];
  if (link === undefined) {
    return null;
  }

  const record = resolve(folder, link.trim());
  const common = dirname(dirname(record));
  const isNamed = resolve(record, readText(join(record, "gitdir"))?.trim() ?? "") === marker;
  return isNamed && basename(common) === ".git" ? dirname(common) : folder;
}

/** A repository is trusted by itself. Any other folder also is through one above it. */
export function isTrusted(place: Place): boolean {
  const file = join(place.environment.CLAUDE_CONFIG_DIR || place.userHome, ".claude.json");
  const projects = state(parse(place.readText(file) ?? ""))?.projects ?? {};
  const trusted = Object.keys(projects)
    .filter((folder) => accepted(projects[folder]))
    .map((folder) => resolve(folder));

  const folders = foldersUpFrom(resolve(place.cwd));
  const repository = folders.map((folder) => repositoryAt(folder, place)).find((found) => found !== null);
  return (repository ? [repository] : folders).some((folder) => trusted.includes(folder));
}

export const UNTRUSTED_NOTICE =
  "You have not told Claude Code to trust this folder, so its own settings, hooks, skills and MCP servers " +
  "are left out. To have them, run `claude` there once and accept.";
