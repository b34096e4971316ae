import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as NodeRuntime from "@effect/platform-node/NodeRuntime";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { hostLayer } from "../../layers/Live.ts";
import { Home } from "../../services/Home.ts";
import { homePaths } from "../domain/host/homePaths.ts";
import { type Build, type Environment, START_FAILURE_PREFIX } from "../domain/host/localProtocol.ts";
import { startHost } from "./runHost.ts";

const distribution = import.meta.dirname;
const home = Home.of({
  paths: homePaths(process.env.EMBER_HOME, homedir()),
  userHome: homedir(),
  environment: { ...process.env } as Environment,
  build: JSON.parse(readFileSync(join(distribution, "build.json"), "utf8")) as Build,
  distribution,
});

// A bug in one callback must not take every session down with it.
process.on("uncaughtException", (error) => console.error(new Date().toISOString(), error));
// On a full disk the log fails too, and logging that failure would never end.
process.stdout.on("error", () => undefined);
process.stderr.on("error", () => undefined);
process.on("SIGHUP", () => process.kill(process.pid, "SIGTERM"));

Effect.flatMap(startHost, ({ stopped }) => stopped).pipe(
  Effect.scoped,
  Effect.provide(Layer.provideMerge(hostLayer(), Layer.succeed(Home, home))),
  Effect.match({
    onSuccess: () => process.exit(0),
    onFailure: ({ message }) => {
      console.error(`${START_FAILURE_PREFIX}${message}`);
      process.exit(1);
    },
  }),
  NodeRuntime.runMain,
);
