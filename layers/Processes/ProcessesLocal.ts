/** `Processes` in the CLI's own process, which may be killed with no chance to end its children. */
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Home } from "../../services/Home.ts";
import { Processes } from "../../services/Processes.ts";
import { ProcessesLive } from "./ProcessesLive.ts";

/** Its input ends only when this process does. Before that, it is ended along with the child. */
const WATCHDOG = 'read -r _; kill -s TERM -- "-$1" && sleep 2 && kill -s KILL -- "-$1"';

const make = Effect.gen(function* () {
  const live = yield* Processes;
  const home = yield* Home;

  /** A child has a session of its own, and would work on unwatched. On Windows it dies with its parent. */
  function watch(pid: number) {
    const args = ["-c", WATCHDOG, "ember-watchdog", String(pid)];
    const environment = { PATH: "/usr/bin:/bin:/run/current-system/sw/bin" };
    return process.platform === "win32"
      ? Effect.void
      : Effect.ignore(live.converse({ file: "/bin/sh", args, cwd: "/", environment }));
  }

  return Processes.of({
    ...live,
    // This process has the user's environment already, so no login shell is asked.
    environment: (callers) => live.environment(callers ?? home.environment),
    spawn: (launch, stdin) => Effect.tap(live.spawn(launch, stdin), ({ pid }) => watch(pid)),
  });
});

export const ProcessesLocal = Layer.effect(Processes, make).pipe(Layer.provide(ProcessesLive));
