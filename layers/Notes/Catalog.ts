/** What is known of the folder's notes. It lives in memory only, and reads a note only once it is needed. */
import type { Stats } from "node:fs";
import { readdir } from "node:fs/promises";
import { sep } from "node:path";
import type { Findings } from "../../services/Notes.ts";
import { inBatches } from "../../src/domain/events/inBatches.ts";
import { limits } from "../../src/domain/limits.ts";
import { isNoteFile } from "../../src/domain/notes/folder.ts";
import { decodeLossless, readable } from "../../src/domain/notes/losslessText.ts";
import type { FoundNote } from "../../src/domain/notes/note.ts";
import { patternsOf } from "../../src/domain/notes/query.ts";
import { excerptAt, HEAD_CHARACTERS, headOf, titleOf } from "../../src/domain/notes/title.ts";
import type { Disk } from "./disk.ts";
import { ifAbsent } from "./trouble.ts";

const AT_ONCE = 32;
const HEAD_BYTES = 4 * HEAD_CHARACTERS;

/** Searches come a keystroke apart, so the texts are kept between them, up to this much and this long. */
const KEPT_TEXT_BYTES = 32 * 1024 * 1024;
const KEPT_TEXT_MILLISECONDS = 60_000;

interface Row {
  readonly file: string;
  readonly size: number;
  readonly modified: number;
  /** A rename moves this too. */
  readonly changed: number;
  described?: FoundNote;
}

function describe(row: Row, text: string): FoundNote {
  const { title, excerpt } = headOf(text);
  const { file, modified } = row;
  row.described = { title: title || titleOf("", file), file, modified: Math.round(modified), excerpt };
  return row.described;
}

export class Catalog {
  readonly folder: string;
  /** Notes that are symlinks. A change at the far end sends the folder no event. */
  links: ReadonlyArray<string> = [];
  /** While a watcher calls `doubt`, a search looks only at the files that it names. */
  watchers = 0;

  private readonly disk: Disk;
  private rows = new Map<string, Row>();
  private doubted: Set<string> | undefined;
  private latest: Promise<unknown> = Promise.resolve();
  private texts = new WeakMap<Row, string>();
  private keptBytes = 0;
  private forgetting: NodeJS.Timeout | undefined;

  constructor(folder: string, disk: Disk) {
    this.folder = folder;
    this.disk = disk;
  }

  /** These files may have changed, or with undefined, any. */
  doubt(files: Iterable<string> | undefined): void {
    this.doubted = files && this.doubted && new Set([...this.doubted, ...files]);
  }

  async list(): Promise<FoundNote[]> {
    this.doubt(undefined);
    return this.describeAll(await this.currentRows());
  }

  /** Files that were written or renamed since `moment`, the latest first. */
  async changedSince(moment: number): Promise<string[]> {
    this.doubt(undefined);
    const rows = (await this.currentRows()).filter(({ changed }) => changed >= moment);
    return rows.sort((first, second) => second.changed - first.changed).map(({ file }) => file);
  }

  async search(query: string, most: number): Promise<Findings> {
    const patterns = patternsOf(query);
    const rows = await this.currentRows();
    if (patterns.length === 0) {
      return { notes: await this.describeAll(rows.slice(0, most)), total: rows.length };
    }

    this.keepTextsAWhile();
    const matches = await inBatches(rows, AT_ONCE, async (row) => {
      const text = await this.wholeText(row);
      const note = row.described ?? describe(row, text);
      const beyondName = patterns.filter((pattern) => !pattern.test(note.title) && !pattern.test(note.file));
      const places = beyondName.map((pattern) => text.search(pattern));
      const [place] = places;
      if (places.includes(-1)) {
        return [];
      }
      const show = () => (place === undefined ? note : { ...note, excerpt: excerptAt(text, place) });
      return [{ isInName: place === undefined, show }];
    });
    const found = matches.flat().sort((first, second) => Number(second.isInName) - Number(first.isInName));
    return { notes: found.slice(0, most).map(({ show }) => show()), total: found.length };
  }

  /** Newest first. One look at the folder ends before the next begins. */
  private currentRows(): Promise<Row[]> {
    const rows = this.latest.then(async () => {
      await this.look();
      return [...this.rows.values()].sort(
        (first, second) => second.modified - first.modified || (first.file < second.file ? -1 : 1),
      );
    });
    this.latest = rows.catch(() => this.doubt(undefined));
    return rows;
  }

  private async look(): Promise<void> {
    const doubted = this.watchers > 0 ? this.doubted : undefined;
    this.doubted = new Set();
    if (doubted?.size === 0) {
      return;
    }

    // The listing has the true spellings, which on macOS and Windows a `stat` does not check.
    const listed = (await readdir(this.folder, { withFileTypes: true }).catch(ifAbsent)) ?? [];
    const entries = listed.filter(({ name }) => isNoteFile(name));
    this.links = entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => name);
    const rows = await inBatches(entries, AT_ONCE, async ({ name }) => {
      const known = this.rows.get(name);
      return known && doubted && !doubted.has(name)
        ? known
        : this.rowOf(name, await this.disk.stat(this.pathOf(name)));
    });
    this.rows = new Map(rows.filter((row) => row !== undefined).map((row) => [row.file, row]));
  }

  private rowOf(file: string, info: Stats | undefined): Row | undefined {
    if (!info?.isFile()) {
      return undefined;
    }
    const known = this.rows.get(file);
    const isSame =
      known?.size === info.size && known.modified === info.mtimeMs && known.changed === info.ctimeMs;
    return isSame ? known : { file, size: info.size, modified: info.mtimeMs, changed: info.ctimeMs };
  }

  private describeAll(rows: ReadonlyArray<Row>): Promise<FoundNote[]> {
    return inBatches(
      rows,
      AT_ONCE,
      async (row) => row.described ?? describe(row, await this.textOf(row, HEAD_BYTES)),
    );
  }

  /** A note that cannot be read is still listed, by its file's name. */
  private async textOf({ file, size }: Row, mostBytes: number): Promise<string> {
    const bytes = await this.disk.readStart(this.pathOf(file), Math.min(size, mostBytes));
    return bytes ? decodeLossless(bytes).text : "";
  }

  private async wholeText(row: Row): Promise<string> {
    const kept = this.texts.get(row);
    const text = kept ?? readable(await this.textOf(row, limits.noteBytes)).normalize("NFC");
    if (kept === undefined && this.keptBytes + row.size <= KEPT_TEXT_BYTES) {
      this.texts.set(row, text);
      this.keptBytes += row.size;
    }
    return text;
  }

  private keepTextsAWhile(): void {
    clearTimeout(this.forgetting);
    this.forgetting = setTimeout(() => {
      this.texts = new WeakMap();
      this.keptBytes = 0;
    }, KEPT_TEXT_MILLISECONDS).unref();
  }

  private pathOf(file: string): string {
    return this.folder + sep + file;
  }
}
