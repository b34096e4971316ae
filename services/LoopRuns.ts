import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Control, LoopActivity } from "../src/domain/loop/run/activity.ts";

export class LoopRunsError extends Data.TaggedError("LoopRunsError")<{ readonly message: string }> {}

/** What only the holder of a checkout's lock may do. */
export interface HeldCheckout {
  /** The checkout's own folder in git. */
  readonly gitFolder: string;
  /** Where the journals of unfinished slices are kept. It need not exist. */
  readonly journals: string;
  publish(activity: LoopActivity): Effect.Effect<void>;
  /** The last thing that was asked of this holder. */
  readonly control: Effect.Effect<Control>;
  /** Deletes the journals, so that `resume` has nothing to finish. No commit, ref or file of the tree changes. */
  readonly forget: Effect.Effect<void, LoopRunsError>;
}

/**
 * How a loop, which is a process of its own, is found, watched and steered by any other. It is all small
 * files in `ember-loop/` in the checkout's git folder, where no agent's edit or `git clean` reaches. `root`
 * is the top of the checkout. Reads start no process, and are cheap enough to poll.
 */
export class LoopRuns extends Context.Service<
  LoopRuns,
  {
    /** One holder for each checkout, among all processes. A dead one's lock is free at once. */
    hold(root: string): Effect.Effect<HeldCheckout, LoopRunsError, Scope.Scope>;
    isRunning(root: string): Effect.Effect<boolean>;
    /** Of the running loop, or else of the last one. Null if none has run here. */
    activity(root: string): Effect.Effect<LoopActivity | null>;
    /** The loops that run now under this Ember home, in any checkout, whoever started them. */
    readonly running: Effect.Effect<ReadonlyArray<LoopActivity>>;
    /** The loop hears within a second. It fails if none is running. */
    ask(root: string, control: Control): Effect.Effect<void, LoopRunsError>;
  }
>()("ember/LoopRuns") {}
