import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";

export class DropRefused extends Data.TaggedError("DropRefused")<{ readonly message: string }> {}

export interface DropPiece {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** The drop that this continues. Without it, a new one begins. */
  readonly drop?: string | undefined;
}

/** Copies of pasted images, and of files dropped on a browser. They are owner-only, and do not last. */
export class Drops extends Context.Service<
  Drops,
  {
    store(piece: DropPiece): Effect.Effect<{ readonly drop: string; readonly path: string }, DropRefused>;
  }
>()("ember/Drops") {}
