import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { FileSearch } from "../src/domain/attach/attach.ts";

export interface Tail {
  /** Hands over whatever has been written so far, without waiting to be told of it. */
  readonly catchUp: Effect.Effect<void>;
}

/** Reads the files, one JSON record a line, in which agents keep their conversations. */
export class Transcripts extends Context.Service<
  Transcripts,
  {
    /** The match that was written to last. */
    find(search: FileSearch): Effect.Effect<string | null>;
    /** The first record and the latest ones of each match that has been written to since `time`. */
    changedSince(
      search: FileSearch,
      time: number,
    ): Effect.Effect<ReadonlyArray<{ file: string; first: unknown; latest: ReadonlyArray<unknown> }>>;
    /**
     * Follows a file, which need not exist yet, until the scope closes. It starts with the latest
     * records that are already there. Records that were written together arrive together.
     */
    follow(
      where: string | FileSearch,
      onRecords: (records: ReadonlyArray<unknown>) => void,
    ): Effect.Effect<Tail, never, Scope.Scope>;
  }
>()("ember/Transcripts") {}
