/** A file of history is a header, `ember-history <version> <number of its first line>`, then its text. */
const FORMAT_VERSION = 1;
const HEADER = /^ember-history \d+ (\d+)\n/;

/** No header is longer. */
export const HEADER_BYTES = 64;

/** The text holds no sequences but these: colours, protection, a background to the edge, and links. */
const SEQUENCES = /\x1b\[[\d;:"]*[mqK]|\x1b\]8;[^\x1b]*\x1b\\/g;

/** Text that starts in the line `firstLine`, perhaps not at its beginning. */
export interface StoredText {
  readonly firstLine: number;
  readonly text: string;
}

export interface Segment {
  readonly path: string;
  readonly firstLine: number;
  /** The file's size. What is appended later is not part of this. */
  readonly bytes: number;
}

/** Where all that a pane has printed was at one moment. */
export interface HistorySource {
  /** Oldest first. By the time one is read, it may be gone. */
  readonly segments: ReadonlyArray<Segment>;
  /** The mirror's rows, blank ones included, then those of a full-screen program. */
  readonly recent: StoredText;
}

export function historyHeader(firstLine: number): string {
  return `ember-history ${FORMAT_VERSION} ${firstLine}\n`;
}

export function isFromNewerVersion(content: string): boolean {
  return Number(/^ember-history (\d+)/.exec(content)?.[1]) > FORMAT_VERSION;
}

/** Undefined for a file that is damaged or from a newer version. */
export function parseStored(content: string): StoredText | undefined {
  const [header, firstLine] = HEADER.exec(content) ?? [];
  if (header === undefined || isFromNewerVersion(content)) {
    return undefined;
  }
  return { firstLine: Number(firstLine), text: content.slice(header.length) };
}

export function withoutColors(historyText: string): string {
  return historyText.replace(SEQUENCES, "");
}
