/** Hands a brief to the other machine's own delivery, and follows it there across lost links. */

import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { BriefFailed, type ReportProgress } from "../../services/Sessions.ts";
import type { Progress } from "../../src/domain/delivery/progress.ts";
import { briefReasons } from "../../src/domain/delivery/reasons.ts";
import { limits } from "../../src/domain/limits.ts";
import { BriefEnding, BriefStanding } from "../../src/domain/remote/protocol.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { printable } from "../../src/domain/text/printable.ts";
import type { Connector } from "./Connector.ts";
import type { Link } from "./Link.ts";

const MOST_UNREAD_STANDINGS = 16;

const decodeStanding = Schema.decodeUnknownSync(BriefStanding);

export interface Handover {
  readonly connector: Connector;
  readonly key: string;
  /** As the far end knows it. */
  readonly session: string;
  readonly text: string;
  readonly report: ReportProgress;
}

function progressOf({ status, reason }: BriefStanding): Progress {
  if (status !== "queued") {
    return {
      step:
        reason === briefReasons.background ? "background" : status === "started" ? "started" : "delivered",
    };
  }
  const step = (["typing", "held"] as const).find((name) => briefReasons[name] === reason);
  const on = (["starting", "dialog", "draft"] as const).find((name) => briefReasons[name] === reason);
  return step === undefined ? { step: "waiting", on: on ?? "busy" } : { step };
}

/**
 * The far end remembers each key, so asking again after a lost link only follows the brief that it has. One
 * that was still waiting there is taken back when the link goes, and so can be cancelled here meanwhile.
 */
export const deliver = Effect.fnUntraced(function* ({ connector, key, session, text, report }: Handover) {
  let wasDelivered = false;
  let instance: string | undefined;

  const take = Effect.fnUntraced(function* (standing: BriefStanding) {
    if (standing.wasDelivered && !wasDelivered) {
      wasDelivered = true;
      yield* report({ step: "delivered" });
    }
    const progress = progressOf(standing);
    const hasEnded = standing.status === "finished" || standing.status === "failed";
    if (!hasEnded && progress.step !== "delivered") {
      yield* report(progress);
    }
  });

  const follow = Effect.fnUntraced(function* (link: Link) {
    const standings = yield* Queue.sliding<BriefStanding>(MOST_UNREAD_STANDINGS);
    const request = { kind: "deliver", key, session, text } as const;
    const ending = link.ask(BriefEnding, request, (standing) =>
      Queue.offerUnsafe(standings, decodeStanding(standing)),
    );
    const reporting = Stream.runForEach(Stream.fromQueue(standings), (standing) =>
      Effect.uninterruptible(take(standing)),
    );
    return yield* Effect.raceFirst(ending, Effect.andThen(reporting, Effect.never));
  });

  while (true) {
    if (connector.link === undefined && !wasDelivered) {
      yield* report({ step: "waiting", on: "link" });
    }
    const link = yield* connector.untilLinked;
    instance ??= connector.instance;
    // Another host has never heard of the key, and would submit the brief again.
    if (instance !== connector.instance) {
      return yield* new BriefFailed({ message: briefReasons.remoteHostStopped });
    }

    const ending = yield* follow(link).pipe(
      Effect.catchTag("LinkLost", () => Effect.undefined),
      Effect.mapError(({ message }) => new BriefFailed({ message })),
    );
    if (ending !== undefined) {
      yield* take(ending);
      return ending.status === "finished"
        ? ending.reply && printable(ending.reply.slice(0, limits.briefBytes))
        : yield* new BriefFailed({ message: oneLine(ending.reason, 500) });
    }
  }
});
