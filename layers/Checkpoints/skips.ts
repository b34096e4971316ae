/** Remembers why a repository's last turn has no checkpoint, and tells a window once. */

import * as Effect from "effect/Effect";
import type { CheckpointFailure } from "../../services/Checkpoints.ts";
import type { Session } from "../../services/Sessions.ts";
import { Windows } from "../../services/Windows.ts";
import { isRecent } from "../../src/domain/time/isRecent.ts";

/** A repository that ran out of time is left alone for this long, so that it does not hold up every turn. */
const REST_MILLISECONDS = 15 * 60_000;

interface Skip {
  readonly reason: string;
  /** When the attempt began, if it ran out of time. No other is made for a while after that. */
  readonly slowAt: number | undefined;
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
    isResting: (root: string, now: number) => isRecent(skipped.get(root)?.slowAt, now, REST_MILLISECONDS),
    noteAttempt: (root: string) => skipped.delete(root),
    noteSuccess: (root: string) => announced.delete(root),

    noteFailure(session: Session, root: string, { message }: CheckpointFailure, slowAt?: number) {
      skipped.set(root, { reason: message, slowAt });
      return Effect.as(announce(session, root), undefined);
    },
  };
});
