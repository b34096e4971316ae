import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type * as Stream from "effect/Stream";
import type { Environment } from "../src/domain/host/localProtocol.ts";
import type { Exit } from "../src/domain/terminal/signals.ts";

export class ProgramNotFound extends Data.TaggedError("ProgramNotFound")<{
  readonly program: string;
  readonly message: string;
}> {}

export class FolderNotFound extends Data.TaggedError("FolderNotFound")<{ readonly message: string }> {}

export class SpawnFailed extends Data.TaggedError("SpawnFailed")<{ readonly message: string }> {}

/** A program that is ready to start: found, with a folder that exists and a clean environment. */
export interface Launch {
  readonly file: string;
  readonly args: ReadonlyArray<string>;
  readonly cwd: string;
  readonly environment: Environment;
}

export interface Child {
  readonly pid: number;
  /** UTF-8 text. A reader that is slow holds the child up; nothing is dropped or piled up. */
  readonly stdout: Stream.Stream<string>;
  readonly stderr: Stream.Stream<string>;
  readonly exit: Effect.Effect<Exit>;
}

/** A child whose standard input stays open. */
export interface Peer extends Child {
  /** Lost if the child has gone. */
  write(text: string): void;
}

export interface Finished {
  readonly exit: Exit;
  readonly stdout: string;
  readonly stderr: string;
}

export interface RunOptions {
  readonly stdin?: string | undefined;
  /** Characters that are kept of standard output. */
  readonly kept?: number | undefined;
  /** Of standard input and output. With `latin1`, each character is one byte. */
  readonly encoding?: "utf8" | "latin1" | undefined;
}

/** What a terminal's first process and its foreground job are doing. */
export interface Inspection {
  /** Null when the first process itself holds the terminal. */
  readonly foreground: { readonly pid: number; readonly argv: ReadonlyArray<string> } | null;
  readonly cwd: string | null;
}

/** What one of the system's own programs prints, such as `ps`. Empty if it is missing, fails or hangs. */
export type AskSystem = (program: string, args: ReadonlyArray<string>) => Effect.Effect<string>;

/** The only service that builds environments, spawns children and ends their trees. */
export class Processes extends Context.Service<
  Processes,
  {
    /**
     * A child's environment: the caller's, cleaned, or without one a login shell's. Ember's
     * launchers are first on its `PATH`.
     */
    environment(callers?: Environment): Effect.Effect<Environment>;
    /** The user's own shell, started as a terminal on this system starts it. */
    userShell(environment: Environment): Effect.Effect<{ program: string; args: ReadonlyArray<string> }>;
    isInstalled(program: string, cwd: string, environment: Environment): Effect.Effect<boolean>;
    /** Checks the folder, and finds the program on the environment's `PATH`. */
    prepare(request: {
      readonly program: string;
      readonly args: ReadonlyArray<string>;
      readonly cwd: string;
      readonly environment: Environment;
    }): Effect.Effect<Launch, ProgramNotFound | FolderNotFound>;
    /** Writes `stdin` and closes it. Closing the scope ends the child's whole tree. */
    spawn(launch: Launch, stdin?: string): Effect.Effect<Child, SpawnFailed, Scope.Scope>;
    /** The same for one that is talked to. A session's ends if the host is killed. */
    converse(launch: Launch): Effect.Effect<Peer, SpawnFailed, Scope.Scope>;
    /** Runs a short command to its end, keeping the first megabyte of each output. Fails on timeout. */
    run(
      launch: Launch,
      timeoutMilliseconds: number,
      options?: RunOptions,
    ): Effect.Effect<Finished, SpawnFailed>;
    readonly askSystem: AskSystem;
    /** Starts a program that is meant to outlive the host, such as a window or an editor. */
    detach(launch: Launch): Effect.Effect<void, SpawnFailed>;
    /** Undefined where the system cannot tell (Windows), or once the process is gone. */
    inspect(pid: number): Effect.Effect<Inspection | undefined>;
    /** The files that a process and its children hold open. None on Windows. */
    openFiles(pid: number): Effect.Effect<ReadonlyArray<string>>;
    /** Marks an environment, so that `endTree` finds descendants that have left the tree. */
    markTree(environment: Environment): { readonly environment: Environment; readonly mark: string };
    /** Notes a tree's first process until `endTree`, for `endStrays`. */
    recordTree(root: { readonly pid: number; readonly mark: string }): Effect.Effect<void>;
    /** Hangs up on a session leader and all that it started, then kills what is left. */
    endTree(root: {
      readonly pid: number;
      readonly mark: string;
      readonly exited: boolean;
    }): Effect.Effect<void>;
    /** Ends what killed hosts and loops of this home left running. A host does so as it starts. */
    endStrays(): Effect.Effect<void>;
  }
>()("ember/Processes") {}
