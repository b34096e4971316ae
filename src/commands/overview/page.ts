import * as Effect from "effect/Effect";
import { type Session, Sessions } from "../../../services/Sessions.ts";
import { failed } from "../../domain/commands/CommandError.ts";
import type { OpenQuestion } from "../../domain/delivery/inbox.ts";
import type { ShownQuestion } from "../../domain/overview/glimpse.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import type { Handlers } from "../handlers.ts";
import { resolveSession } from "../resolveSession.ts";

export const showQuestion = Effect.fnUntraced(function* ({ driver }: Session, question: OpenQuestion) {
  const screen = driver.dialogs ? yield* driver.dialogs.screen(question.id) : null;
  return { ...question, screen } satisfies ShownQuestion;
});

const findQuestion = Effect.fnUntraced(function* (given: string) {
  const id = given.trim().toLowerCase();
  for (const session of yield* (yield* Sessions).list) {
    const question = session.questions().find((open) => open.id === id);
    if (question !== undefined) {
      return { session, question };
    }
  }
  return yield* failed(
    `No session is asking "${oneLine(given, 40)}": it may have been answered, or have changed. Run \`ember inbox\`.`,
  );
});

export const overviewHandlers: Handlers<Sessions> = {
  "question show": Effect.fnUntraced(function* (input) {
    const { session, question } = yield* findQuestion(input.question);
    return yield* showQuestion(session, question);
  }),

  "question press": Effect.fnUntraced(function* ({ question: given, key, view }) {
    const { session, question } = yield* findQuestion(given);
    const { id } = question;
    const { driver } = session;
    if (driver.dialogs === undefined || !driver.questions().some((asked) => asked.id === id)) {
      return yield* failed(
        `That question is not in a terminal, so it takes no keys. Use \`ember answer ${id}\`.`,
      );
    }

    yield* driver.dialogs.press(id, key, view);
    return { id, session: session.id, key };
  }),

  seen: Effect.fnUntraced(function* (input, caller) {
    const { id, driver } = yield* resolveSession(input.session, caller);
    const { state, since } = driver.state().status;
    const seen = state === "done" && Math.floor(since) === (input.since ?? Math.floor(since));
    if (seen) {
      driver.markSeen?.();
    }
    return { id, seen };
  }),
};
