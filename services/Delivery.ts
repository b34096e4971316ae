import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Stream from "effect/Stream";
import type { Brief, Receipt } from "../src/domain/delivery/receipt.ts";
import type { NoRecipient, Session } from "./Sessions.ts";
import type { StoreFailed } from "./Store.ts";

export class BriefRefused extends Data.TaggedError("BriefRefused")<{ readonly message: string }> {}

export class BriefNotFound extends Data.TaggedError("BriefNotFound")<{ readonly message: string }> {}

/** The brief is past the point where this could be done to it, or not there yet. */
export class WrongStatus extends Data.TaggedError("WrongStatus")<{ readonly message: string }> {}

export type SendFailure = BriefRefused | NoRecipient | StoreFailed;

/** The only path by which a brief reaches an agent. It keeps their order, and a receipt for each. */
export class Delivery extends Context.Service<
  Delivery,
  {
    /** Answers once the brief has been submitted, or is known to have to wait. It goes on without the caller. */
    send(session: Session, text: string): Effect.Effect<Receipt, SendFailure>;
    /** Sends the text of a brief that has ended as a new one. */
    resend(id: string, session: Session): Effect.Effect<Receipt, SendFailure | BriefNotFound | WrongStatus>;
    /** Takes back a brief that is queued, or dismisses one that is stranded. */
    cancel(id: string): Effect.Effect<Receipt, BriefNotFound | WrongStatus>;

    find(id: string): Effect.Effect<Brief, BriefNotFound | StoreFailed>;
    /** Waits until it has finished or failed. */
    outcome(id: string): Effect.Effect<Brief, BriefNotFound | StoreFailed>;
    /** Oldest first. */
    readonly receipts: Effect.Effect<ReadonlyArray<Receipt>>;
    /** Those that are queued or stranded: at once, then at each change. A slow reader gets only the latest. */
    readonly outstanding: Stream.Stream<ReadonlyArray<Receipt>>;
  }
>()("ember/Delivery") {}
