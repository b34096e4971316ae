/**
 * What a host or a loop has running, kept on disk so that the next one can end it if this one is killed.
 *
 * An entry is an empty file, which is never half-written and takes no room on a full disk. Its name is
 * `1_<realm>_<mark>_<pid>_<start time>`, where 1 is the format. The owner of the ledger has an entry too, and each
 * of its children's marks begins with the owner's.
 */

import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { endTree } from "./endTree.ts";
import { listProcesses } from "./procfs.ts";
import type { StartTimes } from "./startTime.ts";

const ENTRY = /^1_(\w+)_([\w.-]+)_([1-9]\d*)_(\w+)$/;

/** No process has this pid, so such a tree is known by its mark alone. */
const NO_PID = -1;

interface Entry {
  readonly name: string;
  readonly realm: string;
  readonly mark: string;
  readonly pid: number;
  readonly startedAt: string;
}

const ownerOf = (mark: string) => mark.split(".")[0] ?? "";

/** A home that cannot be written must not keep a terminal from starting or ending. */
function ifPossible<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export class Ledger {
  readonly #folder: string;
  readonly #startTimes: StartTimes;
  readonly #owner = randomUUID();
  /** The file of each entry, by its mark. Null until the start time is known. */
  readonly #files = new Map<string, string | null>();

  constructor(folder: string, startTimes: StartTimes) {
    this.#folder = folder;
    this.#startTimes = startTimes;
  }

  /** On Linux the mark alone finds a tree, so a brief child needs no entry. */
  newMark(): string {
    if (!this.#files.has(this.#owner)) {
      void this.record(process.pid, this.#owner);
    }
    return `${this.#owner}.${randomUUID()}`;
  }

  async record(pid: number, mark: string): Promise<void> {
    this.#files.set(mark, null);
    const startedAt = await this.#startTimes.of(pid).catch(() => undefined);
    if (startedAt === undefined || !this.#files.has(mark)) {
      return;
    }

    const file = join(this.#folder, ["1", this.#startTimes.realm, mark, pid, startedAt].join("_"));
    this.#files.set(mark, file);
    ifPossible(() => {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(file, "", { mode: 0o600 });
    });
  }

  forget(mark: string): void {
    const file = this.#files.get(mark);
    this.#files.delete(mark);
    if (file) {
      ifPossible(() => rmSync(file));
    }
  }

  /** For when every child has been ended. */
  close(): void {
    this.forget(this.#owner);
  }

  /** Ends the children of each owner that has gone without ending them. */
  async endStrays(): Promise<void> {
    const families = Map.groupBy(this.#read(), ({ mark }) => ownerOf(mark));
    // Where the system does not say who runs, the entries stay for the next time.
    await Promise.allSettled([...families].map(([owner, entries]) => this.#settle(owner, entries)));
  }

  #read(): ReadonlyArray<Entry> {
    return (ifPossible(() => readdirSync(this.#folder)) ?? []).flatMap((name) => {
      const [, realm, mark, pid, startedAt] = ENTRY.exec(name) ?? [];
      return realm && mark && startedAt ? [{ name, realm, mark, pid: Number(pid), startedAt }] : [];
    });
  }

  async #settle(owner: string, entries: ReadonlyArray<Entry>): Promise<void> {
    const own = entries.find(({ mark }) => mark === owner);
    const children = entries.filter((entry) => entry !== own);
    // With no entry for the owner, nothing shows that it has gone.
    if (own?.realm === this.#startTimes.realm) {
      if ((await this.#startTimes.of(own.pid)) === own.startedAt) {
        return;
      }
      await this.#endChildren(owner, children);
    }
    for (const { name } of own ? [...children, own] : children) {
      ifPossible(() => rmSync(join(this.#folder, name)));
    }
  }

  async #endChildren(owner: string, children: ReadonlyArray<Entry>): Promise<void> {
    const roots = new Map<string, number>();
    for (const { mark } of process.platform === "linux" ? await listProcesses("any") : []) {
      if (mark !== null && ownerOf(mark) === owner) {
        roots.set(mark, NO_PID);
      }
    }
    for (const { mark, pid, startedAt } of children) {
      // The pid may be a stranger's by now.
      if ((await this.#startTimes.of(pid)) === startedAt) {
        roots.set(mark, pid);
      }
    }
    await Promise.all([...roots].map(([mark, pid]) => endTree({ pid, mark, exited: pid === NO_PID }, "any")));
  }
}
