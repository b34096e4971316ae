/**
 * A pane's older output on disk. Numbered segments hold the lines that have left the mirror, and the
 * oldest is deleted to keep under the cap. `recent.ansi` is a copy of the lines still in it. Each file
 * is a header, `ember-history <version> <number of its first line>`, then text with colours and links.
 */
import { appendFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

const FORMAT_VERSION = 1;
const HEADER = /^ember-history (\d+) (\d+)\n/;
const SEGMENT_NAME = /^(\d+)\.ansi$/;
const RECENT_NAME = "recent.ansi";

/** Enough segments that dropping one loses little, and small enough that reading one is quick. */
const SEGMENTS_IN_CAP = 8;
const LARGEST_SEGMENT_BYTES = 2 * 1024 * 1024;

interface Segment {
  readonly number: number;
  bytes: number;
}

export interface StoredText {
  readonly firstLine: number;
  readonly text: string;
}

export class HistoryFiles {
  maxBytes: number;
  private readonly folder: string;
  private segments: Segment[];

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
    if (segment === undefined || segment.bytes + bytes.length > segmentBytes) {
      segment = { number: (segment?.number ?? 0) + 1, bytes: 0 };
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
    appendFileSync(path, `ember-history ${FORMAT_VERSION} ${firstLine}\n`, { mode: 0o600, flag: "w" });
  }

  private dropOldest(): void {
    let total = this.segments.reduce((sum, segment) => sum + segment.bytes, 0);
    while (total > this.maxBytes) {
      const oldest = this.segments.shift() as Segment;
      total -= oldest.bytes;
      rmSync(this.segmentPath(oldest), { force: true });
    }
  }

  private segmentPath(segment: { readonly number: number }): string {
    return join(this.folder, `${String(segment.number).padStart(8, "0")}.ansi`);
  }

  private findSegments(): Segment[] {
    if (statSync(this.folder, { throwIfNoEntry: false }) === undefined) {
      return [];
    }
    return readdirSync(this.folder)
      .filter((name) => SEGMENT_NAME.test(name))
      .map((name) => ({ number: Number.parseInt(name, 10), bytes: statSync(join(this.folder, name)).size }))
      .sort((left, right) => left.number - right.number);
  }
}

/** Undefined for a file that is missing, damaged or from a newer version. */
function readStored(path: string): StoredText | undefined {
  let content: string;
  try {
    content = readFileSync(path, "utf8");
  } catch {
    return undefined;
  }

  const [header, version, firstLine] = HEADER.exec(content) ?? [];
  if (header === undefined || Number(version) > FORMAT_VERSION) {
    return undefined;
  }
  return { firstLine: Number(firstLine), text: content.slice(header.length) };
}
