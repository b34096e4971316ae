/** Says when a watched review is worth another look. */
import { resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";
import { Sessions } from "../../services/Sessions.ts";
import { Workspaces } from "../../services/Workspaces.ts";
import type { Checkout } from "./Checkout.ts";
import type { Memories } from "./Memory.ts";
import { TreeWatcher } from "./TreeWatcher.ts";

/** One save is a burst of events. */
const BURST_MILLISECONDS = 25;

/** Between looks at a tree that cannot be watched whole, at least. */
const POLL_MILLISECONDS = 2000;

const IGNORED = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];

const readLayout = Effect.fnUntraced(function* (checkout: Checkout) {
  const { root } = checkout.repository;
  const ignored = (yield* checkout.text(IGNORED)).split("\0").map((path) => path.replace(/\/$/, ""));
  const folders = yield* checkout.text(["rev-parse", "--git-dir", "--git-common-dir"]);
  return {
    root,
    ignored: new Set(ignored),
    gitFolders: folders.split("\n").map((folder) => resolve(root, folder)),
  };
});

export const listenForWakes = Effect.fnUntraced(function* (memories: Memories) {
  const wakes = yield* Queue.sliding<void>(1);
  const wake = () => void Queue.offerUnsafe(wakes, undefined);
  const tree = yield* Effect.acquireRelease(
    Effect.sync(() => new TreeWatcher(wake)),
    (watcher) => Effect.sync(() => watcher.close()),
  );
  yield* Effect.acquireRelease(
    Effect.sync(() => memories.changed.listen(wake)),
    (stop) => Effect.sync(stop),
  );

  const wakeAtChange = <Value>(stream: Stream.Stream<Value>, whatMatters: (value: Value) => unknown) =>
    stream.pipe(
      Stream.map((value) => JSON.stringify(whatMatters(value))),
      Stream.changes,
      Stream.runForEach(() => Effect.sync(wake)),
      Effect.forkScoped,
    );
  yield* wakeAtChange((yield* Sessions).changes, (cards) => cards.map(({ id, cwd }) => [id, cwd]));
  yield* wakeAtChange((yield* Workspaces).changes, (all) =>
    all.map(({ id, name, base, archivedAt, isMissing }) => [id, name, base, archivedAt, isMissing]),
  );

  const aimAt = Effect.fnUntraced(
    function* (checkout: Checkout | undefined) {
      if (checkout !== undefined && tree.needsAim(checkout.repository.root)) {
        const layout = yield* readLayout(checkout);
        yield* Effect.promise(() => tree.aim(layout));
      }
      return checkout !== undefined && tree.isComplete;
    },
    Effect.orElseSucceed(() => false),
  );

  /**
   * Waits for a change, or `longest` at most. It first rests for as long as the last look took, so an agent
   * that never stops writing cannot keep git running. Those pauses are about the disk, and use real time.
   */
  return Effect.fnUntraced(function* (checkout: Checkout | undefined, spent: number, longest: number) {
    const [isWatched] = yield* Effect.all([aimAt(checkout), Effect.promise(() => delay(spent))], {
      concurrency: 2,
    });
    const poll = Math.max(POLL_MILLISECONDS, spent * 10);
    yield* Effect.timeoutOption(Queue.take(wakes), isWatched ? longest : Math.min(poll, longest));
    yield* Effect.promise(() => delay(BURST_MILLISECONDS));
    yield* Queue.clear(wakes);
  });
});
