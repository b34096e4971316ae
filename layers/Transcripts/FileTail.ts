import { type FSWatcher, watch } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { FileSearch } from "../../src/domain/attach/attach.ts";
import { findFiles, parseLines, RECENT_BYTES, readRange } from "./files.ts";

/** An agent writes a message in several records, and the first alone can mislead. */
const QUIET_MILLISECONDS = 25;
const MOST_QUIET_WAITS = 8;

/** Finds a file that has just appeared, and covers for file systems that report no changes. */
const POLL_MILLISECONDS = 2000;

/** Of a burst or a single line that is larger than this, only the end is read. */
const MOST_BYTES = 16 * 1024 * 1024;

/** Follows one file of JSON lines as it grows, is cut short or is replaced. It uses the real clock. */
export class FileTail {
  readonly #where: string | FileSearch;
  readonly #onRecords: (records: ReadonlyArray<unknown>) => void;
  readonly #poll = setInterval(() => this.catchUp(), POLL_MILLISECONDS).unref();
  #watcher: FSWatcher | null = null;
  #file: string | null = null;
  #inode: number | null = null;
  /** The start of the first line that has not been handed over. */
  #position = 0;
  #sizeRead = 0;
  #current: Promise<void> = Promise.resolve();
  #next: Promise<void> | null = null;
  #isClosed = false;

  constructor(where: string | FileSearch, onRecords: (records: ReadonlyArray<unknown>) => void) {
    this.#where = where;
    this.#onRecords = onRecords;
    this.catchUp();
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
    clearInterval(this.#poll);
    this.#forgetFile();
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
    if (stats.ino === this.#inode && stats.size === this.#sizeRead) {
      return;
    }
    for (let waits = 0, size = -1; stats.size !== size && waits < MOST_QUIET_WAITS; waits++) {
      size = stats.size;
      await delay(QUIET_MILLISECONDS);
      stats = await stat(file);
    }

    const isAnotherFile = stats.ino !== this.#inode || stats.size < this.#sizeRead;
    const start = Math.max(
      isAnotherFile ? 0 : this.#position,
      stats.size - (isAnotherFile ? RECENT_BYTES : MOST_BYTES),
    );
    const bytes = await readRange(file, start, stats.size - start);
    const wholeLines = bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
    this.#inode = stats.ino;
    this.#sizeRead = stats.size;
    this.#position = start + wholeLines.length;

    const records = parseLines(wholeLines);
    if (records.length > 0 && !this.#isClosed) {
      this.#onRecords(records);
    }
  }
}
