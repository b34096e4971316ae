import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type { Checkpoint, Restored } from "../src/domain/checkpoint/checkpoint.ts";
import type { SessionId } from "../src/domain/session/session.ts";
import type { GitFailed, Repository, Snapshot } from "./Git.ts";
import type { StoreFailed } from "./Store.ts";

export class CheckpointFailed extends Data.TaggedError("CheckpointFailed")<{ readonly message: string }> {}

export type CheckpointFailure = CheckpointFailed | GitFailed | StoreFailed;

type Done<Value> = Effect.Effect<Value, CheckpointFailure>;

/** Saved states of working trees, under hidden refs. It follows agents' turns by itself. */
export class Checkpoints extends Context.Service<
  Checkpoints,
  {
    /** A brief is about to be submitted there: saves the files now, for the turn that it will start. */
    expectTurn(session: SessionId, prompt: string): Effect.Effect<void>;
    /** A turn has begun, and its agent is waiting. Returns once the files are saved, or after a few seconds. */
    holdTurn(session: SessionId, prompt: string): Effect.Effect<Checkpoint | undefined>;
    /** For a chat, which knows just when its turns end. Returns once the files are saved as they were left. */
    endTurn(session: SessionId): Effect.Effect<void>;
    /** Why the last turn there has no checkpoint. */
    notice(repository: Repository): string | null;

    /** The files as they are, within a checkpoint's limits, and kept by no ref. */
    look(repository: Repository): Done<Snapshot>;
    /** The newest first. */
    list(repository: Repository): Done<ReadonlyArray<Checkpoint>>;
    find(repository: Repository, id: string): Done<Checkpoint>;
    create(repository: Repository, label: string): Done<Checkpoint>;
    /** With no paths, every file. */
    restore(repository: Repository, id: string, paths: ReadonlyArray<string>): Done<Restored>;
    /** Makes these files, and their entries in the index, as they are in HEAD. Gives the checkpoint before. */
    discard(repository: Repository, paths: ReadonlyArray<string>): Done<Checkpoint>;
    /** By default the last discard. */
    undoDiscard(repository: Repository, id: string | undefined): Done<Restored>;
    /** Deletes all those of a working tree that is gone for good, so that the next one there starts with none. */
    forget(repository: Repository): Done<void>;
  }
>()("ember/Checkpoints") {}
