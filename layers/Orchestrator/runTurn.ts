import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Stream from "effect/Stream";
import { AgentCatalog } from "../../services/AgentCatalog.ts";
import { AgentRunner } from "../../services/AgentRunner.ts";
import { Bridge } from "../../services/Bridge.ts";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import type { TurnOptions } from "../../services/Orchestrator.ts";
import { Remotes } from "../../services/Remotes.ts";
import { limits } from "../../src/domain/limits.ts";
import { SERVER_NAME } from "../../src/domain/mcp/tool.ts";
import {
  FOR_ORCHESTRATOR,
  ORCHESTRATOR_TOOLS,
  TOOL_TIMEOUT_SECONDS,
} from "../../src/domain/mcp/toolNames.ts";
import { withEvent } from "../../src/domain/orchestrator/progress.ts";
import { type Briefing, promptFor } from "../../src/domain/orchestrator/prompt.ts";
import { RunRefused } from "../../src/domain/run/errors.ts";
import type { McpServer } from "../../src/domain/run/request.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import type { Transcript } from "./Transcript.ts";

type Told = Omit<Briefing, "instructions" | "folder" | "isAwaited">;

/** Gives the function that makes one headless run of a turn, and writes it into the transcript as it goes. */
export const makeRunTurn = Effect.fnUntraced(function* (transcript: Transcript) {
  const catalog = yield* AgentCatalog;
  const runner = yield* AgentRunner;
  const bridge = yield* Bridge;
  const config = yield* Config;
  const home = yield* Home;
  const remotes = yield* Remotes;
  const files = yield* FileSystem.FileSystem;

  const instructionsFile = join(home.distribution, "resources", "prompts", "orchestrator.md");
  const readInstructions = Effect.mapError(
    files.readFileString(instructionsFile),
    () => new RunRefused({ message: `Cannot read ${instructionsFile}. Run \`ember host restart\`.` }),
  );

  /** Its token ends with the turn, so nothing that a CLI leaves running keeps the orchestrator's rights. */
  const serverFor = Effect.fnUntraced(function* ({ folder, environment }: TurnOptions) {
    const orchestrator = { cwd: folder, environment };
    const token = yield* bridge.grant({ session: null, isAgent: Effect.succeed(true), orchestrator });
    return {
      name: SERVER_NAME,
      command: process.execPath,
      args: [join(home.distribution, "cli.js"), "mcp", FOR_ORCHESTRATOR],
      environment: { ...token, EMBER_HOME: home.paths.root },
      tools: ORCHESTRATOR_TOOLS,
      callSeconds: TOOL_TIMEOUT_SECONDS,
    } satisfies McpServer;
  });

  return Effect.fnUntraced(function* (id: number, told: Told, options: TurnOptions) {
    const { environment, folder, isAwaited } = options;
    const setting = (yield* config.settings).orchestrator.agent.trim();
    const agent = yield* catalog.choose(options.agent ?? (setting || undefined), environment);
    transcript.change(id, (turn) => ({ ...turn, agent: { id: agent.id, name: agent.name } }));

    const machines = (yield* remotes.list).flatMap(({ name, state }) =>
      state === "connected" ? [name] : [],
    );
    const events = runner.stream({
      agent: agent.id,
      prompt: promptFor({ ...told, instructions: yield* readInstructions, folder, machines, isAwaited }),
      // In a project, a CLI would take that project's instructions, and this run acts unasked.
      cwd: home.userHome,
      access: { mode: "namedTools", servers: [yield* serverFor(options)] },
      environment,
      timeoutMilliseconds: limits.orchestratorTurnMinutes * MINUTE_MILLISECONDS,
    });
    yield* Stream.runForEach(events, (event) => {
      transcript.change(id, (turn) => withEvent(turn, event));
      return event.kind === "toolCall" || event.kind === "toolResult" ? transcript.save(id) : Effect.void;
    });
  }, Effect.scoped);
});
