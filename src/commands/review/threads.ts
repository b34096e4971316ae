import * as Effect from "effect/Effect";
import type { Checkpoints } from "../../../services/Checkpoints.ts";
import { Delivery } from "../../../services/Delivery.ts";
import type { Git } from "../../../services/Git.ts";
import type { OpenReview, Review } from "../../../services/Review.ts";
import { Sessions } from "../../../services/Sessions.ts";
import { failed } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { commentsBrief } from "../../domain/review/briefs.ts";
import { presentThread } from "../../domain/review/present.ts";
import type { Author } from "../../domain/review/thread.ts";
import { paragraphs } from "../../domain/text/paragraphs.ts";
import { admit, type GateServices } from "../gate/hostGate.ts";
import type { Handlers } from "../handlers.ts";
import { onReview, openReview, recipientFor } from "./open.ts";

const authorOf = Effect.fnUntraced(function* (caller: Caller) {
  const card = (yield* (yield* Sessions).find(caller.session))?.card();
  const name = card?.agent?.name ?? card?.name ?? "An agent";
  return (
    caller.rights === "person" ? { kind: "person", name: "" } : { kind: "agent", name }
  ) satisfies Author;
});

/** Only the thread tells whether a call leaves the machine, so this part of the gate comes after the spec's. */
const askIfPublic = Effect.fnUntraced(function* (
  review: OpenReview,
  id: string,
  caller: Caller,
  summary: string,
  text = "",
) {
  const thread = yield* review.thread(id);
  if (caller.rights === "agent" && thread.origin === "github") {
    const detail = () => paragraphs(text, `The thread: ${presentThread(thread)}`);
    yield* Effect.scoped(admit("publishes", { target: undefined, input: {}, summary, detail }, caller));
  }
});

export const threadHandlers: Handlers<Checkpoints | Delivery | GateServices | Git | Review> = {
  "review comments": Effect.fnUntraced(function* (input, caller) {
    const review = yield* openReview(input, caller);
    const { threads } = yield* Effect.andThen(review.refresh, review.state);
    return threads.filter(({ isResolved }) => input.all || !isResolved);
  }),

  "review comment": onReview((review, thread, caller) =>
    Effect.flatMap(authorOf(caller), (author) => review.comment(thread, author)),
  ),

  "review reply": Effect.fnUntraced(function* (input, caller) {
    const review = yield* openReview(input, caller);
    const summary = `Post a reply on GitHub in your name${input.resolve ? ", and resolve its thread" : ""}`;
    yield* askIfPublic(review, input.thread, caller, summary, input.text);
    const thread = yield* review.reply(input.thread, input.text, yield* authorOf(caller));
    if (!input.resolve) {
      return thread;
    }
    return yield* Effect.mapError(review.setResolved(thread.id, true), ({ message }) =>
      failed(`The reply was added, but the thread is still open. ${message}`),
    );
  }),

  "review resolve": Effect.fnUntraced(function* (input, caller) {
    const review = yield* openReview(input, caller);
    yield* askIfPublic(review, input.thread, caller, "Resolve a thread on GitHub in your name");
    return yield* review.setResolved(input.thread, true);
  }),

  "review reopen": onReview((review, { thread }) => review.setResolved(thread, false)),
  "review edit": onReview((review, { comment, text }) => review.editComment(comment, text)),
  "review delete": onReview((review, { comment }) => Effect.as(review.deleteComment(comment), {})),

  "review send": Effect.fnUntraced(function* (input, caller) {
    const review = yield* openReview(input, caller);
    // A window sends what it shows, and no stranger's comment that has come in since.
    yield* caller.via === "window" ? Effect.void : review.refresh;
    const threads = input.threads?.length
      ? yield* Effect.forEach(new Set(input.threads), (id) => review.thread(id))
      : (yield* review.state).threads.filter(({ isResolved }) => !isResolved);
    if (threads.length === 0) {
      return yield* failed("There are no open comments. Add one with `ember review comment`.");
    }

    const session = yield* recipientFor(review, input, caller);
    const receipt = yield* (yield* Delivery).send(session, commentsBrief(threads, yield* review.prompts));
    yield* receipt.status === "failed" ? Effect.void : review.markSent(threads);
    return { receipt, threads: threads.map(({ id }) => id) };
  }),
};
