import { randomUUID } from "node:crypto";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Attachments } from "../../services/Attachments.ts";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import { type Launch, Processes } from "../../services/Processes.ts";
import { Skills } from "../../services/Skills.ts";
import { Transcripts } from "../../services/Transcripts.ts";
import { agents } from "../../src/agents/list.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import { additionsFor } from "../../src/domain/attach/additions.ts";
import { isConversationId, type Place } from "../../src/domain/attach/attach.ts";
import { opensConversation } from "../../src/domain/attach/commandLine.ts";
import { injectScript } from "../../src/domain/attach/shellStart.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { canPassThroughCmd } from "../../src/domain/process/batchFile.ts";
import { recordReplaced } from "../../src/domain/process/environment.ts";
import { withFirstOnPath } from "../../src/domain/process/searchPath.ts";
import { programName } from "../../src/domain/process/shells.ts";
import { LAUNCH_VARIABLE } from "../../src/domain/process/variables.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { AttachFolder } from "./AttachFolder.ts";
import { placeOf } from "./place.ts";

const { platform } = process;

const make = Effect.gen(function* () {
  const home = yield* Home;
  const config = yield* Config;
  const processes = yield* Processes;
  const skills = yield* Skills;
  const transcripts = yield* Transcripts;
  const resources = join(home.distribution, "resources");
  const folder = new AttachFolder(home.paths.root, home.distribution);

  /** When the folder cannot be written, programs start as they would anywhere else. */
  const isReady = Effect.tryPromise(() => folder.ensureWritten()).pipe(
    Effect.as(true),
    Effect.catch(({ cause }) =>
      Effect.as(Effect.logWarning(`Ember cannot attach to agents: ${cause}`), false),
    ),
  );

  const linkIfInstalled = Effect.fnUntraced(function* (program: string, { cwd, environment }: Launch) {
    if (!folder.isLinked(program) && (yield* processes.isInstalled(program, cwd, environment))) {
      yield* Effect.promise(() => folder.link(program));
    }
  });

  const toShell = Effect.fnUntraced(function* (launch: Launch) {
    if (!(yield* isReady)) {
      return launch;
    }
    yield* Effect.forEach(folder.programs, (program) => linkIfInstalled(program, launch), {
      concurrency: "unbounded",
    });

    const environment = withFirstOnPath(launch.environment, folder.bin, platform);
    const injection = injectScript(launch, { platform, scripts: join(resources, "shell") });
    if (!injection) {
      return { ...launch, environment };
    }

    const { shellIntegration } = yield* config.settings;
    return {
      ...launch,
      args: injection.args,
      environment: {
        ...environment,
        ...injection.environment,
        EMBER_SHELL_HOME: home.paths.root,
        EMBER_SHELL_PROGRAMS: folder.programs.join(" "),
        ...(shellIntegration ? { EMBER_SHELL_MARKS: "1" } : {}),
      },
    };
  });

  const resumeArguments = Effect.fnUntraced(function* (agent: Agent, launch: Launch, conversation?: string) {
    const { resume, transcript } = agent.attach;
    if (!resume || !isConversationId(conversation)) {
      return [];
    }
    if (transcript?.provesResumable) {
      const place = placeOf(launch.cwd, launch.environment, home.userHome);
      const file = yield* transcripts.find(transcript.locate(conversation, place));
      return file ? resume(conversation) : [];
    }
    return resume(conversation);
  });

  /** It goes through a shim like any other launch, because only the pane's token says whose it is. */
  const toAgent = Effect.fnUntraced(function* (agent: Agent, launch: Launch, conversation?: string) {
    const args = [...launch.args, ...(yield* resumeArguments(agent, launch, conversation))];
    if (!(yield* isReady)) {
      return { ...launch, args };
    }
    if (platform !== "win32") {
      const { launchScript, folder: root } = folder.target;
      return { ...launch, file: "/bin/sh", args: [launchScript, root, agent.id, launch.file, ...args] };
    }

    // `prepare` has turned one of npm's batch files into Node and a script. The shim finds both again.
    const own = programName(launch.file) === "node" ? args.slice(1) : args;
    const program = agent.programs.find((name) => folder.programs.includes(name));
    if (!program || !canPassThroughCmd(own)) {
      return { ...launch, args };
    }
    yield* Effect.promise(() => folder.link(program));
    return { ...launch, file: join(folder.bin, `${program}.cmd`), args: own };
  });

  /** Undefined when there are none to add. A fault with them keeps no agent from starting. */
  const skillSetFor = Effect.fnUntraced(
    function* (agent: Agent, place: Place) {
      const isWanted = agent.attach.skills !== undefined && (yield* config.settings).agent.skills;
      const lacking = isWanted ? yield* skills.missingFor(agent, place) : [];
      const missing = lacking.filter(({ name }) => !agent.attach.skills?.displaces?.(name, place));
      return missing.length > 0
        ? yield* Effect.tryPromise(() => folder.writeSkillSet(agent, missing))
        : undefined;
    },
    Effect.catch((failure) =>
      Effect.as(
        Effect.logWarning(`Ember cannot attach its skills: ${reasonOf(failure.cause ?? failure)}`),
        undefined,
      ),
    ),
  );

  const plan = Effect.fnUntraced(function* (agent: Agent, { args, cwd, environment }: Omit<Launch, "file">) {
    if (!opensConversation(agent, args) || !(yield* isReady)) {
      return null;
    }

    const place = placeOf(cwd, environment, home.userHome);
    const id = randomUUID();
    const launch = { ...place, args, newId: randomUUID() };
    const withServer = (yield* config.settings).agent.tools && folder.hasServer();
    const skillSet = yield* skillSetFor(agent, place);
    const additions = additionsFor(agent.attach, launch, folder.toolsFor(agent), withServer, skillSet);
    return {
      id,
      place,
      args: additions.args,
      lastArgs: additions.lastArgs,
      environment: { ...recordReplaced(environment, additions.environment), [LAUNCH_VARIABLE]: id },
      conversation: additions.conversation,
    };
  });

  const toChat = Effect.fnUntraced(function* (agent: Agent, cwd: string, environment: Environment) {
    if (!(yield* isReady)) {
      return null;
    }

    const start = { ...placeOf(cwd, environment, home.userHome), newId: randomUUID() };
    const tools = folder.toolsFor(agent);
    const withServer = (yield* config.settings).agent.tools && folder.hasServer();
    const skillSet = yield* skillSetFor(agent, start);
    const withoutHooks = { ...agent.attach, additions: () => ({}) };
    const attached = additionsFor(withoutHooks, { ...start, args: [] }, tools, withServer, skillSet);
    return { ...start, tools, withServer, attached };
  });

  const toPlanning = Effect.fnUntraced(function* (agent: Agent, launch: Launch) {
    const { planning } = agent.attach;
    if (planning === undefined) {
      return yield* Effect.die(new Error(`${agent.name} cannot be held to plan mode in a terminal`));
    }
    const place = {
      ...placeOf(launch.cwd, launch.environment, home.userHome),
      args: [],
      newId: randomUUID(),
    };
    const { args = [], environment } = planning.additions(place, folder.toolsFor(agent));
    return {
      ...launch,
      args: [...launch.args, ...args],
      environment: { ...launch.environment, ...environment },
    };
  });

  /** `ember new -- <program>` and a profile may name an agent itself, and then no shell looks for its shim. */
  function toShellOrAgent(launch: Launch): Effect.Effect<Launch> {
    const program = programName(launch.file);
    const agent = agents.find((candidate) => candidate.programs.includes(program));
    return agent && folder.programs.includes(program) ? toAgent(agent, launch) : toShell(launch);
  }

  return Attachments.of({ toShell: toShellOrAgent, toAgent, toPlanning, plan, toChat });
});

export const AttachmentsLive = Layer.effect(Attachments, make);
