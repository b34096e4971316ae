/**
 * A pane's older output on disk. Numbered segments hold the lines that have left the mirror, and the
 * oldest is deleted to keep under the cap. `recent.ansi` is a copy of the lines still in it.
 */
import {
  appendFileSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import {
  HEADER_BYTES,
  historyHeader,
  isFromNewerVersion,
  parseStored,
  type Segment,
  type StoredText,
} from "../../src/domain/history/format.ts";

const SEGMENT_NAME = /^(\d+)\.ansi$/;
const RECENT_NAME = "recent.ansi";

/** Enough segments that dropping one loses little, and small enough that reading one is quick. */
const SEGMENTS_IN_CAP = 8;
const LARGEST_SEGMENT_BYTES = 2 * 1024 * 1024;

interface SegmentFile {
  readonly number: number;
  /** Undefined for a file that is damaged or from a newer version. */
  readonly firstLine: number | undefined;
  bytes: number;
}

export class HistoryFiles {
  maxBytes: number;
  private readonly folder: string;
  private segments: SegmentFile[];

  constructor(folder: string, maxBytes: number) {
    this.folder = folder;
    this.maxBytes = maxBytes;
    this.segments = this.findSegments();
  }

  /** `bytes` continue the line numbered `firstLine`, and end with a whole row. */
  append(bytes: Uint8Array, firstLine: number): void {
    if (this.maxBytes === 0) {
      this.clear();
      return;
    }

    const segmentBytes = Math.min(this.maxBytes / SEGMENTS_IN_CAP, LARGEST_SEGMENT_BYTES);
    let segment = this.segments.at(-1);
    if (segment?.firstLine === undefined || segment.bytes + bytes.length > segmentBytes) {
      segment = { number: (segment?.number ?? 0) + 1, firstLine, bytes: historyHeader(firstLine).length };
      this.startFile(this.segmentPath(segment), firstLine);
      this.segments.push(segment);
    }

    appendFileSync(this.segmentPath(segment), bytes, { mode: 0o600 });
    segment.bytes += bytes.length;
    this.dropOldest();
  }

  saveRecent(bytes: Uint8Array, firstLine: number): void {
    const path = join(this.folder, RECENT_NAME);
    if (this.maxBytes === 0) {
      rmSync(path, { force: true });
      return;
    }

    const draft = `${path}.new`;
    this.startFile(draft, firstLine);
    appendFileSync(draft, bytes);
    renameSync(draft, path);
  }

  readRecent(): StoredText | undefined {
    return readStored(join(this.folder, RECENT_NAME));
  }

  get oldestLine(): number | undefined {
    return this.segments.find((segment) => segment.firstLine !== undefined)?.firstLine;
  }

  list(): Segment[] {
    return this.segments.flatMap(({ number, firstLine, bytes }) =>
      firstLine === undefined ? [] : [{ path: this.segmentPath({ number }), firstLine, bytes }],
    );
  }

  *newestFirst(): Generator<StoredText> {
    for (const segment of this.segments.toReversed()) {
      const stored = readStored(this.segmentPath(segment));
      if (stored === undefined) {
        return;
      }
      yield stored;
    }
  }

  clear(): void {
    for (const segment of this.segments.splice(0)) {
      rmSync(this.segmentPath(segment), { force: true });
    }
  }

  private startFile(path: string, firstLine: number): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    appendFileSync(path, historyHeader(firstLine), { mode: 0o600, flag: "w" });
  }

  private dropOldest(): void {
    let total = this.segments.reduce((sum, segment) => sum + segment.bytes, 0);
    while (total > this.maxBytes) {
      const oldest = this.segments.shift() as SegmentFile;
      total -= oldest.bytes;
      rmSync(this.segmentPath(oldest), { force: true });
    }
  }

  private segmentPath(segment: { readonly number: number }): string {
    return join(this.folder, `${String(segment.number).padStart(8, "0")}.ansi`);
  }

  private findSegments(): SegmentFile[] {
    if (statSync(this.folder, { throwIfNoEntry: false }) === undefined) {
      return [];
    }
    return readdirSync(this.folder)
      .filter((name) => SEGMENT_NAME.test(name))
      .map((name) => ({
        number: Number.parseInt(name, 10),
        firstLine: parseStored(readHeader(join(this.folder, name)))?.firstLine,
        bytes: statSync(join(this.folder, name)).size,
      }))
      .sort((left, right) => left.number - right.number);
  }
}

/** Undefined for a file that is missing, damaged or from a newer version. */
function readStored(path: string): StoredText | undefined {
  try {
    return parseStored(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

/** Such a folder is left as it is, and its pane keeps no history on disk. */
export function holdsNewerHistory(folder: string): boolean {
  try {
    return readdirSync(folder).some((name) => isFromNewerVersion(readHeader(join(folder, name))));
  } catch {
    return false;
  }
}

function readHeader(path: string): string {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    const header = Buffer.alloc(HEADER_BYTES);
    return header.toString("utf8", 0, readSync(file, header));
  } catch {
    return "";
  } finally {
    if (file !== undefined) {
      closeSync(file);
    }
  }
}
