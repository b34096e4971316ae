import * as Effect from "effect/Effect";
import { Delivery } from "../../services/Delivery.ts";
import type { Sessions } from "../../services/Sessions.ts";
import { badUsage, CommandError, failed } from "../domain/commands/CommandError.ts";
import type { Receipt } from "../domain/delivery/receipt.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import type { Handlers } from "./handlers.ts";
import { resolveSession } from "./session.ts";

interface Patience {
  readonly wait?: boolean;
  readonly timeout?: number;
}

function failureOf({ id, reason, deliveredAt }: Receipt): CommandError {
  const what = deliveredAt === null ? "was not delivered" : "failed";
  const cause = oneLine(reason).replace(/\.$/, "");
  return failed(`Brief ${id} ${what}: ${cause}. To send it again, run \`ember brief resend ${id}\`.`);
}

/** The timeout ends the wait, and not the brief. */
const awaitReply = Effect.fnUntraced(function* (id: string, timeout: number | undefined) {
  const delivery = yield* Delivery;
  const outcome = delivery.outcome(id);
  const { text: _text, ...brief } = yield* timeout === undefined
    ? outcome
    : Effect.timeoutOrElse(outcome, { duration: timeout * 1000, orElse: () => delivery.find(id) });

  if (brief.status === "finished") {
    return brief;
  }
  if (brief.status === "failed") {
    return yield* failureOf(brief);
  }

  const orCancel = brief.status === "queued" ? `, or \`ember brief cancel ${brief.id}\`` : "";
  const message = `Gave up after ${timeout} s, with brief ${brief.id} still ${brief.status} (${brief.reason}). Run \`ember brief wait ${brief.id}\`${orCancel}.`;
  return yield* new CommandError({ kind: "timeout", message });
});

const sendAndReport = Effect.fnUntraced(function* <Failure>(
  send: Effect.Effect<Receipt, Failure>,
  { wait, timeout }: Patience,
) {
  if (timeout !== undefined && !wait) {
    return yield* badUsage("--timeout limits a wait. Add --wait, or leave it out.");
  }

  const receipt = yield* send;
  if (receipt.status === "failed") {
    return yield* failureOf(receipt);
  }
  return wait ? yield* awaitReply(receipt.id, timeout) : receipt;
});

export const deliveryHandlers: Handlers<Delivery | Sessions> = {
  send: Effect.fnUntraced(function* (input, caller) {
    const session = yield* resolveSession(input.session, caller);
    return yield* sendAndReport((yield* Delivery).send(session, input.brief), input);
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

  "brief show": Effect.fnUntraced(function* (input) {
    return yield* (yield* Delivery).find(input.brief);
  }),

  "brief wait": (input) => awaitReply(input.brief, input.timeout),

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
    return yield* sendAndReport(delivery.resend(brief.id, session), input);
  }),
};
