/** The workspaces' records, and what was last seen of each. Only this layer knows it. */
import { realpath } from "node:fs/promises";
import { join } from "node:path";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Semaphore from "effect/Semaphore";
import { Home } from "../../services/Home.ts";
import { Store } from "../../services/Store.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { Turns } from "../../src/domain/events/Turns.ts";
import { WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import type { Condition, Workspace, WorkspaceId } from "../../src/domain/workspace/workspace.ts";
import { exists, refusal } from "./disk.ts";

const Row = Schema.Struct({ record: Schema.fromJsonString(WorkspaceRecord) });

const UNSEEN: Condition = {
  busy: null,
  isMissing: false,
  behind: null,
  stopped: null,
  clashes: [],
  scripts: [],
  needsTrust: false,
  setup: "none",
};

export const makeRegistry = Effect.gen(function* () {
  const store = yield* Store;
  const { paths } = yield* Home;
  // Git and the shells report real paths.
  const home = yield* Effect.promise(() => realpath(paths.root).catch(() => paths.root));
  const rows = yield* store.select(Row, ["SELECT record FROM workspaces ORDER BY rowid"]);
  const records = new Map(rows.map(({ record }) => [record.id, record]));
  const conditions = new Map<WorkspaceId, Condition>();
  const turns = new Turns();
  const changes = new Emitter<ReadonlyArray<Workspace>>();
  let published = "";

  const conditionOf = (id: WorkspaceId) => conditions.get(id) ?? UNSEEN;

  function view({ phase, cutAt, brief, copied, setupStamp, saved, ...facts }: WorkspaceRecord): Workspace {
    const condition = conditionOf(facts.id);
    const busy = phase === "live" || phase === "archived" ? condition.busy : phase;
    return { ...facts, ...(phase === "archived" ? UNSEEN : condition), busy, hasBrief: brief !== null };
  }

  const list = () => [...records.values()].map(view);

  function publish(): void {
    const all = list();
    const text = JSON.stringify(all);
    if (text !== published) {
      published = text;
      changes.emit(all);
    }
  }

  const get = (id: WorkspaceId) =>
    Effect.suspend(() => {
      const record = records.get(id);
      return record
        ? Effect.succeed(record)
        : Effect.fail(refusal("That workspace is gone. Run `ember workspace list`."));
    });

  /** Writes take turns, so that each starts from the last and memory never runs ahead of the disk. */
  const writing = yield* Semaphore.make(1);

  const put = Effect.fnUntraced(function* (record: WorkspaceRecord) {
    yield* store.write([
      "INSERT INTO workspaces (id, record) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record",
      record.id,
      JSON.stringify(record),
    ]);
    records.set(record.id, record);
    publish();
    return record;
  }, Effect.uninterruptible);

  return {
    worktrees: join(home, "worktrees"),
    /** Beside the worktrees, since archiving and restoring each hang on one rename. */
    archiveOf: (id: WorkspaceId) => join(home, "worktrees", ".archive", id),
    records: () => [...records.values()],
    get,
    list,
    view,
    conditionOf,
    changes: changes.stream(list),

    add: (record: WorkspaceRecord) => writing.withPermit(put(record)),
    change: (id: WorkspaceId, changed: Partial<WorkspaceRecord>) =>
      writing.withPermit(Effect.flatMap(get(id), (record) => put({ ...record, ...changed }))),
    forget: Effect.fnUntraced(function* (id: WorkspaceId) {
      yield* store.write(
        ["DELETE FROM workspaces WHERE id = ?", id],
        ["DELETE FROM trusted_scripts WHERE scope = ?", id],
      );
      records.delete(id);
      conditions.delete(id);
      publish();
    }, writing.withPermit),

    note(id: WorkspaceId, seen: Partial<Condition>): void {
      // A look may end after its workspace has gone.
      if (records.has(id)) {
        conditions.set(id, { ...conditionOf(id), ...seen });
        publish();
      }
    },

    /** One at a time for each key. */
    inTurn<Value, Failure, Needs>(key: string, work: Effect.Effect<Value, Failure, Needs>) {
      return turns.take(key, work);
    },
  };
});

export class Registry extends Context.Service<Registry, Effect.Success<typeof makeRegistry>>()(
  "ember/Workspaces/Registry",
) {}

/** For what needs the worktree to be there. */
export const liveRecord = Effect.fnUntraced(function* (id: WorkspaceId) {
  const record = yield* (yield* Registry).get(id);
  if (record.phase !== "live") {
    const next =
      record.phase === "archived"
        ? "Bring it back with `ember workspace restore`."
        : "Try again in a moment.";
    return yield* refusal(
      `The workspace "${record.name}" is ${record.phase === "creating" ? "being made" : record.phase}. ${next}`,
    );
  }
  if (!(yield* exists(join(record.path, ".git")))) {
    return yield* refusal(
      `The folder of "${record.name}" is missing. Run \`ember workspace restore\`, or archive it.`,
    );
  }
  return record;
});
