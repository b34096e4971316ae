import { readFile, realpath } from "node:fs/promises";
import { dirname, isAbsolute, join, resolve, sep } from "node:path";
import * as Effect from "effect/Effect";
import { Home } from "../../services/Home.ts";
import { type Launch, Processes } from "../../services/Processes.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import { versionIn } from "../../src/domain/agent/setup.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { searchPath, withSearchPath } from "../../src/domain/process/searchPath.ts";

function resolved(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

/** On Windows, an npm launcher is started as Node and a script. */
export function programPath(launch: Launch): string {
  return launch.args[0] ?? launch.file;
}

/** Gives a search for the first program on `PATH` that is the agent itself, and none of Ember's shims. */
export const programFinder = Effect.gen(function* () {
  const processes = yield* Processes;
  const home = yield* Home;

  async function isTheAgent(agent: Agent, launch: Launch): Promise<boolean> {
    const real = await resolved(programPath(launch));
    const isShim = real.startsWith((await resolved(home.paths.root)) + sep);
    return !isShim && (agent.setup.realPath?.test(real) ?? true);
  }

  function firstIn(folders: ReadonlyArray<string>, program: string, environment: Environment) {
    const narrowed = withSearchPath(environment, folders, process.platform);
    return processes
      .prepare({ program, args: [], cwd: home.userHome, environment: narrowed })
      .pipe(Effect.orElseSucceed(() => undefined));
  }

  return Effect.fnUntraced(function* (agent: Agent, environment: Environment) {
    for (const program of agent.programs) {
      // A relative entry would let a repository supply the CLI.
      const folders = searchPath(environment, process.platform).filter((folder) => isAbsolute(folder));
      while (folders.length > 0) {
        const launch = yield* firstIn(folders, program, environment);
        if (launch === undefined) {
          break;
        }
        if (yield* Effect.promise(() => isTheAgent(agent, launch))) {
          return { ...launch, environment } satisfies Launch;
        }
        const searched = folders.findIndex((folder) => resolve(folder) === dirname(launch.file));
        folders.splice(0, Math.max(searched, 0) + 1);
      }
    }
    return undefined;
  });
});

/** The version in the manifest of the npm package that holds this program, if it has that name. */
export async function packageVersion(program: string, packageName: string): Promise<string | null> {
  let folder = dirname(await resolved(program));
  while (folder.includes("node_modules")) {
    const manifest = await readFile(join(folder, "package.json"), "utf8")
      .then((text): { name?: unknown; version?: unknown } | null => JSON.parse(text))
      .catch(() => null);
    if (manifest?.name === packageName) {
      return versionIn(String(manifest.version));
    }
    folder = dirname(folder);
  }
  return null;
}
