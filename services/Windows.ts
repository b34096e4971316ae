import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Stream from "effect/Stream";
import type { SessionId } from "../src/domain/session/session.ts";
import type { Presence, WindowEvent } from "../src/domain/window/window.ts";

export class NoWindow extends Data.TaggedError("NoWindow")<{ readonly message: string }> {}

/** The open windows, and what each shows. */
export class Windows extends Context.Service<
  Windows,
  {
    /** A window is open for as long as this stream runs. */
    open(window: string): Stream.Stream<WindowEvent>;
    report(presence: Presence): Effect.Effect<void>;
    /** Every open window, the one that last had focus first. */
    readonly presences: Effect.Effect<ReadonlyArray<Presence>>;
    /** `presences` at once, then at each change. A slow reader gets only the latest. */
    readonly changes: Stream.Stream<ReadonlyArray<Presence>>;
    /** To the window that last had focus. */
    tell(event: WindowEvent): Effect.Effect<void, NoWindow>;
    /** With no window open, the next one starts on this session. */
    show(session: SessionId): Effect.Effect<void>;
    /** Windows that open from now on do not show the walk-through. */
    readonly finishWelcome: Effect.Effect<void>;
    offerUpdate(version: string): Effect.Effect<void>;
  }
>()("ember/Windows") {}
