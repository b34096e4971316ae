/**
 * A user's home folder as a fixture. Its files are as Ember wrote them but for three things: the folder's own
 * path is a placeholder, so are the tokens, and a name's leading dot is spelled out, so that git takes a
 * `.git` for a plain folder.
 */
import { isUtf8 } from "node:buffer";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { hashOf } from "../../layers/Bridge/secrets.ts";

export const KEPT_HOMES = join(import.meta.dirname, "..", "fixtures", "homes");
const PLACEHOLDER = "/the-kept-home";

/** What a window and a phone hold, in every kept home. */
export const TOKENS = { window: "1".repeat(64), device: "2".repeat(64) };

/** What the release that wrote a home said of it. */
export interface Answers {
  writtenAt: number;
  /** From `ember status`, which needs a terminal. */
  loop: unknown;
  /** Each was run in `src/door`. */
  commands: { words: string[]; answer: unknown }[];
}

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

export function tablesOf(database: DatabaseSync): string[] {
  const listed = database.prepare("SELECT name FROM pragma_table_list WHERE type = 'table'").all();
  return listed.map(({ name }) => String(name)).filter((name) => !name.startsWith("sqlite_"));
}

function replaceInDatabase(file: string, before: string, after: string): void {
  using database = new DatabaseSync(file);
  database.exec("BEGIN");
  for (const table of tablesOf(database)) {
    const columns = database.prepare("SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'").all(table);
    for (const { name } of columns) {
      database.prepare(`UPDATE ${table} SET "${name}" = replace("${name}", ?, ?)`).run(before, after);
    }
  }
  // Free pages would still hold the old text.
  database.exec("COMMIT; VACUUM");
}

function copyReplacing(source: string, target: string, before: string, after: string): void {
  const bytes = readFileSync(source);
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  writeFileSync(target, isUtf8(bytes) ? bytes.toString().replaceAll(before, after) : bytes);
  if (target.endsWith("state.db")) {
    replaceInDatabase(target, before, after);
  }
}

export function keepHome(userHome: string, files: string[], answers: Answers, fixture: string): void {
  for (const file of files) {
    const spelledOut = file.replace(/(^|\/)\./g, "$1dot-");
    copyReplacing(join(userHome, file), join(fixture, "home", spelledOut), userHome, PLACEHOLDER);
  }
  const text = JSON.stringify(answers, null, 1).replaceAll(userHome, PLACEHOLDER);
  writeFileSync(join(fixture, "answers.json"), `${text}\n`);
}

export function replaceTokens(fixture: string, handedOut: typeof TOKENS): void {
  const database = join(fixture, "home", "dot-ember", "state.db");
  replaceInDatabase(database, hashOf(handedOut.window), hashOf(TOKENS.window));
  replaceInDatabase(database, hashOf(handedOut.device), hashOf(TOKENS.device));
}

export function keptReleases(): string[] {
  return readdirSync(KEPT_HOMES).filter((name) => existsSync(join(KEPT_HOMES, name, "answers.json")));
}

/** Copies a release's home into `userHome`. */
export function unpackHome(release: string, userHome: string): Answers {
  const kept = join(KEPT_HOMES, release, "home");
  for (const file of filesUnder(kept)) {
    const dotted = file.replace(/(^|[/\\])dot-/g, "$1.");
    copyReplacing(join(kept, file), join(userHome, dotted), PLACEHOLDER, userHome);
  }
  const text = readFileSync(join(KEPT_HOMES, release, "answers.json"), "utf8");
  return JSON.parse(text.replaceAll(PLACEHOLDER, userHome));
}
