import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import { Home } from "../../services/Home.ts";
import {
  type AskSystem,
  type Child,
  type Inspection,
  Processes,
  type SpawnFailed,
} from "../../services/Processes.ts";
import { agents } from "../../src/agents/list.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { NOTES_VARIABLE } from "../../src/domain/notes/folder.ts";
import { cleanEnvironment, type EnvironmentFacts, without } from "../../src/domain/process/environment.ts";
import { detachChild, markTree, spawnChild, spawnPeer } from "./children.ts";
import { RUSH, type RunErrand, runHere, runnerWithDeputy } from "./deputy.ts";
import { endTree } from "./endTree.ts";
import { Ledger } from "./Ledger.ts";
import { readLoginEnvironment, readWindowsEnvironment } from "./loginEnvironment.ts";
import * as procfs from "./procfs.ts";
import { findProgram, findUserShell, prepare } from "./programs.ts";
import * as ps from "./ps.ts";
import { startTimesOn } from "./startTime.ts";
import { watchOver } from "./watchdog.ts";

const inspectProcess = process.platform === "linux" ? procfs.inspectProcess : ps.inspectProcess;
const openFiles = process.platform === "linux" ? procfs.openFiles : ps.openFiles;

/** Spares a burst of new sessions a login shell each. A program that is not found ends it early. */
const LOGIN_FRESH_MILLISECONDS = 30_000;

const ASKING_MILLISECONDS = 10_000;

/** Nothing of the user's may stand in for a system program, or change the language of its answer. */
const SYSTEM_ENVIRONMENT = { PATH: "/usr/sbin:/usr/bin:/bin:/usr/local/sbin", LC_ALL: "C" };

export const makeProcesses = Effect.fnUntraced(function* (runErrand: RunErrand) {
  const home = yield* Home;
  const { platform } = process;
  const facts: EnvironmentFacts = {
    platform,
    emberHome: home.paths.root,
    launchers: home.paths.bin,
    version: home.build.version,
    agentMarkers: new Set(agents.flatMap((agent) => agent.sessionMarkers)),
  };
  const own = cleanEnvironment(
    without(home.environment, (name) => name === "NODE_ENV"),
    facts,
  );

  // A session whose caller names no notes folder uses the one that the window shows.
  const hostsNotes = without(home.environment, (name) => name !== NOTES_VARIABLE);

  const ledger = new Ledger(join(home.paths.root, "processes"), startTimesOn(platform));
  yield* Effect.addFinalizer(() => Effect.sync(() => ledger.close()));

  /** The launcher leaves Node and a path where a person typed `ember`. */
  function asTyped(inspection: Inspection | undefined): Inspection | undefined {
    const [, script, ...words] = inspection?.foreground?.argv ?? [];
    return inspection?.foreground && script === join(home.distribution, "cli.js")
      ? { ...inspection, foreground: { ...inspection.foreground, argv: ["ember", ...words] } }
      : inspection;
  }

  /** Keeps a child in the ledger until its tree has been ended. */
  const recorded = Effect.fnUntraced(function* <Started extends Child>(
    start: (mark: string) => Effect.Effect<Started, SpawnFailed, Scope.Scope>,
  ) {
    const mark = ledger.newMark();
    yield* Effect.addFinalizer(() => Effect.sync(() => ledger.forget(mark)));
    const child = yield* start(mark);
    void ledger.record(child.pid, mark);
    return child;
  });

  const userShell = (environment: Environment) =>
    Effect.promise(() => findUserShell(environment, home.userHome));

  let login: { readonly environment: Environment; readonly readAt: number } | null = null;
  let lastFailure = Number.NEGATIVE_INFINITY;
  const oneLoginShell = yield* Semaphore.make(1);

  const loginEnvironment = Effect.fnUntraced(function* (askedAt: number) {
    if (login && askedAt - login.readAt < LOGIN_FRESH_MILLISECONDS) {
      return login.environment;
    }
    // Those who waited behind a shell that hung share its failure. Whoever asks later tries again.
    if (askedAt < lastFailure) {
      return own;
    }

    const read =
      platform === "win32"
        ? yield* readWindowsEnvironment(own, home.userHome)
        : yield* readLoginEnvironment((yield* userShell(own)).program, own, home.userHome);
    if (!read) {
      lastFailure = performance.now();
      return own;
    }
    login = { environment: cleanEnvironment(read, facts), readAt: performance.now() };
    return login.environment;
  }, oneLoginShell.withPermits(1));

  const forgetLogin = Effect.sync(() => {
    login = null;
  });

  const run: Processes["Service"]["run"] = (launch, timeoutMilliseconds, options) =>
    Effect.suspend(() => runErrand({ launch, timeoutMilliseconds, options, mark: ledger.newMark() }));

  const askSystem: AskSystem = (program, args) => {
    const environment = platform === "win32" ? home.environment : SYSTEM_ENVIRONMENT;
    return prepare({ program, args, cwd: home.userHome, environment }).pipe(
      Effect.flatMap((launch) => run(launch, ASKING_MILLISECONDS)),
      Effect.match({ onSuccess: ({ stdout }) => stdout, onFailure: () => "" }),
    );
  };

  return Processes.of({
    environment: (callers) =>
      Effect.suspend(() =>
        callers
          ? Effect.succeed(cleanEnvironment({ ...hostsNotes, ...callers }, facts))
          : loginEnvironment(performance.now()),
      ),
    userShell,
    isInstalled: (program, cwd, environment) =>
      Effect.promise(async () => (await findProgram(program, cwd, environment)) !== null),
    prepare: (request) => prepare(request).pipe(Effect.tapErrorTag("ProgramNotFound", () => forgetLogin)),
    spawn: (launch, stdin) => recorded((mark) => spawnChild(launch, stdin, mark)),
    converse(launch) {
      const peer = recorded((mark) => spawnPeer(launch, mark));
      return launch.environment.EMBER_SESSION === undefined ? peer : Effect.tap(peer, watchOver);
    },
    run,
    askSystem,
    detach: detachChild,
    inspect: (pid) =>
      platform === "win32" ? Effect.undefined : Effect.promise(() => inspectProcess(pid).then(asTyped)),
    openFiles: (pid) => (platform === "win32" ? Effect.succeed([]) : Effect.promise(() => openFiles(pid))),
    markTree: (environment) => markTree(environment, ledger.newMark()),
    recordTree: ({ pid, mark }) => Effect.sync(() => void ledger.record(pid, mark)),
    endTree: (root) => Effect.promise(() => endTree(root).then(() => ledger.forget(root.mark))),
    endStrays: () => Effect.promise(() => ledger.endStrays()),
  });
});

/** Strays end before any service above is built: one may still be writing what that service is about to mend. */
export const makeForHost = Effect.fnUntraced(function* (runErrand: RunErrand) {
  const made = yield* makeProcesses(runErrand);
  yield* made.endStrays();
  return made;
});

export const ProcessesLive =
  process.platform === "linux"
    ? Layer.effect(Processes, Effect.flatMap(runnerWithDeputy(RUSH), makeForHost))
    : Layer.effect(Processes, makeForHost(runHere));
