import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import type { Notes } from "../../services/Notes.ts";
import { headOf } from "../../src/domain/notes/title.ts";
import type { Catalog } from "./Catalog.ts";
import type { Editors } from "./Editors.ts";
import type { FolderLock } from "./FolderLock.ts";
import { createNote, readNote, trashNote, writeNote } from "./noteFiles.ts";
import { takeReading } from "./readFile.ts";
import { transact, updateFiles } from "./transact.ts";
import type { Action } from "./trouble.ts";
import { attempt } from "./trouble.ts";

export interface Parts {
  readonly folder: Effect.Effect<string>;
  readonly catalog: Effect.Effect<Catalog>;
  readonly editors: Effect.Effect<Editors>;
}

/** All of the service but its watching. */
export function makeNotes({ folder, catalog, editors }: Parts): Omit<Notes["Service"], "watch" | "news"> {
  // Writers in one process take turns here, and do not poll for the lock.
  const oneWriter = Semaphore.makeUnsafe(1);
  const writing = <Value, Failure>(work: (place: string) => Effect.Effect<Value, Failure>) =>
    oneWriter.withPermits(1)(Effect.flatMap(folder, work));

  const reading = <Value>(file: string, work: (place: string) => Promise<Value>) =>
    Effect.flatMap(folder, (place) => attempt("read", join(place, file), () => work(place)));

  /** `work` gives undefined to be run again. */
  const underLock = <Value>(
    action: Action,
    file: string,
    work: (place: string, lock: FolderLock) => Promise<Value | undefined>,
  ) =>
    writing((place) =>
      transact(place, (lock) =>
        attempt(action, join(place, file), async () => {
          const value = await work(place, lock);
          return value === undefined ? undefined : { value };
        }),
      ),
    );

  return {
    folder,
    read: (name) => reading(name, async (place) => (await takeReading(place, name)).found?.file),
    update: (names, change) =>
      writing((place) => updateFiles(place, names, (texts) => change(texts as Parameters<typeof change>[0]))),

    list: Effect.flatMap(catalog, (known) => reading("", () => known.list())),
    search: (query, most) => Effect.flatMap(catalog, (known) => reading("", () => known.search(query, most))),
    create: (text) => underLock("write in", "", (place, lock) => createNote(place, lock, text)),
    rewrite: (file, change, options) =>
      underLock("write", file, async (place, lock) => {
        const over = await readNote(place, file);
        const before = over.found?.file.text;
        if (before === undefined) {
          return null;
        }
        const text = change(before);
        const formerTitle = headOf(options?.keepsName ? text : before).title;
        return writeNote(place, lock, { over, text, formerTitle });
      }).pipe(Effect.map((entry) => entry ?? undefined)),
    trash: (file) =>
      Effect.asVoid(underLock("trash", file, (place) => trashNote(place, file).then(() => true))),

    follow: (known) => Effect.flatMap(editors, (open) => reading(known.file, () => open.follow(known))),
    // A tab that closes as it saves must not take the save with it.
    save: (save) =>
      Effect.flatMap(editors, (open) =>
        underLock("write", save.base?.file ?? "", (_place, lock) => open.save(lock, save)),
      ).pipe(Effect.uninterruptible),
  };
}
