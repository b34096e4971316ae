/** Copies the build that this host runs to another machine. */
import { mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import type { Home } from "../../services/Home.ts";
import type { Processes } from "../../services/Processes.ts";
import { PINNED_NODE_PACKAGES } from "../../src/domain/host/pinnedNode.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import {
  explainSshFailure,
  installScript,
  lastWords,
  NEEDS_NPM_MARK,
  type RemoteSystem,
  readSystem,
  type Setback,
  SYSTEM_SCRIPT,
} from "../../src/domain/remote/ssh.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import type { Ssh } from "./Ssh.ts";

const SSH_ITSELF_FAILED = 255;
const MOST_ARCHIVE_BYTES = 256 * 1024 * 1024;
const OWN_NODE_MAJOR = Number.parseInt(process.versions.node, 10);

/** These say where this machine's copy came from. */
const NEVER_SENT = ["origin.json", "app.json", "package.json", "node.exe", ".inputs"];

export interface Installation {
  readonly ssh: Ssh;
  readonly home: Home["Service"];
  readonly processes: Processes["Service"];
  /** If an attempt to connect has already told it. */
  readonly system: RemoteSystem | undefined;
  readonly restart: boolean;
  say(progress: string): void;
}

function notInstalled(name: string, why: string): Setback {
  return { state: "missing", reason: `Ember could not be installed on ${name}. ${why}` };
}

/** Node and the native modules go only where they can run, and Node only if there is none. */
function leftOut({ platform, arch, nodeMajor }: RemoteSystem): ReadonlyArray<string> {
  if (platform !== process.platform || arch !== process.arch) {
    return [...NEVER_SENT, "node", "node_modules"];
  }
  return nodeMajor >= OWN_NODE_MAJOR ? [...NEVER_SENT, "node"] : NEVER_SENT;
}

/** Links to what is sent, and a manifest from which npm can fetch the same versions for another system. */
async function stage(folder: string, distribution: string, system: RemoteSystem): Promise<void> {
  const names = (await readdir(distribution)).filter((name) => !leftOut(system).includes(name));
  for (const name of names) {
    await symlink(join(distribution, name), join(folder, name));
  }

  const pty = JSON.parse(await readFile(join(distribution, "node_modules/node-pty/package.json"), "utf8"));
  const manifest = {
    private: true,
    type: "module",
    dependencies: { "node-pty": pty.version },
    optionalDependencies: system.nodeMajor < OWN_NODE_MAJOR ? PINNED_NODE_PACKAGES : {},
    allowScripts: { "node-pty": true },
  };
  await writeFile(join(folder, "package.json"), JSON.stringify(manifest));
}

const pack = Effect.fnUntraced(function* ({ home, processes }: Installation, system: RemoteSystem) {
  const attempt = <Value>(work: () => Promise<Value>) =>
    Effect.tryPromise({ try: work, catch: (cause) => ({ message: `${reasonOf(cause)}.` }) });
  const folder = yield* Effect.acquireRelease(
    attempt(() => mkdtemp(join(tmpdir(), "ember-install-"))),
    (made) => Effect.ignore(attempt(() => rm(made, { recursive: true, force: true }))),
  );
  yield* attempt(() => stage(folder, home.distribution, system));

  // Without the first variable, macOS adds a file of its own for each one's attributes.
  const environment = { ...(yield* processes.environment()), COPYFILE_DISABLE: "1", LC_ALL: "C" };
  const tar = yield* processes.prepare({
    program: "tar",
    args: ["-czhf", "-", "."],
    cwd: folder,
    environment,
  });
  const options = { encoding: "latin1", kept: MOST_ARCHIVE_BYTES } as const;
  const { exit, stdout, stderr } = yield* processes.run(
    tar,
    limits.installMinutes * MINUTE_MILLISECONDS,
    options,
  );
  // A build's files are never rewritten, but GNU tar takes a new hard link to one for a change.
  const wasOnlyLinked = exit.code === 1 && /^(.*: file changed as we read it\n)+$/.test(stderr);
  return exit.code === 0 || wasOnlyLinked ? stdout : yield* Effect.fail({ message: lastWords(stderr) });
}, Effect.scoped);

const runThere = Effect.fnUntraced(function* (ssh: Ssh, script: string, stdin?: string) {
  const { name, target } = ssh.machine;
  const { exit, stdout, stderr } = yield* ssh.run(script, stdin);
  if (exit.code === 0) {
    return stdout;
  }
  if (exit.code === SSH_ITSELF_FAILED) {
    return yield* Effect.fail(explainSshFailure(name, target, stderr, ssh.mayAsk));
  }
  const needsNpm = `This machine's build does not run there, and it has no npm to fetch one. Install Node 20 or later there, then run \`ember remote install ${name}\`.`;
  return yield* Effect.fail(
    notInstalled(name, stdout.includes(NEEDS_NPM_MARK) ? needsNpm : lastWords(stderr)),
  );
});

const findSystem = Effect.fnUntraced(function* (ssh: Ssh) {
  const lines = (yield* runThere(ssh, SYSTEM_SCRIPT)).split("\n");
  const [system] = lines.flatMap((line) => readSystem(line) ?? []);
  return system ?? (yield* Effect.fail(notInstalled(ssh.machine.name, "It must run Linux or macOS.")));
});

export const install = Effect.fnUntraced(function* (installation: Installation) {
  const { ssh, restart, say } = installation;
  const { name } = ssh.machine;
  const system = installation.system ?? (yield* findSystem(ssh));

  const archive = yield* Effect.mapError(pack(installation, system), ({ message }) =>
    notInstalled(name, message),
  );
  say(`Copying ${describeBytes(archive.length)} to ${name}, and starting Ember there.`);
  yield* runThere(ssh, installScript(restart), archive);
});
