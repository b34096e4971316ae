import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Clock from "effect/Clock";
import type * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Layer from "effect/Layer";
import * as Scope from "effect/Scope";
import * as TestClock from "effect/testing/TestClock";
import { expect, onTestFinished } from "vitest";
import { hostLayer, liveLayers } from "../layers/Live.ts";
import { MirrorsInProcess } from "../layers/Mirrors/MirrorsInProcess.ts";
import { projectRoot } from "../scripts/build/paths.ts";
import { Bridge } from "../services/Bridge.ts";
import { Home } from "../services/Home.ts";
import { Sessions } from "../services/Sessions.ts";
import type { Caller } from "../src/domain/commands/caller.ts";
import { homePaths } from "../src/domain/host/homePaths.ts";
import { startHost } from "../src/host/runHost.ts";
import { type FakeProgram, fakePty } from "./fakes/pty.ts";
import { folderWith } from "./support/folderWith.ts";
import { SEALED } from "./support/sealed.ts";
import { SharedProcesses } from "./support/sharedProcesses.ts";
import { linkSystemPrograms } from "./support/systemPrograms.ts";

const START_TIME = Date.UTC(2030, 0, 1);

export interface HarnessOptions {
  /** Layers to swap. By default `Pty` is the fake one, and mirrors run on the test's own thread. */
  layers?: Partial<typeof liveLayers>;
  /** Plays each program that the fake `Pty` is asked to start. */
  onSpawn?: (program: FakeProgram) => void;
  config?: object;
  /** More variables for the host, such as the address of a loopback Linear. */
  environment?: Record<string, string>;
  /** Files in the user's home. Those in `bin/` are on `PATH`. */
  files?: Record<string, string>;
  /** A home that is already there, in place of `files`. */
  userHome?: string;
  /** The build that agents are attached to. By default the source, which has no `ember mcp` to give them. */
  distribution?: string;
  /** By default time stands still until `advance` is called. */
  realClock?: boolean;
  /** Where it stands, in epoch milliseconds. */
  startTime?: number;
}

export type Harness = Awaited<ReturnType<typeof bootHost>>;

/** The real host in this process, with a home of its own. It is stopped when the test ends. */
export function startHarness(options: HarnessOptions = {}): Promise<Harness> {
  const userHome = options.userHome ?? folderWith(options.files);
  const paths = homePaths(undefined, userHome);
  const system = linkSystemPrograms(join(userHome, ".system"));
  const environment = {
    HOME: userHome,
    PATH: `${userHome}/bin:${system}`,
    SHELL: join(system, "bash"),
    ...SEALED,
    ...options.environment,
  };
  writeFileSync(join(userHome, ".bash_profile"), `export PATH='${environment.PATH}' PS1='$ '\n`);

  if (options.config) {
    mkdirSync(paths.root, { recursive: true });
    writeFileSync(paths.config, JSON.stringify(options.config));
  }
  const build = { id: "harness", version: "1.0.0", builtAt: 0 };
  const distribution = options.distribution ?? projectRoot;
  return bootHost({ paths, userHome, environment, build, distribution }, options);
}

async function bootHost(home: Home["Service"], options: HarnessOptions) {
  const pty = fakePty(options.onSpawn);
  const layer = hostLayer({
    ...liveLayers,
    Pty: pty.layer,
    Mirrors: MirrorsInProcess,
    Processes: SharedProcesses,
    ...options.layers,
  }).pipe(
    Layer.provideMerge(Layer.succeed(Home, home)),
    Layer.provideMerge(
      options.realClock
        ? Layer.empty
        : Layer.provideMerge(
            Layer.effectDiscard(TestClock.setTime(options.startTime ?? START_TIME)),
            TestClock.layer(),
          ),
    ),
  );

  const scope = Scope.makeUnsafe();
  const stop = () => Effect.runPromise(Scope.close(scope, Exit.void));
  onTestFinished(stop);
  const services = await Effect.runPromise(Layer.buildWithScope(layer, scope));

  /** Runs any effect with the host's services. */
  const use = <Value, Failure>(effect: Effect.Effect<Value, Failure, Layer.Success<typeof layer>>) =>
    Effect.runPromise(Effect.provide(effect, services));
  const { target, stopped } = await use(Scope.provide(startHost, scope));
  const person: Caller = {
    rights: "person",
    via: "cli",
    session: null,
    cwd: home.userHome,
    environment: home.environment,
  };

  /** Gives the command's JSON result, or rejects with its `CommandError`. */
  async function run(command: string, input: object = {}, caller: Partial<Caller> = {}) {
    const { value } = await use(target.run(command, input, { ...person, ...caller }));
    return JSON.parse(JSON.stringify(value));
  }

  const cards = async () =>
    (await use(Effect.flatMap(Sessions, ({ list }) => list))).map((session) => session.card());
  const card = async (id: string) => (await cards()).find((found) => found.id === id);

  return {
    home,
    target,
    programs: pty.programs,
    url: await use(Effect.map(Bridge, ({ url }) => url)),
    use,
    run,
    cards,
    card,
    stop,
    untilStopped: () => use(stopped),
    now: () => use(Clock.currentTimeMillis),
    advance: (duration: Duration.Input) => use(TestClock.adjust(duration)),
    untilState: (id: string, state: string) =>
      expect.poll(async () => (await card(id))?.status.state, { timeout: 20_000 }).toBe(state),

    /** Starts a session on the fake `Pty`, and gives the program's side of it. */
    async session(input: object = {}) {
      const { id } = await run("new", input);
      return { id: id as string, program: pty.programs.at(-1) as FakeProgram };
    },

    /** Stops this host, and starts another in the same home. */
    async restart(changed: HarnessOptions = {}): Promise<Harness> {
      await stop();
      return bootHost(home, { ...options, ...changed });
    },
  };
}
