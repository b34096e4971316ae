/** The journals of unfinished slices, one for each checkout that a loop works in, and what else outlasts a run. */
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import writeFileAtomic from "write-file-atomic";
import type { LoopRefused } from "../../services/Loop.ts";
import type { LoopWorkspace } from "../../src/domain/loop/run/activity.ts";
import { JOURNAL_VERSION, Journal } from "../../src/domain/loop/run/journal.ts";
import { onDisk, refusal } from "./disk.ts";

/** It checks without decoding, which would drop the keys of the state that Ember does not know. */
const isJournal = Schema.is(Journal);
const isLeftovers = Schema.is(
  Schema.Struct({ version: Schema.Literal(1), paths: Schema.Array(Schema.String) }),
);

function nameFor(workspace: LoopWorkspace | null): string {
  return `${workspace?.id ?? "checkout"}.json`;
}

async function readJson(file: string): Promise<unknown> {
  try {
    return JSON.parse(await readFile(file, "utf8"));
  } catch {
    return undefined;
  }
}

function write(file: string, data: string | Buffer): Effect.Effect<void, LoopRefused> {
  return onDisk(async () => {
    await mkdir(dirname(file), { recursive: true });
    await writeFileAtomic(file, data);
  });
}

const readJournal = Effect.fnUntraced(function* (file: string) {
  const value = yield* Effect.promise(() => readJson(file));
  if (isJournal(value)) {
    return value;
  }
  const isNewer = Number((value as { version?: unknown } | undefined)?.version) > JOURNAL_VERSION;
  return yield* refusal(
    isNewer
      ? "A newer Ember left a slice unfinished here. Run `ember resume` with that version."
      : `The journal ${file} cannot be read. \`ember reset\` forgets it, and leaves the slice's work where it is.`,
  );
});

export class JournalStore {
  readonly #journals: string;

  constructor(journals: string) {
    this.#journals = journals;
  }

  all(): Effect.Effect<ReadonlyArray<Journal>, LoopRefused> {
    const names = Effect.promise(() => readdir(this.#journals).catch((): string[] => []));
    return Effect.flatMap(names, (found) =>
      Effect.forEach(
        found.filter((name) => name.endsWith(".json")),
        (name) => readJournal(join(this.#journals, name)),
      ),
    );
  }

  save(journal: Journal): Effect.Effect<void, LoopRefused> {
    return write(join(this.#journals, nameFor(journal.workspace)), JSON.stringify(journal));
  }

  remove({ workspace }: Journal): Effect.Effect<void, LoopRefused> {
    return onDisk(() => rm(join(this.#journals, nameFor(workspace)), { force: true }));
  }

  /** Files that the checks write and git does not ignore. They do not make the tree dirty. */
  leftovers(workspace: LoopWorkspace | null): Effect.Effect<ReadonlyArray<string>> {
    const stored = Effect.promise(() => readJson(this.#beside("leftovers", nameFor(workspace))));
    return Effect.map(stored, (value) => (isLeftovers(value) ? value.paths : []));
  }

  saveLeftovers(
    workspace: LoopWorkspace | null,
    paths: ReadonlyArray<string>,
  ): Effect.Effect<void, LoopRefused> {
    const file = this.#beside("leftovers", nameFor(workspace));
    return paths.length === 0
      ? onDisk(() => rm(file, { force: true }))
      : write(file, JSON.stringify({ version: 1, paths }));
  }

  /** Keeps what is about to be overwritten, and gives where. */
  keepCopy(name: string, path: string, bytes: Buffer): Effect.Effect<string, LoopRefused> {
    const file = this.#beside("kept", name.replace(/[^\w-]+/g, "-"), path);
    return Effect.as(write(file, bytes), file);
  }

  #beside(...parts: ReadonlyArray<string>): string {
    return join(dirname(this.#journals), ...parts);
  }
}
