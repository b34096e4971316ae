/** Takes a workspace from one phase to the next. The caller holds that workspace's turn. */
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { Checkpoints } from "../../services/Checkpoints.ts";
import { Sessions } from "../../services/Sessions.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import type { WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import { isInside } from "../../src/domain/workspace/workspace.ts";
import { keepCommits, putAway, removeSaved, save, saveMissing, settleArchiving } from "./archive.ts";
import { undoCreation } from "./create.ts";
import { exists, refusal } from "./disk.ts";
import { Registry } from "./Registry.ts";
import { gitIn, unregister } from "./repository.ts";
import { bringBack, settleRestoring } from "./restore.ts";
import { runArchiveScript } from "./startScript.ts";

/** Finishes or undoes what a killed host, or a failure, left half done. */
export const settle = Effect.fnUntraced(function* (record: WorkspaceRecord) {
  if (record.phase === "creating") {
    yield* undoCreation(record);
  } else if (record.phase === "archiving") {
    yield* settleArchiving(record);
  } else if (record.phase === "restoring") {
    yield* settleRestoring(record);
  }
});

const closeSessions = Effect.fnUntraced(function* ({ path }: WorkspaceRecord) {
  const sessions = yield* Sessions;
  const inside = (yield* sessions.list).filter((session) => isInside(session.card().cwd, path));
  yield* Effect.forEach(inside, ({ id }) => sessions.close(id), { concurrency: "unbounded" });
});

export const archive = Effect.fnUntraced(function* (
  record: WorkspaceRecord,
  caller: Caller,
  skipsScript: boolean,
) {
  if (!(yield* exists(record.project))) {
    return yield* refusal(
      `Its repository is no longer at ${record.project}. Put that back, or delete ${record.path} and run \`ember workspace remove\`.`,
    );
  }
  if (!(yield* exists(join(record.path, ".git")))) {
    yield* closeSessions(record);
    return yield* putAway(record, { ...(yield* saveMissing(record)), notices: [] });
  }
  const first = yield* save(record);
  const notices = skipsScript ? [] : yield* runArchiveScript(record, caller);
  yield* closeSessions(record);
  return yield* putAway(record, { ...(yield* save(record, first.saved)), notices });
});

export const restore = Effect.fnUntraced(function* (found: WorkspaceRecord, caller: Caller) {
  const isMissing = found.phase === "live" && !(yield* exists(join(found.path, ".git")));
  const record = isMissing ? yield* archive(found, caller, true) : found;
  if (record.phase !== "archived" || record.saved === null) {
    return yield* refusal(`"${record.name}" is not archived. It is at ${record.path}.`);
  }
  yield* bringBack(record, record.saved, caller);
});

/** One whose folder is gone need not be archived by hand. */
export const remove = Effect.fnUntraced(function* (found: WorkspaceRecord) {
  let record = found;
  if (found.phase !== "archived") {
    if (yield* exists(found.path)) {
      return yield* refusal(`"${found.name}" is not archived. Archive it first.`);
    }
    record = yield* Effect.orElseSucceed(
      Effect.map(saveMissing(found), (missing) => ({ ...found, ...missing })),
      () => found,
    );
  }
  const keptOn = yield* keepCommits(record);
  if (found.phase !== "archived") {
    yield* Effect.ignore(unregister(yield* gitIn(record.project, record.project), record));
  }
  yield* removeSaved(record);
  yield* Effect.ignore((yield* Checkpoints).forget({ root: record.path, main: record.project }));
  yield* (yield* Registry).forget(record.id);
  return { keptOn };
});
