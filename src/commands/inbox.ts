import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { Panel } from "../../services/Panel.ts";
import { Sessions } from "../../services/Sessions.ts";
import { badUsage, CommandError, failed } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { findOption, type OpenQuestion } from "../domain/delivery/inbox.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import type { Handlers } from "./handlers.ts";

const openQuestions = Effect.gen(function* () {
  const sessions = yield* (yield* Sessions).list;
  return sessions
    .flatMap((session) => session.questions().map((question) => ({ session, question })))
    .sort((left, right) => left.question.since - right.question.since);
});

/** With no options to choose from, what was given is the answer itself. */
const answerOnPanel = Effect.fnUntraced(function* (question: OpenQuestion, given: string, caller: Caller) {
  const { id, session, options } = question;
  if (caller.rights === "agent" && caller.session === session) {
    const message = "That is your own question to the user. End your turn, and wait for the answer.";
    return yield* new CommandError({ kind: "refused", message });
  }

  const found = findOption(options, given);
  if (Result.isFailure(found) && (options.length > 0 || given.trim() === "")) {
    return yield* badUsage(`${found.failure}. For your own words, run \`ember panel answer\`.`);
  }
  const option = Result.isSuccess(found) ? (options[found.success] ?? "") : given.trim();
  yield* (yield* Panel).answer(id, option, caller.rights);
  return { id, session, option };
});

export const inboxHandlers: Handlers<Panel | Sessions> = {
  inbox: Effect.fnUntraced(function* () {
    const open = yield* openQuestions;
    return open.map(({ session, question }) => ({ ...question, sessionName: session.card().name }));
  }),

  answer: Effect.fnUntraced(function* (input, caller) {
    const id = input.question.trim().toLowerCase();
    const found = (yield* openQuestions).find(({ question }) => question.id === id);
    if (found === undefined) {
      return yield* failed(
        `No question "${oneLine(input.question, 40)}" is waiting: it may have been answered, or have changed. Run \`ember inbox\`.`,
      );
    }

    const { session, question } = found;
    if (question.onPanel) {
      return yield* answerOnPanel(question, input.option, caller);
    }
    if (question.forPeopleOnly && caller.rights === "agent") {
      const message = "Only a person may answer that question, since it may grant rights. Ask the user to.";
      return yield* new CommandError({ kind: "refused", message });
    }
    if (question.options.length === 0) {
      return yield* failed(
        `That question shows no options. See it with \`ember read ${session.id}\`, and use \`ember key\`.`,
      );
    }

    const option = findOption(question.options, input.option);
    if (Result.isFailure(option)) {
      return yield* badUsage(option.failure);
    }
    yield* session.driver.answer(id, option.success);
    return { id, session: session.id, option: question.options[option.success] ?? "" };
  }),
};
