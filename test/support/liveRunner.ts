import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { AgentCatalogLive } from "../../layers/AgentCatalog/AgentCatalogLive.ts";
import { AgentRunnerLive } from "../../layers/AgentRunner/AgentRunnerLive.ts";
import { ConfigLocal } from "../../layers/Config/ConfigLive.ts";
import { ProcessesLive } from "../../layers/Processes/ProcessesLive.ts";
import { Bridge } from "../../services/Bridge.ts";
import { Home } from "../../services/Home.ts";
import { homePaths } from "../../src/domain/host/homePaths.ts";

/** The live runner and catalog without a host, for a user who has this environment. */
export function liveRunner(environment: Record<string, string>, processes = ProcessesLive) {
  const home = Layer.succeed(Home, {
    paths: homePaths(environment.EMBER_HOME, environment.HOME),
    userHome: environment.HOME,
    environment,
    build: { id: "test", version: "0.0.0", builtAt: 0 },
    distribution: join(environment.HOME, "no-distribution"),
  });
  const bridge = Layer.mock(Bridge, { url: "", grant: () => Effect.succeed({}) });

  return AgentRunnerLive.pipe(
    Layer.provideMerge(AgentCatalogLive),
    Layer.provide([processes, ConfigLocal, bridge]),
    Layer.provide(home),
  );
}
