import { chmodSync, lstatSync, watch } from "node:fs";
import type { Server } from "node:net";
import { basename, dirname } from "node:path";
import * as Effect from "effect/Effect";
import * as FiberHandle from "effect/FiberHandle";
import { listen } from "./listen.ts";

/** Lets a removal of the whole folder finish, which a new file in it would spoil. */
const SETTLE = "500 millis";

/** Inode numbers are soon used again, so the time of birth is part of it. */
function identityOf(path: string): string | undefined {
  try {
    const { ino, birthtimeMs } = lstatSync(path);
    return `${ino} ${birthtimeMs}`;
  } catch {
    return undefined;
  }
}

/**
 * Listens on a socket file, and makes it again if it is deleted. Without it no command could reach
 * or stop this host, and the next one would start a second host over the same sessions.
 */
export const listenOnFile = Effect.fnUntraced(function* (server: Server, path: string) {
  const folder = identityOf(dirname(path));
  let own: string | undefined;

  const bind = Effect.gen(function* () {
    yield* listen(server, { path });
    yield* Effect.try({ try: () => chmodSync(path, 0o600), catch: (error) => error as Error });
    own = identityOf(path);
  });

  const mend = Effect.suspend(() => {
    if (identityOf(path) !== undefined || identityOf(dirname(path)) !== folder) {
      return Effect.void;
    }
    server.close();
    return Effect.catch(bind, ({ message }) => Effect.logWarning(`Cannot make the socket again: ${message}`));
  });

  yield* bind;
  yield* Effect.addFinalizer(() =>
    // Closing deletes whatever is at the path, even another host's socket.
    Effect.sync(() => ([own, undefined].includes(identityOf(path)) ? server.close() : server.unref())),
  );

  const run = yield* FiberHandle.makeRuntime<never, never, void>();
  const startWatching = () =>
    watch(dirname(path), (_event, name) => {
      if (name === basename(path)) {
        run(Effect.delay(mend, SETTLE));
      }
    }).on("error", () => {});
  // The system may have no watch to spare, and the host works without one.
  yield* Effect.ignore(
    Effect.acquireRelease(Effect.try(startWatching), (watcher) => Effect.sync(() => watcher.close())),
  );
});
