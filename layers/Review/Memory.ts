/** What is remembered of each working tree between calls. All of it can be worked out again. */
import * as Semaphore from "effect/Semaphore";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import type { Found } from "../../src/domain/review/anchor.ts";
import type { ChangedFile } from "../../src/domain/review/diff.ts";
import type { Pull } from "../../src/domain/review/pull.ts";
import type { ThreadRecord } from "../../src/domain/review/record.ts";
import type { ReviewState } from "../../src/domain/review/state.ts";

export interface Base {
  readonly ref: string;
  /** As a pull request names it. */
  readonly branch: string;
}

/** A working tree at one moment. */
export interface Sight {
  readonly revision: string;
  readonly branch: string | null;
  readonly head: string | null;
  /** The files, and HEAD or else the empty tree. */
  readonly tree: string;
  readonly committed: string;
  readonly base: Base | null;
  /** Where the branch left its base, or else `committed`. */
  readonly start: string;
  readonly uncommitted: ReadonlyArray<ChangedFile>;
  /** Those of them that a commit takes only by name. */
  readonly heldBack: ReadonlyArray<string>;
  readonly hasConflicts: boolean;
  readonly remote: string | null;
  readonly isPublished: boolean;
  readonly unpushedCommits: number;
}

export type Asked = ReviewState["github"] & {
  /** The local branch that this is true of. */
  readonly branch: string | null;
  readonly pull: Pull | null;
  readonly threads: ReadonlyArray<ThreadRecord>;
  /** False while only the pull request itself has been asked for. */
  readonly hasThreads: boolean;
};

const REMEMBERED_TREES = 100;
const REMEMBERED_PLACES = 5000;

export class Memory {
  sight: Sight | undefined;
  asked: Asked | undefined;
  /** Where threads are in the tree that is named. */
  placed = { tree: "", places: new Map<string, Found & { readonly path: string }>() };
  /** By a thread and a blob. */
  readonly found = new Map<string, Found>();
  readonly looking = Semaphore.makeUnsafe(1);
  readonly asking = Semaphore.makeUnsafe(1);
  readonly commenting = Semaphore.makeUnsafe(1);

  remember(key: string, found: Found): Found {
    if (this.found.size >= REMEMBERED_PLACES) {
      this.found.clear();
    }
    this.found.set(key, found);
    return found;
  }
}

export class Memories {
  /** Ember itself has changed something, so a watcher need not wait for its next look. */
  readonly changed = new Emitter<void>();
  readonly #byRoot = new Map<string, Memory>();

  of(root: string): Memory {
    const memory = this.#byRoot.get(root) ?? new Memory();
    this.#byRoot.delete(root);
    this.#byRoot.set(root, memory);
    for (const oldest of [...this.#byRoot.keys()].slice(0, -REMEMBERED_TREES)) {
      this.#byRoot.delete(oldest);
    }
    return memory;
  }
}
