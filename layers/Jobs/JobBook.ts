import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { JobNotFound } from "../../services/Jobs.ts";
import type { Statement, Store, StoreFailed } from "../../services/Store.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { limits } from "../../src/domain/limits.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { isOver, Job } from "../../src/domain/work/job.ts";

const Row = Schema.Struct({ job: Schema.fromJsonString(Job), isReported: Schema.BooleanFromBit });

export interface Entry {
  /** As it began, or as it ended. */
  job: Job;
  /** Its owner has been given its end. */
  isReported: boolean;
  /** How one that goes on stands now. */
  look?: Effect.Effect<Partial<Job>> | undefined;
}

export function presentJobOf({ job, look }: Entry): Effect.Effect<Job> {
  return look === undefined ? Effect.succeed(job) : Effect.map(look, (standing) => ({ ...job, ...standing }));
}

/** The `jobs` table, all of which is held in memory too. A failing disk is logged, and stops no job. */
export class JobBook {
  readonly changes = new Emitter<void>();
  readonly #store: Store["Service"];
  readonly #entries = new Map<string, Entry>();

  constructor(store: Store["Service"]) {
    this.#store = store;
  }

  get load(): Effect.Effect<void, StoreFailed> {
    const rows = this.#store.select(Row, ["SELECT job, reported AS isReported FROM jobs ORDER BY rowid"]);
    return Effect.map(rows, (entries) => {
      for (const entry of entries) {
        this.#entries.set(entry.job.id, { ...entry });
      }
    });
  }

  all(): ReadonlyArray<Entry> {
    return [...this.#entries.values()];
  }

  find(id: string): Effect.Effect<Entry, JobNotFound> {
    return Effect.suspend(() => {
      const entry = this.#entries.get(id.trim().toLowerCase());
      const message = `There is no job "${oneLine(id, 40)}". Run \`ember jobs\` to see yours.`;
      return entry ? Effect.succeed(entry) : Effect.fail(new JobNotFound({ message }));
    });
  }

  /** Adds an entry, or stores what has changed in it. */
  save(entry: Entry): Effect.Effect<void> {
    return Effect.suspend(() => {
      const { job, isReported } = entry;
      const surplus = this.#entries.has(job.id) ? [] : this.#surplus();
      for (const id of surplus) {
        this.#entries.delete(id);
      }
      this.#entries.set(job.id, entry);
      this.changes.emit();

      const upsert =
        "INSERT INTO jobs (id, job, reported) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET job = excluded.job, reported = excluded.reported";
      const removals = surplus.map((id): Statement => ["DELETE FROM jobs WHERE id = ?", id]);
      return this.#store
        .write([upsert, job.id, JSON.stringify(job), Number(isReported)], ...removals)
        .pipe(Effect.catch((failure) => Effect.logWarning(failure.message)));
    });
  }

  /** What gives way to one more: by when they ended, so that a long job's report does not go as soon as it is in. */
  #surplus(): ReadonlyArray<string> {
    const ended = this.all().flatMap(({ job }) => (isOver(job) ? [job] : []));
    const byEnd = ended.sort((left, right) => (left.endedAt ?? 0) - (right.endedAt ?? 0));
    return byEnd.slice(0, 1 - limits.keptJobs).map(({ id }) => id);
  }
}
