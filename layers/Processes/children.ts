/** Children on pipes. Those on a pseudo-terminal are `Pty`'s. */

import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync, openSync } from "node:fs";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import {
  type Child,
  type Finished,
  type Launch,
  type Peer,
  type RunOptions,
  SpawnFailed,
} from "../../services/Processes.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { canPassThroughCmd, cmdArguments, isBatchFile } from "../../src/domain/process/batchFile.ts";
import { toExit } from "../../src/domain/process/exit.ts";
import { TREE_VARIABLE } from "../../src/domain/process/variables.ts";
import type { Exit } from "../../src/domain/terminal/signals.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { endTree } from "./endTree.ts";
import { terminalDescriptors } from "./procfs.ts";

const KEPT_CHARACTERS = 1024 * 1024;

/** How long after a command's exit its pipes may stay open, which means that something it left behind has them. */
const LINGER_MILLISECONDS = 250;

/** Too short a time for the system to go through all of its pids, and come past a child's own again. */
const MOMENT_MILLISECONDS = 2000;

type StreamKind = "pipe" | "ignore";

export function markTree(environment: Environment, mark: string): { environment: Environment; mark: string } {
  return { environment: { ...environment, [TREE_VARIABLE]: mark }, mark };
}

/**
 * On Linux a child inherits the master side of every pty. It could then read and type in any pane,
 * and a closed pane would never hang up. Node cannot close them, but it can put something else there.
 */
function withStandardStreams<Result>(kind: StreamKind, use: (stdio: StdioOptions) => Result): Result {
  const pipes = [kind, kind, kind];
  const terminals = new Set(process.platform === "linux" ? terminalDescriptors() : []);
  if (terminals.size === 0) {
    return use([...pipes]);
  }

  const nothing = openSync("/dev/null", "r");
  try {
    const stdio = Array.from(
      { length: Math.max(...terminals) + 1 },
      (_, descriptor) => pipes[descriptor] ?? (terminals.has(descriptor) ? nothing : "ignore"),
    );
    return use(stdio);
  } finally {
    closeSync(nothing);
  }
}

function start(launch: Launch, env: Environment, streams: StreamKind = "pipe"): ChildProcess {
  const options = { cwd: launch.cwd, env, windowsHide: true, stdio: streams, detached: streams === "ignore" };
  if (process.platform !== "win32") {
    // Detached means a session of its own, which is how its tree is told from Ember's.
    return withStandardStreams(streams, (stdio) =>
      spawn(launch.file, launch.args, { ...options, stdio, detached: true }),
    );
  }
  if (!isBatchFile(launch.file)) {
    return spawn(launch.file, launch.args, options);
  }
  if (!canPassThroughCmd(launch.args)) {
    throw new Error("a batch file cannot be given an argument with a line break");
  }
  return spawn(process.env.ComSpec ?? "cmd.exe", [cmdArguments(launch.file, launch.args)], {
    ...options,
    windowsVerbatimArguments: true,
  });
}

interface Started {
  readonly pid: number;
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  readonly exit: Promise<Exit>;
  end(): Promise<void>;
}

async function begin(launch: Launch, encoding: BufferEncoding, mark: string): Promise<Started> {
  const { environment } = markTree(launch.environment, mark);
  const began = performance.now();
  const child = start(launch, environment);
  const exit = new Promise<Exit>((resolve) =>
    child.once("exit", (code, signal) => resolve(toExit(code, signal && constants.signals[signal]))),
  );
  await new Promise((resolve, reject) => child.once("spawn", resolve).on("error", reject));

  const { pid, stdin, stdout, stderr } = child;
  if (pid === undefined || !stdin || !stdout || !stderr) {
    throw new Error("the system gave it no pipes");
  }
  // A child may exit without reading its input.
  stdin.on("error", () => {});
  for (const output of [stdout, stderr]) {
    // When a child exits, Node throws away the output that nobody is listening for yet.
    output.setEncoding(output === stdout ? encoding : "utf8").on("readable", () => {});
  }

  const end = async () => {
    const exited = child.exitCode !== null || child.signalCode !== null;
    const isBrief = performance.now() - began < MOMENT_MILLISECONDS;
    await endTree({ pid, mark, exited }, isBrief ? { from: pid } : "younger");
    for (const stream of child.stdio) {
      stream?.destroy();
    }
  };
  return { pid, stdin, stdout, stderr, exit, end };
}

