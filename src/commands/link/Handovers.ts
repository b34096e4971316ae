import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { Delivery } from "../../../services/Delivery.ts";
import { Sessions } from "../../../services/Sessions.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { briefReasons } from "../../domain/delivery/reasons.ts";
import { hasEnded, type Receipt } from "../../domain/delivery/receipt.ts";
import type { BriefEnding, BriefStanding, LinkRequest } from "../../domain/remote/protocol.ts";

/** Far more than can be under way at once. */
const KEPT_KEYS = 10_000;

interface Handover {
  /** Undefined until it is sent, and again once it has been taken back. */
  brief: string | undefined;
  /** A link that has died unnoticed may still be one of them. */
  followers: number;
  readonly lock: Semaphore.Semaphore;
}

function standingOf({ status, reason, deliveredAt }: Receipt): BriefStanding {
  return { status, reason, wasDelivered: deliveredAt !== null };
}

/** The briefs that links have handed to this host, by their keys. They outlast a link, so none is submitted twice. */
export class Handovers {
  readonly #all = new Map<string, Handover>();

  /** For a brief that was sent in another way. */
  note(key: string, brief: string): void {
    this.#of(key).brief = brief;
  }

  deliver(
    { key, session, text }: Extract<LinkRequest, { kind: "deliver" }>,
    caller: Caller,
    tell: (standing: BriefStanding) => void,
  ) {
    const handover = this.#of(key);
    const join = Effect.gen(function* () {
      if (handover.brief === undefined) {
        const recipient = yield* (yield* Sessions).resolve(session, caller);
        handover.brief = (yield* (yield* Delivery).send(recipient, text)).id;
      }
      handover.followers++;
      return handover.brief;
    });
    return Effect.acquireUseRelease(
      handover.lock.withPermit(join),
      (brief) => follow(brief, tell),
      (brief) => handover.lock.withPermit(Effect.ignore(leave(handover, brief))),
    );
  }

  #of(key: string): Handover {
    const handover = this.#all.get(key) ?? { brief: undefined, followers: 0, lock: Semaphore.makeUnsafe(1) };
    this.#all.set(key, handover);
    if (this.#all.size > KEPT_KEYS) {
      this.#all.delete(this.#all.keys().next().value ?? "");
    }
    return handover;
  }
}

const follow = Effect.fnUntraced(function* (id: string, tell: (standing: BriefStanding) => void) {
  const delivery = yield* Delivery;
  yield* delivery.outstanding.pipe(
    Stream.mapEffect(() => delivery.receipts),
    Stream.map((receipts) => receipts.find((receipt) => receipt.id === id)),
    Stream.changes,
    Stream.runForEachWhile((receipt) =>
      Effect.sync(() => {
        const isUnderWay = receipt !== undefined && !hasEnded(receipt);
        if (isUnderWay) {
          tell(standingOf(receipt));
        }
        return isUnderWay;
      }),
    ),
  );
  const brief = yield* delivery.find(id);
  return { ...standingOf(brief), reply: brief.reply } satisfies BriefEnding;
});

/** With nobody left to cancel it, a brief that still waits is taken back. Its sender brings it again. */
const leave = Effect.fnUntraced(function* (handover: Handover, id: string) {
  const delivery = yield* Delivery;
  handover.followers--;
  if (handover.followers === 0 && (yield* delivery.find(id)).status === "queued") {
    const { reason } = yield* delivery.cancel(id);
    handover.brief = reason === briefReasons.cancelled ? undefined : id;
  }
});
