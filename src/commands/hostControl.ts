import * as Effect from "effect/Effect";
import * as Path from "effect/Path";
import { Bridge } from "../../services/Bridge.ts";
import { Home } from "../../services/Home.ts";
import { Processes } from "../../services/Processes.ts";
import { completionScripts } from "../domain/palette/completionScripts.ts";
import type { Handlers } from "./handlers.ts";

const status = Effect.map(Bridge, ({ url }) => ({ running: true, pid: process.pid, url }));

/** The host cannot stop and start itself, so it leaves that to a CLI that outlives it. */
const runCli = Effect.fnUntraced(function* (...words: ReadonlyArray<string>) {
  const { distribution, environment, paths } = yield* Home;
  const cli = (yield* Path.Path).join(distribution, "cli.js");
  yield* (yield* Processes).detach({
    file: process.execPath,
    args: [cli, ...words],
    cwd: paths.root,
    environment: { ...environment, EMBER_HOME: paths.root },
  });
});

/** The `cli` rows, for a window. The CLI itself never sends them here. */
export const hostControlHandlers: Handlers<Bridge | Home | Path.Path | Processes> = {
  "host status": () => status,
  "host start": () => status,
  "host restart": () => Effect.andThen(runCli("host", "restart"), status),
  "host stop": () => Effect.as(runCli("host", "stop"), { running: false, pid: null, url: null }),
  open: () => Effect.as(runCli("open"), {}),
  version: () => Effect.map(Home, ({ build }) => ({ version: build.version })),
  completions: ({ shell }) => Effect.succeed({ script: completionScripts[shell] }),
};
