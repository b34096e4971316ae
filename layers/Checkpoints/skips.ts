/** Remembers why a repository's last turn has no checkpoint, and tells a window once. */
import * as Effect from "effect/Effect";
import type { CheckpointFailure } from "../../services/Checkpoints.ts";
import type { Session } from "../../services/Sessions.ts";
import { Windows } from "../../services/Windows.ts";

interface Skip {
  readonly reason: string;
  /** No checkpoint is tried before this time. */
  readonly until: number;
}

export const makeSkips = Effect.gen(function* () {
  const windows = yield* Windows;
  const skipped = new Map<string, Skip>();
  /** Repositories whose skips a window has been told of, since their last checkpoint. */
  const announced = new Set<string>();

  const announce = Effect.fnUntraced(function* (session: Session, root: string) {
    const reason = skipped.get(root)?.reason;
    if (reason !== undefined && !announced.has(root)) {
      const telling = windows.tell({ kind: "checkpointSkipped", name: session.card().name, reason });
      if (yield* Effect.isSuccess(telling)) {
        announced.add(root);
      }
    }
  });

  return {
    announce,
    reasonFor: (root: string) => skipped.get(root)?.reason,
    isResting: (root: string, now: number) => now < (skipped.get(root)?.until ?? 0),
    noteAttempt: (root: string) => skipped.delete(root),
    noteSuccess: (root: string) => announced.delete(root),

    noteFailure(session: Session, root: string, { message }: CheckpointFailure, until = 0) {
      skipped.set(root, { reason: message, until });
      return Effect.as(announce(session, root), undefined);
    },
  };
});
