/** A diff as one flat list, of which the page draws only what is in view. */
import type { ChangedFile, Side } from "../diff.ts";
import type { Thread } from "../thread.ts";
import type { Landmark } from "./findAgain.ts";
import type { LineDraft } from "./lineDraft.ts";
import type { Code } from "./passages.ts";

export interface Line {
  readonly kind: "unchanged" | "added" | "removed";
  readonly number: number;
  readonly code: Code;
  /** The text of the line that it replaces, or that replaces it. */
  readonly partner?: string;
  /** Set where the way that it ends is part of the change. */
  readonly ending?: "none" | "CRLF" | "LF";
}

export interface LineRow extends Landmark {
  readonly kind: "line";
  readonly file: ChangedFile;
  readonly old: Line | null;
  readonly new: Line | null;
}

/** Unchanged lines that are not shown. They count in the old version, which edits do not move. */
export interface GapRow extends Landmark {
  readonly kind: "gap";
  readonly file: ChangedFile;
  readonly from: number;
  /** Null for the rest of a file that has not been read. */
  readonly to: number | null;
  /** Added to an old line's number, it gives the new one. */
  readonly shift: number;
  readonly heading: string;
}

export interface FileRow extends Landmark {
  readonly kind: "file";
  readonly file: ChangedFile;
  readonly isFolded: boolean;
}

/** Stands for a file's lines while they load, or where it has none to show. */
export interface StandInRow extends Landmark {
  readonly kind: "pending" | "binary" | "no-lines";
  readonly file: ChangedFile;
}

interface NoticeRow extends Landmark {
  readonly kind: "left-out" | "failed";
  readonly file: ChangedFile;
  readonly message: string;
}

export interface ThreadRow extends Landmark {
  readonly kind: "thread";
  readonly thread: Thread;
  readonly place: Place;
  /** Its lines are not those above it, so it quotes them. */
  readonly isAdrift: boolean;
}

export interface DraftRow extends Landmark {
  readonly kind: "draft";
  readonly draft: LineDraft;
  readonly place: Place;
  readonly isAdrift: boolean;
}

/** Heads the comments on files that this diff does not have. */
interface ElsewhereRow extends Landmark {
  readonly kind: "elsewhere";
}

export interface Place {
  readonly side: Side;
  readonly line: number;
  readonly endLine: number;
}

export type DiffRow =
  LineRow | GapRow | FileRow | StandInRow | NoticeRow | ThreadRow | DraftRow | ElsewhereRow;

/** No path has a NUL in it. */
export function rowKey(path: string, name: string): string {
  return `${path}\0${name}`;
}
