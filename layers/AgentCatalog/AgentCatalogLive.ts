import { stripVTControlCharacters } from "node:util";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { AgentCatalog, NoSuchAgent } from "../../services/AgentCatalog.ts";
import { Config } from "../../services/Config.ts";
import { type Launch, Processes } from "../../services/Processes.ts";
import { agents, findAgent } from "../../src/agents/list.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import { underSettings } from "../../src/domain/agent/capabilities.ts";
import { listingOf } from "../../src/domain/agent/listing.ts";
import { versionIn } from "../../src/domain/agent/setup.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { packageVersion, programFinder, programPath } from "./findProgram.ts";

/** A CLI may unpack itself at its first start, which takes many seconds on a busy machine. */
const QUESTION_MILLISECONDS = 30_000;

const make = Effect.gen(function* () {
  const processes = yield* Processes;
  const config = yield* Config;
  const find = yield* programFinder;

  /** Undefined if the CLI cannot be started, or hangs. */
  function ask(launch: Launch, args: ReadonlyArray<string>) {
    return processes.run({ ...launch, args: [...launch.args, ...args] }, QUESTION_MILLISECONDS).pipe(
      Effect.map(({ exit, stdout, stderr }) => ({
        code: exit.signal === null ? exit.code : -1,
        output: stripVTControlCharacters(`${stdout}\n${stderr}`),
      })),
      Effect.orElseSucceed(() => undefined),
    );
  }

  const versionOf = Effect.fnUntraced(function* ({ setup: { versionPackage } }: Agent, launch: Launch) {
    if (versionPackage !== undefined) {
      const listed = yield* Effect.promise(() => packageVersion(programPath(launch), versionPackage));
      if (listed !== null) {
        return listed;
      }
    }
    const answer = yield* ask(launch, ["--version"]);
    return answer?.code === 0 ? versionIn(answer.output) : null;
  });

  const defaultAgent = Effect.fnUntraced(function* (environment: Environment) {
    const chosen = (yield* config.settings).agent.default;
    if (chosen.trim() !== "") {
      return yield* agentNamed(chosen, true);
    }

    for (const agent of agents) {
      if ((yield* find(agent, environment)) !== undefined) {
        return agent;
      }
    }
    const message = "No agent CLI is installed. `ember agents` gives the install command of each.";
    return yield* new NoSuchAgent({ message });
  });

  const list = Effect.fnUntraced(function* (callers?: Environment) {
    const environment = yield* processes.environment(callers);
    const chosen = yield* Effect.orElseSucceed(defaultAgent(environment), () => undefined);

    const describe = Effect.fnUntraced(function* (agent: Agent) {
      const launch = yield* find(agent, environment);
      const path = launch ? programPath(launch) : null;
      const version = launch ? yield* versionOf(agent, launch) : null;
      const listing = listingOf(agent, { path, version, default: agent === chosen }, process.platform);
      return { ...listing, capabilities: underSettings(agent.capabilities, (yield* config.settings).agent) };
    });
    return yield* Effect.forEach(agents, describe, { concurrency: "unbounded" });
  });

  function locate(agent: Agent, callers?: Environment): Effect.Effect<Launch | undefined> {
    return Effect.flatMap(processes.environment(callers), (environment) => find(agent, environment));
  }

  return AgentCatalog.of({
    locate,
    list,

    choose: (id, callers) =>
      id === undefined ? Effect.flatMap(processes.environment(callers), defaultAgent) : agentNamed(id, false),

    signIn: Effect.fnUntraced(function* (agent, callers) {
      const status = agent.setup.signInStatus;
      const launch = yield* locate(agent, callers);
      if (status === undefined || launch === undefined) {
        return "unknown";
      }
      const answer = yield* ask(launch, status.args);
      return answer ? status.read(answer.code, answer.output) : "unknown";
    }),
  });
});

function agentNamed(id: string, isDefault: boolean): Effect.Effect<Agent, NoSuchAgent> {
  const agent = findAgent(id.trim().toLowerCase());
  const known = agents.map((each) => each.id).join(", ");
  const opening = isDefault ? "The setting agent.default is wrong: there" : "There";
  const message = `${opening} is no agent "${oneLine(id, 40)}". Use one of: ${known}.`;
  return agent ? Effect.succeed(agent) : Effect.fail(new NoSuchAgent({ message }));
}

export const AgentCatalogLive = Layer.effect(AgentCatalog, make);