function couldNotStart(launch: Launch, cause: unknown): SpawnFailed {
  const reason = reasonOf(cause);
  return new SpawnFailed({
    message: `Could not start ${launch.file} (${reason}). Check that it runs in a terminal.`,
  });
}

export function detachChild(launch: Launch): Effect.Effect<void, SpawnFailed> {
  return Effect.tryPromise({
    try: async () => {
      const child = start(launch, launch.environment, "ignore");
      child.unref();
      await new Promise((resolve, reject) => child.once("spawn", resolve).on("error", reject));
    },
    catch: (cause) => couldNotStart(launch, cause),
  });
}

function acquire(
  launch: Launch,
  encoding: BufferEncoding,
  mark: string,
): Effect.Effect<Started, SpawnFailed, Scope.Scope> {
  return Effect.acquireRelease(
    Effect.tryPromise({
      try: () => begin(launch, encoding, mark),
      catch: (cause) => couldNotStart(launch, cause),
    }),
    (started) => Effect.promise(started.end),
  );
}

/** Pulls one chunk at a time, and ends when the pipe does, however it does. */
function textOf(output: Readable): Stream.Stream<string> {
  const next = Effect.callback<string | null>((resume) => {
    const stopListening = () => void output.off("readable", attempt).off("close", attempt);
    function attempt() {
      const text: string | null = output.read();
      if (text !== null || output.destroyed) {
        stopListening();
        resume(Effect.succeed(text));
      }
    }
    output.on("readable", attempt).on("close", attempt);
    attempt();
    return Effect.sync(stopListening);
  });
  return Stream.fromEffectRepeat(next).pipe(Stream.takeWhile((text) => text !== null));
}

function toChild({ pid, stdout, stderr, exit }: Started): Child {
  return { pid, stdout: textOf(stdout), stderr: textOf(stderr), exit: Effect.promise(() => exit) };
}

export function spawnChild(
  launch: Launch,
  stdin: string | undefined,
  mark: string,
): Effect.Effect<Child, SpawnFailed, Scope.Scope> {
  return Effect.map(acquire(launch, "utf8", mark), (started) => {
    started.stdin.end(stdin);
    return toChild(started);
  });
}

export function spawnPeer(
  launch: Launch,
  mark: string = randomUUID(),
): Effect.Effect<Peer, SpawnFailed, Scope.Scope> {
  return Effect.map(acquire(launch, "utf8", mark), (started) => ({
    ...toChild(started),
    write: (text) => void started.stdin.write(text),
  }));
}

function collect(
  output: Readable,
  most = KEPT_CHARACTERS,
): { readonly closed: Promise<void>; text(): string } {
  let kept = "";
  const readAll = () => {
    for (let text = output.read(); text !== null; text = output.read()) {
      kept += text.slice(0, most - kept.length);
    }
  };
  output.on("readable", readAll);
  readAll();
  const closed = new Promise<void>((resolve) => (output.closed ? resolve() : output.once("close", resolve)));
  return { closed, text: () => kept };
}

/** Undefined if the time runs out. It uses the real clock, as the child does. */
function within<Value>(milliseconds: number, promise: Promise<Value>): Effect.Effect<Value | undefined> {
  return Effect.callback((resume) => {
    // After a stall, timers run before waiting input is read. The extra turn lets that input count.
    const timer = setTimeout(() => setImmediate(() => resume(Effect.undefined)), milliseconds);
    promise.then((value) => {
      clearTimeout(timer);
      resume(Effect.succeed(value));
    });
    return Effect.sync(() => clearTimeout(timer));
  });
}

export function runChild(
  launch: Launch,
  timeoutMilliseconds: number,
  { stdin, kept, encoding = "utf8" }: RunOptions = {},
  mark: string = randomUUID(),
): Effect.Effect<Finished, SpawnFailed> {
  return Effect.scoped(
    Effect.gen(function* () {
      const started = yield* acquire(launch, encoding, mark);
      started.stdin.end(stdin, encoding);
      const stdout = collect(started.stdout, kept);
      const stderr = collect(started.stderr);

      const exit = yield* within(timeoutMilliseconds, started.exit);
      if (!exit) {
        const seconds = timeoutMilliseconds / 1000;
        return yield* new SpawnFailed({
          message: `${launch.file} did not finish within ${seconds} s. Run it in a terminal to see why.`,
        });
      }
      yield* within(LINGER_MILLISECONDS, Promise.all([stdout.closed, stderr.closed]));
      return { exit, stdout: stdout.text(), stderr: stderr.text() };
    }),
  );
}
