import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type { LoopConfig } from "../src/domain/loop/config.ts";
import type { LoopState, Prd } from "../src/domain/loop/state.ts";
import type { Synced } from "../src/domain/loop/sync/sync.ts";

export class LoopFilesError extends Data.TaggedError("LoopFilesError")<{ readonly message: string }> {}

export type { Synced };

export interface ReadConfig {
  readonly config: LoopConfig;
  /** False if there is no file. The config then has the defaults, and the checks that were detected. */
  readonly exists: boolean;
  readonly warnings: ReadonlyArray<string>;
}

/**
 * What no slice may change, by path: the config, the state, and each PRD's criteria, ticks and
 * dependencies. Two of these are equal unless that has changed. A missing file has no key.
 * Of `EMBER.md`, only that it is there counts.
 */
export type Fingerprints = Readonly<Record<string, string>>;

/**
 * The loop's files in a checkout, whose top is `root`. Every call reads them afresh, and none runs git.
 * Files are written whole and renamed into place. One that does not parse is never overwritten.
 */
export class LoopFiles extends Context.Service<
  LoopFiles,
  {
    /** The top of the checkout that holds a folder. It refuses one whose `.ember` is Ember's own home. */
    locate(folder: string): Effect.Effect<string, LoopFilesError>;
    readConfig(root: string): Effect.Effect<ReadConfig, LoopFilesError>;
    /** Writes what a new project lacks, such as the config, and changes no value that is there. */
    prepare(root: string): Effect.Effect<ReadConfig, LoopFilesError>;
    /** As it is on disk. With no file, it is empty. */
    readState(root: string): Effect.Effect<LoopState, LoopFilesError>;
    /** Reads, changes and writes under a lock. It sets the PRDs' statuses, and gives what it wrote. */
    updateState(
      root: string,
      change: (state: LoopState) => LoopState,
    ): Effect.Effect<LoopState, LoopFilesError>;
    /** Writes this state over whatever is there, even a file that does not parse. */
    restoreState(root: string, state: LoopState): Effect.Effect<void, LoopFilesError>;
    /** The state with the PRDs as they are now. It writes nothing. */
    preview(root: string): Effect.Effect<Synced, LoopFilesError>;
    /**
     * Writes what `preview` gives. With any fault, it names them all and writes nothing. While there is
     * a `currentRun`, a new tick is not believed: it may be the agent's.
     */
    sync(root: string): Effect.Effect<Synced, LoopFilesError>;
    /** The whole of its Markdown, with line feeds. */
    readPrd(root: string, prd: Prd): Effect.Effect<string, LoopFilesError>;
    /** Writes the next `NNN-name.md`, and gives its path from `root`. It never overwrites a file. */
    addPrd(root: string, title: string, markdown: string): Effect.Effect<string, LoopFilesError>;
    fingerprints(root: string): Effect.Effect<Fingerprints, LoopFilesError>;
    /** `EMBER.md`, or nothing. */
    readMemory(root: string): Effect.Effect<string, LoopFilesError>;
    /** Adds lines to `EMBER.md`'s list of what was learned. One that is already there is not added again. */
    remember(root: string, learned: ReadonlyArray<string>): Effect.Effect<void, LoopFilesError>;
    /** The last lines of `progress.txt`, oldest first. */
    readProgress(root: string, lines: number): Effect.Effect<ReadonlyArray<string>, LoopFilesError>;
    /** Adds one dated line, unless the last line says the same. */
    addProgress(root: string, sliceId: string, text: string): Effect.Effect<void, LoopFilesError>;
    /** Copies the PRDs, `EMBER.md`, the config, the state and the progress notes over a worktree's. */
    copyInto(root: string, worktree: string): Effect.Effect<void, LoopFilesError>;
  }
>()("ember/LoopFiles") {}
