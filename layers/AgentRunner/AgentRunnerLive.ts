import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type * as Scope from "effect/Scope";
import { AgentCatalog } from "../../services/AgentCatalog.ts";
import { AgentRunner } from "../../services/AgentRunner.ts";
import { Bridge } from "../../services/Bridge.ts";
import { Home } from "../../services/Home.ts";
import { HostLink } from "../../services/HostLink.ts";
import { type Launch, Processes } from "../../services/Processes.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { limits } from "../../src/domain/limits.ts";
import { homeIn } from "../../src/domain/process/environment.ts";
import { notInstalled, quoted, RunCrashed, RunRefused, tryByHand } from "../../src/domain/run/errors.ts";
import type { RunContext, RunPlan, Survey } from "../../src/domain/run/headless.ts";
import { RunOutput } from "../../src/domain/run/RunOutput.ts";
import { asPlainPrompt, type RunRequest, withProjectNote } from "../../src/domain/run/request.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { holdsAny } from "./projectFiles.ts";
import { readChild } from "./readChild.ts";
import { runnerOver, type TurnListener } from "./runnerOver.ts";
import { layOut, readIfPresent, scratchFolder } from "./scratchFolder.ts";

const SURVEY_MILLISECONDS = 30_000;

/** The variables that give a run an agent's rights, for as long as the scope lasts. */
type Grant = Effect.Effect<Environment, never, Scope.Scope>;

const make = Effect.fnUntraced(function* (grant: Grant, atOnce?: number) {
  const processes = yield* Processes;
  const catalog = yield* AgentCatalog;
  const home = yield* Home;

  /** The CLI, with no arguments yet, and with a token that lasts as long as the scope. */
  const launchFor = Effect.fnUntraced(function* (agent: Agent, { cwd, environment: callers }: RunRequest) {
    const found = yield* catalog.locate(agent, callers);
    if (found === undefined) {
      return yield* notInstalled(agent, process.platform);
    }

    // With no token at all, a call from inside the run would count as the person's.
    const token = yield* grant;
    const environment = { ...found.environment, ...token };
    return yield* processes.prepare({ program: found.file, args: found.args, cwd, environment }).pipe(
      Effect.catchTags({
        ProgramNotFound: () => notInstalled(agent, process.platform),
        FolderNotFound: ({ message }) => new RunRefused({ message }),
      }),
    );
  });

  const take = Effect.fnUntraced(function* (agent: Agent, launch: Launch, survey: Survey) {
    if ("file" in survey) {
      return yield* readIfPresent(survey.file);
    }

    const { exit, stdout, stderr } = yield* processes.run(withArgs(launch, survey.args), SURVEY_MILLISECONDS);
    if (exit.code !== 0) {
      const message = `${agent.name} could not tell its own settings: ${quoted(stderr)}. ${tryByHand(agent)}`;
      return yield* new RunCrashed({ message });
    }
    return stdout;
  });

  const planFor = Effect.fnUntraced(function* (agent: Agent, launch: Launch, context: RunContext) {
    const surveyed: Record<string, string> = {};
    for (const [name, survey] of Object.entries(agent.headless.survey?.(context) ?? {})) {
      surveyed[name] = yield* take(agent, launch, survey);
    }

    return yield* Effect.try({
      try: () => agent.headless.plan(context, surveyed),
      catch: (error) =>
        error instanceof RunRefused
          ? error
          : new RunRefused({
              message: `The settings of ${agent.name} cannot be read: ${quoted(reasonOf(error))}. Correct them first.`,
            }),
    });
  });

  const takeTurn = Effect.fnUntraced(
    function* (agent: Agent, request: RunRequest, { emit, explainTimeoutBy }: TurnListener) {
      const { access, cwd: project } = request;
      const found = yield* launchFor(agent, request);
      const { environment } = found;
      const userHome = homeIn(environment, process.platform) ?? home.userHome;
      const programs = access.mode === "edit" ? [] : (agent.headless.projectPrograms ?? []);
      const startsApart = yield* holdsAny(project, programs, userHome);

      const scratch = yield* scratchFolder;
      const launch = startsApart ? { ...found, cwd: yield* scratchFolder } : found;
      const plan = yield* planFor(agent, launch, {
        access,
        project,
        startsApart,
        environment,
        userHome,
        scratch,
        budgetUsd: request.budgetUsd,
      });
      yield* layOut(plan);

      const needsNote = startsApart && access.mode === "readOnly";
      const prompt = needsNote ? withProjectNote(request.prompt, project) : asPlainPrompt(request.prompt);
      const model = request.model === undefined ? [] : ["--model", request.model];
      const planned = {
        ...withArgs(launch, [...plan.args, ...model]),
        environment: overlaid(environment, plan),
      };
      const child = yield* processes.spawn(planned, prompt);
      const output = new RunOutput(agent, access);
      explainTimeoutBy((now) => output.rateLimit(now));
      const exit = yield* readChild(agent, child, output, emit);

      const report = plan.report === undefined ? "" : yield* readIfPresent(plan.report);
      yield* Effect.forEach(output.finish(report), emit, { discard: true });
      return yield* Effect.fromResult(output.conclude(exit, yield* Clock.currentTimeMillis));
    },
    Effect.catchTag("SpawnFailed", ({ message }) => new RunCrashed({ message })),
    Effect.scoped,
  );

  return runnerOver(takeTurn, atOnce);
});

function withArgs(launch: Launch, args: ReadonlyArray<string>): Launch {
  return { ...launch, args: [...launch.args, ...args] };
}

function overlaid(environment: Environment, plan: RunPlan): Environment {
  const entries = Object.entries({ ...environment, ...plan.environment });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

export const AgentRunnerLive = Layer.effect(
  AgentRunner,
  Bridge.use((bridge) => make(bridge.grant({ session: null, isAgent: Effect.succeed(true) }))),
);

/** In the CLI's own process, with or without a host. */
export const AgentRunnerLocal = Layer.effect(
  AgentRunner,
  HostLink.use((host) => make(host.asAgent, limits.parallelPrds)),
);
