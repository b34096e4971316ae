import { closeSync, openSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";

const BUSY_TIMEOUT_MILLISECONDS = 5000;

export class NewerDatabase extends Error {}

export function inTransaction(database: DatabaseSync, work: () => void): void {
  database.exec("BEGIN IMMEDIATE");
  try {
    work();
    database.exec("COMMIT");
  } catch (error) {
    if (database.isTransaction) {
      database.exec("ROLLBACK");
    }
    throw error;
  }
}

/** Opens the file, and brings it up to date. One from a newer version is left untouched. */
export function openDatabase(file: string, migrations: ReadonlyArray<string>): DatabaseSync {
  // SQLite would make it readable by everyone, and gives its side files the same mode.
  closeSync(openSync(file, "a", 0o600));
  const database = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MILLISECONDS });

  try {
    const version = Number(database.prepare("PRAGMA user_version").get()?.user_version);
    if (version > migrations.length) {
      throw new NewerDatabase();
    }

    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
    for (const [index, migration] of migrations.slice(version).entries()) {
      inTransaction(database, () =>
        database.exec(`${migration}; PRAGMA user_version = ${version + index + 1}`),
      );
    }
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
