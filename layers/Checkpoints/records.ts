/** A checkpoint is a row, and a ref that keeps git from collecting its commits. */
import * as Clock from "effect/Clock";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { CheckpointFailed } from "../../services/Checkpoints.ts";
import { Git, type Repository } from "../../services/Git.ts";
import { type Statement, Store } from "../../services/Store.ts";
import { Checkpoint, type CheckpointKind } from "../../src/domain/checkpoint/checkpoint.ts";
import { limits } from "../../src/domain/limits.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";

const ID_LENGTH = 10;
const LABEL_CHARACTERS = 200;

/** `paths` are those that a discard changed. */
const Stored = Schema.Struct({ ...Checkpoint.fields, paths: Schema.Array(Schema.String) });
type Stored = typeof Stored.Type;

const Row = Schema.Struct({ record: Schema.fromJsonString(Stored) });

export interface Occasion extends Partial<Pick<Stored, "session" | "agent" | "paths">> {
  readonly kind: CheckpointKind;
  readonly label: string;
}

function refOf(id: string): string {
  return `refs/ember/checkpoints/${id}`;
}

export const listRecords = Effect.fnUntraced(function* ({ root }: Repository) {
  const rows = yield* (yield* Store).select(Row, [
    "SELECT record FROM checkpoints WHERE root = ? ORDER BY position DESC",
    root,
  ]);
  return rows.map(({ record }) => record);
});

export const findRecord = Effect.fnUntraced(function* (repository: Repository, id: string) {
  const start = id.trim().toLowerCase();
  const [found, another] = (yield* listRecords(repository)).filter(({ commit }) => commit.startsWith(start));
  if (found === undefined || another !== undefined || start.length < 4) {
    const message = `There is no checkpoint "${oneLine(id, 40)}" here. See \`ember checkpoint list\`.`;
    return yield* new CheckpointFailed({ message });
  }
  return found;
});

export const keep = Effect.fnUntraced(function* (repository: Repository, commit: string, occasion: Occasion) {
  const record: Stored = {
    id: commit.slice(0, ID_LENGTH),
    commit,
    createdAt: yield* Clock.currentTimeMillis,
    endCommit: null,
    session: null,
    agent: null,
    paths: [],
    ...occasion,
    label: oneLine(occasion.label, LABEL_CHARACTERS),
  };
  yield* (yield* Git).text(repository, ["update-ref", refOf(record.id), commit]);
  yield* (yield* Store).write([
    "INSERT INTO checkpoints (id, main, root, created_at, record) VALUES (?, ?, ?, ?, ?)",
    record.id,
    repository.main,
    repository.root,
    record.createdAt,
    JSON.stringify(record),
  ]);
  return record;
});

/** The end is a child of the start, so one ref keeps both. It is not made again if it has been pruned. */
export const keepEnd = Effect.fnUntraced(function* (repository: Repository, start: Checkpoint, end: string) {
  yield* (yield* Git).text(repository, ["update-ref", refOf(start.id), end, start.commit]);
  yield* (yield* Store).write([
    "UPDATE checkpoints SET record = json_set(record, '$.endCommit', ?) WHERE id = ?",
    end,
    start.id,
  ]);
});

const drop = Effect.fnUntraced(function* (
  repository: Repository,
  dropped: ReadonlyArray<{ readonly id: string }>,
) {
  if (dropped.length > 0) {
    const stdin = dropped.map(({ id }) => `delete ${refOf(id)}\n`).join("");
    yield* (yield* Git).text(repository, ["update-ref", "--stdin"], { stdin });
    yield* (yield* Store).write(
      ...dropped.map(({ id }): Statement => ["DELETE FROM checkpoints WHERE id = ?", id]),
    );
  }
});

/** Age counts across the repository, so the checkpoints of a worktree that is gone go too. */
export const prune = Effect.fnUntraced(function* (repository: Repository) {
  const store = yield* Store;
  const oldest = (yield* Clock.currentTimeMillis) - Duration.toMillis(Duration.days(limits.checkpointDays));
  const stale = yield* store.select(Schema.Struct({ id: Schema.String }), [
    `SELECT id FROM checkpoints WHERE main = ? AND created_at < ?
     UNION SELECT id FROM (SELECT id FROM checkpoints WHERE root = ? ORDER BY position DESC LIMIT -1 OFFSET ?)`,
    repository.main,
    oldest,
    repository.root,
    limits.checkpoints,
  ]);
  yield* drop(repository, stale);
});

export const forget = Effect.fnUntraced(function* (repository: Repository) {
  // The working tree is gone, and its refs are the repository's.
  yield* drop({ ...repository, root: repository.main }, yield* listRecords(repository));
});
