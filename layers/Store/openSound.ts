/** Opens the database, and repairs it first if it is damaged. */
import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import type { StoreTrouble } from "../../src/domain/host/storeTrouble.ts";
import { isDamage } from "./failures.ts";
import { openDatabase } from "./openDatabase.ts";
import { type Repair, repair } from "./repair.ts";

/** Reading a larger file through would slow every start. Its damage is found when a statement meets it. */
const LARGEST_CHECKED_BYTES = 16 * 1024 * 1024;

const requestFile = (file: string) => `${file}.needs-repair`;

/** The host that meets damage goes on with its sessions, and leaves the repair to the next one. */
export function requestRepair(file: string): void {
  try {
    writeFileSync(requestFile(file), "", { mode: 0o600 });
  } catch {
    // Then the next host meets the damage for itself.
  }
}

function openIfSound(file: string, migrations: ReadonlyArray<string>): DatabaseSync | undefined {
  let database: DatabaseSync | undefined;
  try {
    database = openDatabase(file, migrations);
    const isSound =
      !existsSync(requestFile(file)) &&
      (statSync(file).size > LARGEST_CHECKED_BYTES ||
        database.prepare("PRAGMA quick_check(1)").get()?.quick_check === "ok");
    if (isSound) {
      return database;
    }
  } catch (error) {
    if (!isDamage(error)) {
      database?.close();
      throw error;
    }
  }
  database?.close();
  return undefined;
}

function describe({ copy, savedRows }: Repair): string {
  return savedRows === 0
    ? `Ember's database was damaged past reading, and is now empty. Notes, settings, maps and worktrees are untouched. The old file is ${copy}.`
    : `Ember's database was damaged, and has been rebuilt from all that could be read. Check your sessions and workspaces. The old file is ${copy}.`;
}

export function openSound(
  file: string,
  migrations: ReadonlyArray<string>,
): { database: DatabaseSync; trouble: StoreTrouble | null } {
  const database = openIfSound(file, migrations);
  if (database !== undefined) {
    return { database, trouble: null };
  }

  const message = describe(repair(file, migrations));
  rmSync(requestFile(file), { force: true });
  return { database: openDatabase(file, migrations), trouble: { kind: "repaired", message } };
}
