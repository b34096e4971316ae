/** Replaces a damaged database with a sound one that has every row which can still be read. */
import { constants, copyFileSync, existsSync, renameSync, rmSync } from "node:fs";
import { DatabaseSync, type SQLOutputValue } from "node:sqlite";
import { isDamage } from "./failures.ts";
import { inTransaction, openDatabase } from "./openDatabase.ts";

/** Past a bad page, each try skips this share of what has been skipped so far. So few good rows are passed over. */
const STRIDE = 1 / 32;

const TABLES = `SELECT name FROM pragma_table_list
  WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite_%'`;

type Row = Record<string, SQLOutputValue>;

export interface Repair {
  /** The damaged file, as it was. */
  readonly copy: string;
  readonly savedRows: number;
}

/** Any other failure, such as a full disk, must stop the repair: it would pass for lost rows. */
function unlessDamaged<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (!isDamage(error)) {
      throw error;
    }
    return undefined;
  }
}

function forEachReadableRow(damaged: DatabaseSync, table: string, take: (row: Row) => void): void {
  const select = unlessDamaged(() =>
    damaged.prepare(`SELECT rowid AS rowid_, * FROM ${table} WHERE rowid > ? ORDER BY rowid`),
  );
  select?.setReadBigInts(true);
  let last = 0;
  let skipped = 0;

  while (select !== undefined && last + skipped < Number.MAX_SAFE_INTEGER) {
    const isFinished = unlessDamaged(() => {
      for (const { rowid_: rowid, ...row } of select.iterate(last + skipped)) {
        take(row);
        // A damaged page may hold any number, and going back would never end.
        if (Number(rowid) > last + skipped) {
          last = Number(rowid);
          skipped = 0;
        }
      }
      return true;
    });
    if (isFinished) {
      return;
    }
    skipped += Math.ceil((skipped + 1) * STRIDE);
  }
}

function copyTable(damaged: DatabaseSync, sound: DatabaseSync, table: string): number {
  const columns = sound.prepare(`SELECT * FROM ${table}`).columns();
  const insert = sound.prepare(`INSERT OR IGNORE INTO ${table} VALUES (${columns.map(() => "?")})`);
  let copied = 0;

  forEachReadableRow(damaged, table, (row) => {
    try {
      copied += Number(insert.run(...columns.map(({ name }) => row[name] ?? null)).changes);
    } catch (error) {
      if (!String(error).includes("cannot store")) {
        throw error;
      }
    }
  });
  return copied;
}

/** The search index of chats cannot be read back. Its owner fills it again. */
function salvage(from: string, to: string, migrations: ReadonlyArray<string>): number {
  using damaged = new DatabaseSync(from, { defensive: false });
  // This makes SQLite read what it can of a file that has been cut short, or whose list of tables is damaged.
  damaged.exec("PRAGMA writable_schema = ON");
  const version = unlessDamaged(() => damaged.prepare("PRAGMA user_version").get()?.user_version);

  using sound = openDatabase(to, migrations.slice(0, Number(version ?? 0)));
  let savedRows = 0;
  inTransaction(sound, () => {
    for (const { name } of sound.prepare(TABLES).all()) {
      savedRows += copyTable(damaged, sound, String(name));
    }
  });
  return savedRows;
}

function removeSideFiles(file: string): void {
  rmSync(`${file}-wal`, { force: true });
  rmSync(`${file}-shm`, { force: true });
}

function remove(file: string): void {
  removeSideFiles(file);
  rmSync(file, { force: true });
}

/** The damaged file stays in place until the last step, so a repair that is cut short is begun again. */
export function repair(file: string, migrations: ReadonlyArray<string>): Repair {
  const time = new Date().toISOString().replace(/[-:]|\.\d+Z/g, "");
  const copy = `${file}.damaged-${time}-${process.pid}`;
  const staged = `${file}.new`;

  try {
    for (const suffix of ["", "-wal"].filter((suffix) => existsSync(file + suffix))) {
      copyFileSync(file + suffix, copy + suffix, constants.COPYFILE_FICLONE);
    }
    remove(staged);
    const savedRows = salvage(file, staged, migrations);
    removeSideFiles(file);
    renameSync(staged, file);
    return { copy, savedRows };
  } catch (error) {
    remove(staged);
    remove(copy);
    throw error;
  }
}
