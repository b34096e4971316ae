import * as Effect from "effect/Effect";
import { Checkpoints } from "../../../services/Checkpoints.ts";
import { Git } from "../../../services/Git.ts";
import { type OpenReview, Review } from "../../../services/Review.ts";
import { type Session, Sessions } from "../../../services/Sessions.ts";
import { failed } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import type { CheckoutReference } from "../../domain/review/fields.ts";

export function openReview(reference: CheckoutReference, caller: Caller) {
  return Review.use((review) => review.open(reference, caller));
}

/** The handler of a command that is one call on its review. */
export function onReview<Input extends CheckoutReference, Value, Failure, Services>(
  use: (review: OpenReview, input: Input, caller: Caller) => Effect.Effect<Value, Failure, Services>,
) {
  return (input: Input, caller: Caller) =>
    Effect.flatMap(openReview(input, caller), (review) => use(review, input, caller));
}

/** Of the sessions with an agent in that working tree: the one that is named or shown, else the last to work. */
export const agentsSession = Effect.fnUntraced(function* (
  { repository }: OpenReview,
  reference: CheckoutReference,
  caller: Caller,
) {
  const git = yield* Git;
  const sessions = yield* Sessions;
  const isThere = (session: Session) =>
    Effect.map(git.find(session.card().cwd), (found) => found?.root === repository.root);
  const withAgents = (yield* sessions.list).filter(
    (session) => session.card().agent !== null && !session.card().remote,
  );
  const there = yield* Effect.filter(withAgents, isThere);

  const named =
    reference.session === undefined
      ? caller.session
      : (yield* sessions.resolve(reference.session, caller)).id;
  const worked = (yield* (yield* Checkpoints).list(repository)).map(({ session }) => session);
  const preferred = [named, ...worked].flatMap((id) => there.filter((session) => session.id === id));
  return preferred[0] ?? there[0];
});

export const recipientFor = Effect.fnUntraced(function* (
  review: OpenReview,
  input: CheckoutReference & { readonly to?: string },
  caller: Caller,
) {
  const session =
    input.to === undefined
      ? yield* agentsSession(review, input, caller)
      : yield* (yield* Sessions).resolve(input.to, caller);
  return (
    session ??
    (yield* failed("No agent is running in that working tree. Start one there, then send it again."))
  );
});
