import { stripVTControlCharacters } from "node:util";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import { AgentCatalog } from "../../services/AgentCatalog.ts";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import { Processes } from "../../services/Processes.ts";
import { Pty } from "../../services/Pty.ts";
import { agents } from "../agents/list.ts";
import {
  type Check,
  type Finding,
  failure,
  installedAgentChecks,
  missingAgentCheck,
  ok,
  warning,
} from "../domain/agent/checks.ts";
import type { AgentListing } from "../domain/agent/listing.ts";
import type { Environment } from "../domain/host/localProtocol.ts";
import { isPowerShell, loginArguments, programName } from "../domain/process/shells.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import type { Handlers } from "./handlers.ts";

const PATIENCE_MILLISECONDS = 15_000;
const PROBE_SIZE = { columns: 93, rows: 31 };
const READY = "ember-shell-is-ready";

function echoArguments(shell: string): ReadonlyArray<string> {
  if (process.platform !== "win32") {
    return loginArguments(shell, `echo ${READY}`);
  }
  return [isPowerShell(shell) ? "-Command" : "/c", `echo ${READY}`];
}

const checkShell = Effect.fnUntraced(
  function* (environment: Environment) {
    const processes = yield* Processes;
    const { userHome } = yield* Home;
    const { program } = yield* processes.userShell(environment);
    const args = echoArguments(program);
    const launch = yield* processes.prepare({ program, args, cwd: userHome, environment });
    const { stdout } = yield* processes.run(launch, PATIENCE_MILLISECONDS);

    if (!stdout.includes(READY)) {
      const fix = "Look in its start-up files for an `exit`, or an `exec` of another program";
      return failure(`${program} ends before it runs a command`, fix);
    }
    const wanted = environment.SHELL;
    if (process.platform !== "win32" && wanted && programName(wanted) !== programName(program)) {
      const detail = `SHELL names ${oneLine(wanted, 200)}, which cannot be run, so ${program} is used`;
      return warning(detail, "Install that shell, or choose another with `chsh`");
    }
    return ok(program);
  },
  Effect.catch(({ message }) =>
    Effect.succeed(failure(message, "Check SHELL, and that no start-up file waits for input")),
  ),
);

/** Starts Ember's own Node on a pty, which must see a terminal of the size that it was given. */
const checkPty = Effect.fnUntraced(
  function* (environment: Environment) {
    const pty = yield* Pty;
    const { userHome } = yield* Home;
    const args = ["--print", "process.stdout.getWindowSize().join('x')"];
    const exited = yield* Deferred.make<void>();
    let printed = "";

    yield* pty.spawn({ file: process.execPath, args, cwd: userHome, environment }, PROBE_SIZE, {
      onOutput(bytes) {
        printed += Buffer.from(bytes).toString();
      },
      onExit: () => Deferred.doneUnsafe(exited, Effect.void),
    });
    yield* Effect.timeoutOption(Deferred.await(exited), PATIENCE_MILLISECONDS);

    if (printed.includes(`${PROBE_SIZE.columns}x${PROBE_SIZE.rows}`)) {
      return ok("A program starts on a terminal of the right size");
    }
    const said = oneLine(stripVTControlCharacters(printed), 200) || "nothing";
    return failure(`A program on a pty printed: ${said}`, "Unset NODE_OPTIONS, or install Ember again");
  },
  Effect.scoped,
  Effect.catch(({ message }) =>
    Effect.succeed(
      failure(message, "Close some sessions, in case the system is out of ptys, or install Ember again"),
    ),
  ),
);

const checkSettings = Effect.gen(function* () {
  const { problem } = yield* Config.use((config) => config.current);
  const file = (yield* Home).paths.config;
  if (problem === null) {
    return ok(file);
  }
  const finding = problem.severity === "error" ? failure : warning;
  return finding(oneLine(problem.message), `Correct line ${problem.line} of ${file}`);
});

const checkDefaultAgent = Effect.fnUntraced(function* (listings: ReadonlyArray<AgentListing>) {
  const setting = (yield* Config.use((config) => config.settings)).agent.default.trim();
  const chosen = listings.find((listing) => listing.default);
  const fix = "Choose another: ember set agent.default <id>";

  if (chosen) {
    return chosen.installed
      ? ok(chosen.name)
      : failure(`${chosen.name} is not installed`, `Install it. ${fix}`);
  }
  if (setting !== "") {
    return failure(`There is no agent "${oneLine(setting, 40)}"`, fix);
  }
  return { status: "skipped", detail: "None is installed; the terminal needs none", fix: null } as const;
});

const checkAgents = Effect.fnUntraced(function* (callers: Environment | undefined) {
  const catalog = yield* AgentCatalog;
  const listings = yield* catalog.list(callers);

  const each = yield* Effect.forEach(
    agents,
    Effect.fnUntraced(function* (agent) {
      const { path = null, version = null } = listings.find(({ id }) => id === agent.id) ?? {};
      if (path === null) {
        return [missingAgentCheck(agent, process.platform)];
      }
      const signIn = yield* catalog.signIn(agent, callers);
      return installedAgentChecks(agent, { path, version, signIn }, process.platform);
    }),
    { concurrency: 3 },
  );
  return [named("defaultAgent", "Default agent", yield* checkDefaultAgent(listings)), ...each.flat()];
});

function named(id: string, name: string, finding: Finding): Check {
  return { id, name, ...finding };
}

export const doctorHandlers: Handlers<AgentCatalog | Config | Home | Processes | Pty> = {
  doctor: Effect.fnUntraced(function* (_input, caller) {
    const processes = yield* Processes;
    const environment = yield* processes.environment(caller.environment);
    return [
      named("shell", "Shell", yield* checkShell(environment)),
      named("pty", "Pty", yield* checkPty(environment)),
      named("settings", "Settings", yield* checkSettings),
      ...(yield* checkAgents(caller.environment)),
    ];
  }),
};
