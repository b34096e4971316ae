/** Ends a child when this process is killed with no chance to do so. */
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { spawnPeer } from "./children.ts";

/** Its input ends only when this process does. Before that, it is ended along with the child. */
const WATCHDOG = 'read -r _; kill -s TERM -- "-$1" && sleep 2 && kill -s KILL -- "-$1"';

/** A child has a session of its own, and would work on unwatched. On Windows it dies with its parent. */
export function watchOver({ pid }: { readonly pid: number }): Effect.Effect<void, never, Scope.Scope> {
  const args = ["-c", WATCHDOG, "ember-watchdog", String(pid)];
  const environment = { PATH: "/usr/bin:/bin:/run/current-system/sw/bin" };
  return process.platform === "win32"
    ? Effect.void
    : Effect.ignore(spawnPeer({ file: "/bin/sh", args, cwd: "/", environment }));
}
