import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type * as Stream from "effect/Stream";
import type { Display } from "../src/domain/loop/dash/paint.ts";

export type ScreenEvent =
  /** A character, or a name such as `down`, `shift+tab` or `ctrl+c`. */
  | { readonly kind: "key"; readonly key: string }
  /** Its size has changed, or its colours have become known. */
  | { readonly kind: "display" };

export interface OpenScreen {
  /** It ends if the terminal goes away. */
  readonly events: Stream.Stream<ScreenEvent>;
  readonly display: Effect.Effect<Display>;
  /** Writes only the rows that differ from those on the screen. */
  draw(rows: ReadonlyArray<string>): Effect.Effect<void>;
}

/** The whole of the terminal that the CLI runs in. */
export class FullScreen extends Context.Service<
  FullScreen,
  {
    /** False in a pipe, in a dumb terminal and under `--json`. */
    readonly isAvailable: boolean;
    /** The terminal is as it was when the scope closes, or the process exits. */
    readonly open: Effect.Effect<OpenScreen, never, Scope.Scope>;
  }
>()("ember/FullScreen") {}
