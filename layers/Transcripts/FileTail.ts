import { type FSWatcher, watch } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { FileSearch } from "../../src/domain/attach/attach.ts";
import { findFiles, versionOf } from "./files.ts";
import { RecordCursor } from "./RecordCursor.ts";

/** An agent writes a message in several records, and the first alone can mislead. */
const QUIET_MILLISECONDS = 25;
const MOST_QUIET_WAITS = 8;

/** Finds a file that has just appeared, and covers for file systems that report no changes. */
const POLL_MILLISECONDS = 2000;
/** A timer can ring a little before its time, and must not then aim at the same beat again. */
const EARLY_MILLISECONDS = 50;

/** Follows one file of JSON lines as it grows, is cut short or is replaced. It uses the real clock. */
export class FileTail {
  readonly #where: string | FileSearch;
  readonly #cursor: RecordCursor;
  #poll: NodeJS.Timeout | undefined;
  #watcher: FSWatcher | null = null;
  #file: string | null = null;
  #reading = "";
  #versionRead = "";
  #current: Promise<void> = Promise.resolve();
  #next: Promise<void> | null = null;
  #isClosed = false;

  constructor(
    where: string | FileSearch,
    onRecords: (records: ReadonlyArray<unknown>, file: string) => void,
    since: number,
  ) {
    this.#where = where;
    this.#cursor = new RecordCursor(since, (records) => onRecords(records, this.#reading));
    this.#pollNow();
  }

  /** One read runs at a time, and all who ask meanwhile share the next. */
  catchUp(): Promise<void> {
    this.#next ??= this.#current.then(() => {
      this.#next = null;
      this.#current = this.#read().catch(() => this.#forgetFile());
      return this.#current;
    });
    return this.#next;
  }

  close(): void {
    this.#isClosed = true;
    this.#cursor.close();
    clearTimeout(this.#poll);
    this.#forgetFile();
  }

  /** All tails poll on the same beat: waking the host costs more than the look itself. */
  #pollNow(): void {
    this.catchUp();
    const sinceBeat = (performance.now() + EARLY_MILLISECONDS) % POLL_MILLISECONDS;
    const wait = POLL_MILLISECONDS - sinceBeat + EARLY_MILLISECONDS;
    this.#poll = setTimeout(() => this.#pollNow(), wait).unref();
  }

  #forgetFile(): void {
    this.#watcher?.close();
    this.#watcher = null;
    this.#file = null;
  }

  async #locate(): Promise<string | null> {
    const where = this.#where;
    const file = typeof where === "string" ? where : (await findFiles(where))[0]?.file;
    if (!file || !(await stat(file)).isFile() || this.#isClosed) {
      return null;
    }

    try {
      // The folder, because a watch on the file would end if it were replaced.
      this.#watcher = watch(dirname(file), { persistent: false }, (_change, name) => {
        if (name === null || name === basename(file)) {
          this.catchUp();
        }
      }).on("error", () => this.#forgetFile());
    } catch {
      // The system is out of watches, and the poll will have to do.
    }
    return file;
  }

  async #read(): Promise<void> {
    this.#file ??= await this.#locate();
    const file = this.#file;
    if (!file) {
      return;
    }

    let stats = await stat(file);
    if (versionOf(stats) === this.#versionRead) {
      return;
    }
    for (let waits = 0, size = -1; stats.size !== size && waits < MOST_QUIET_WAITS; waits++) {
      size = stats.size;
      await delay(QUIET_MILLISECONDS);
      stats = await stat(file);
    }

    this.#reading = file;
    await this.#cursor.read(file);
    this.#versionRead = versionOf(stats);
  }
}
