/** `Processes` in the CLI's own process, which may be killed with no chance to end its children. */
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Home } from "../../services/Home.ts";
import { Processes } from "../../services/Processes.ts";
import { runHere } from "./deputy.ts";
import { makeProcesses } from "./ProcessesLive.ts";
import { watchOver } from "./watchdog.ts";

const make = Effect.gen(function* () {
  const live = yield* makeProcesses(runHere);
  const home = yield* Home;

  return Processes.of({
    ...live,
    // This process has the user's environment already, so no login shell is asked.
    environment: (callers) => live.environment(callers ?? home.environment),
    spawn: (launch, stdin) => Effect.tap(live.spawn(launch, stdin), watchOver),
  });
});

export const ProcessesLocal = Layer.effect(Processes, make);
