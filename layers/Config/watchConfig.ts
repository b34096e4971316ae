import { type FSWatcher, unwatchFile, watch, watchFile } from "node:fs";
import { basename, dirname } from "node:path";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import type * as Scope from "effect/Scope";
import { followLinks } from "./configFile.ts";

/** Catches what sends no event: a network drive, or a folder that was swapped. */
const POLL_MILLISECONDS = 2000;
/** One save is a burst of events. */
const QUIET_MILLISECONDS = 25;

/**
 * Runs `onChange` after the file may have changed. It watches folders, since an editor that saves by
 * rename replaces the file: the file's own folder, and its target's if it is a symlink.
 */
export const watchConfig = Effect.fnUntraced(function* (
  file: string,
  onChange: Effect.Effect<unknown>,
): Effect.fn.Return<void, never, Scope.Scope> {
  // One waiting notice stands for any number, so a full queue drops the rest.
  const notices = yield* Queue.dropping<void>(1);
  let timer: NodeJS.Timeout | undefined;
  let watchers: FSWatcher[] = [];

  const notice = () => {
    clearTimeout(timer);
    timer = setTimeout(() => Queue.offerUnsafe(notices, undefined), QUIET_MILLISECONDS);
  };
  const replaceWatchers = (paths: ReadonlyArray<string>) => {
    const previous = watchers;
    watchers = paths.flatMap((path) => watchName(path, notice));
    for (const watcher of previous) {
      watcher.close();
    }
  };
  const aim = Effect.map(
    Effect.promise(() => followLinks(file)),
    (target) => replaceWatchers([...new Set([file, target])]),
  );

  yield* Effect.acquireRelease(
    Effect.sync(() => watchFile(file, { interval: POLL_MILLISECONDS, persistent: false }, notice)),
    () =>
      Effect.sync(() => {
        unwatchFile(file, notice);
        replaceWatchers([]);
        clearTimeout(timer);
      }),
  );
  yield* aim;
  yield* Queue.take(notices).pipe(
    Effect.andThen(aim),
    Effect.andThen(onChange),
    Effect.forever,
    Effect.forkScoped,
  );
});

function watchName(path: string, notice: () => void): FSWatcher[] {
  try {
    const watcher = watch(dirname(path), { persistent: false }, (_event, name) => {
      if (name === null || name === basename(path)) {
        notice();
      }
    });
    return [watcher.on("error", notice)];
  } catch {
    // The folder is gone, or the system has no watches left. The poll still sees a change.
    return [];
  }
}
