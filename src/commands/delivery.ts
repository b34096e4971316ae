import * as Effect from "effect/Effect";
import { Delivery } from "../../services/Delivery.ts";
import { Jobs } from "../../services/Jobs.ts";
import type { Session, Sessions } from "../../services/Sessions.ts";
import { type CommandError, failed, timedOut } from "../domain/commands/CommandError.ts";
import { type Caller, ownerOf } from "../domain/commands/caller.ts";
import type { Brief, Receipt } from "../domain/delivery/receipt.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { reportOfReply } from "../domain/work/report.ts";
import { checkPatience, handOut, type Patience } from "./delegation.ts";
import type { Handlers } from "./handlers.ts";
import { resolveSession } from "./resolveSession.ts";

/** To an agent a reply is a report, however it asks for it. */
function forCaller(brief: Brief, { rights }: Caller): Brief {
  return rights === "agent" ? { ...brief, reply: reportOfReply(brief.reply).report } : brief;
}

/** Whoever has been given a brief's end is not told of its job's again. The job ends a moment later. */
const takeReport = Effect.fnUntraced(function* (id: string, caller: Caller) {
  const waiter = ownerOf(caller);
  if (waiter !== undefined) {
    yield* Effect.yieldNow;
    yield* Effect.ignore((yield* Jobs).wait({ ids: [id], until: "all", seconds: 0, waiter }));
  }
});

function failureOf({ id, reason, deliveredAt }: Receipt): CommandError {
  const what = deliveredAt === null ? "was not delivered" : "failed";
  const cause = oneLine(reason).replace(/\.$/, "");
  return failed(`Brief ${id} ${what}: ${cause}. To send it again, run \`ember brief resend ${id}\`.`);
}

/** The timeout ends the wait, and not the brief. */
const awaitReply = Effect.fnUntraced(function* (id: string, timeout: number | undefined, caller: Caller) {
  const delivery = yield* Delivery;
  const outcome = Effect.map(delivery.outcome(id), (brief) => forCaller(brief, caller));
  const { text: _text, ...brief } = yield* timeout === undefined
    ? outcome
    : Effect.timeoutOrElse(outcome, { duration: timeout * 1000, orElse: () => delivery.find(id) });

  yield* takeReport(brief.id, caller);
  if (brief.status === "finished") {
    return brief;
  }
  if (brief.status === "failed") {
    return yield* failureOf(brief);
  }

  const orCancel = brief.status === "queued" ? `, or \`ember brief cancel ${brief.id}\`` : "";
  const message = `Gave up after ${timeout} s, with brief ${brief.id} still ${brief.status} (${brief.reason}). Run \`ember brief wait ${brief.id}\`${orCancel}.`;
  return yield* timedOut(message);
});

const sendAndReport = Effect.fnUntraced(function* <Failure>(
  send: Effect.Effect<Receipt, Failure>,
  session: Session,
  patience: Patience,
  caller: Caller,
) {
  yield* checkPatience(patience);
  const { receipt } = yield* handOut(caller, session, send);
  if (receipt.status === "failed") {
    return yield* failureOf(receipt);
  }
  return patience.wait ? yield* awaitReply(receipt.id, patience.timeout, caller) : receipt;
});

export const deliveryHandlers: Handlers<Delivery | Jobs | Sessions> = {
  send: Effect.fnUntraced(function* (input, caller) {
    const session = yield* resolveSession(input.session, caller);
    return yield* sendAndReport((yield* Delivery).send(session, input.brief), session, input, caller);
  }),

  briefs: Effect.fnUntraced(function* (input, caller) {
    const receipts = yield* (yield* Delivery).receipts;
    if (input.session === undefined) {
      return receipts;
    }

    // The briefs of a closed session are still found by its id.
    const isKnownId = receipts.some(({ session }) => session === input.session);
    const id = isKnownId ? input.session : (yield* resolveSession(input.session, caller)).id;
    return receipts.filter(({ session }) => session === id);
  }),

  "brief show": Effect.fnUntraced(function* (input, caller) {
    return forCaller(yield* (yield* Delivery).find(input.brief), caller);
  }),

  "brief wait": (input, caller) => awaitReply(input.brief, input.timeout, caller),

  "brief cancel": Effect.fnUntraced(function* (input) {
    return yield* (yield* Delivery).cancel(input.brief);
  }),

  "brief resend": Effect.fnUntraced(function* (input, caller) {
    const delivery = yield* Delivery;
    const brief = yield* delivery.find(input.brief);
    const closed = failed(
      "The session that it was for is closed. Run `ember reopen`, or name another with --to.",
    );
    const session = yield* input.to === undefined
      ? Effect.mapError(resolveSession(brief.session, caller), () => closed)
      : resolveSession(input.to, caller);
    return yield* sendAndReport(delivery.resend(brief.id, session), session, input, caller);
  }),
};
