import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Semaphore from "effect/Semaphore";
import { CheckpointFailed, Checkpoints } from "../../services/Checkpoints.ts";
import type { Git, Repository } from "../../services/Git.ts";
import type { Home } from "../../services/Home.ts";
import type { Panes } from "../../services/Panes.ts";
import type { Sessions } from "../../services/Sessions.ts";
import type { Store } from "../../services/Store.ts";
import type { Windows } from "../../services/Windows.ts";
import type { Checkpoint } from "../../src/domain/checkpoint/checkpoint.ts";
import { capture, look } from "./capture.ts";
import { discard, requireIndex, stageAsBeforeDiscard } from "./discard.ts";
import { putBack } from "./putBack.ts";
import { findRecord, forget, keep, listRecords, prune } from "./records.ts";
import { followTurns } from "./turns.ts";

type Needs = Git | Home | Store;

const create = Effect.fnUntraced(function* (repository: Repository, label: string) {
  const checkpoint = yield* keep(repository, (yield* capture(repository)).commit, { kind: "manual", label });
  yield* prune(repository);
  return checkpoint;
});

const restore = Effect.fnUntraced(function* (
  repository: Repository,
  restored: Checkpoint,
  paths: ReadonlyArray<string>,
) {
  const { commit } = yield* capture(repository);
  const undo = yield* keep(repository, commit, { kind: "restore", label: `Before restoring ${restored.id}` });
  return { restored, undo, files: yield* putBack(repository, commit, restored.commit, paths) };
});

const undoDiscard = Effect.fnUntraced(function* (repository: Repository, id: string | undefined) {
  const record =
    id === undefined
      ? (yield* listRecords(repository)).find(({ kind }) => kind === "discard")
      : yield* findRecord(repository, id);
  if (record?.kind !== "discard") {
    return yield* new CheckpointFailed({ message: "There is no such discard. See `ember checkpoint list`." });
  }
  yield* requireIndex(repository);
  const restored = yield* restore(repository, record, record.paths);
  yield* stageAsBeforeDiscard(repository, record.commit);
  return restored;
});

export const CheckpointsLive: Layer.Layer<Checkpoints, never, Needs | Panes | Sessions | Windows> =
  Layer.effect(
    Checkpoints,
    Effect.gen(function* () {
      const provide = Effect.provideContext(yield* Effect.context<Needs>());
      const turns = yield* followTurns;
      const writing = yield* Semaphore.make(1);

      /** One at a time, and to the end even if the caller goes away. */
      const rewrite = <Value, Failure>(work: Effect.Effect<Value, Failure, Needs>) =>
        writing.withPermit(Effect.uninterruptible(provide(work)));

      return Checkpoints.of({
        notice: turns.notice,
        holdTurn: turns.holdTurn,
        endTurn: turns.endTurn,
        expectTurn: (session, prompt) => provide(turns.expectTurn(session, prompt)),
        look: (repository) => provide(look(repository)),
        list: (repository) => provide(listRecords(repository)),
        find: (repository, id) => provide(findRecord(repository, id)),
        create: (repository, label) => provide(create(repository, label)),
        restore: (repository, id, paths) =>
          rewrite(Effect.flatMap(findRecord(repository, id), (record) => restore(repository, record, paths))),
        discard: (repository, paths) => rewrite(discard(repository, paths)),
        undoDiscard: (repository, id) => rewrite(undoDiscard(repository, id)),
        forget: (repository) => rewrite(forget(repository)),
      });
    }),
  );
