import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { Panel } from "../../services/Panel.ts";
import { Permissions } from "../../services/Permissions.ts";
import { Sessions } from "../../services/Sessions.ts";
import { badUsage, failed, refused } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { findOption, type OpenQuestion } from "../domain/delivery/inbox.ts";
import { FOR_PEOPLE } from "../domain/permission/keys.ts";
import { isRemoteId } from "../domain/remote/ids.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import type { Handlers } from "./handlers.ts";

const openQuestions = Effect.gen(function* () {
  const sessions = yield* (yield* Sessions).list;
  return sessions
    .flatMap((session) => session.questions().map((question) => ({ session, question })))
    .sort((left, right) => left.question.since - right.question.since);
});

/** The question with this id, if it still waits and is one that the caller may answer. */
export const answerableQuestion = Effect.fnUntraced(function* (given: string, caller: Caller) {
  const id = given.trim().toLowerCase();
  const found = (yield* openQuestions).find(({ question }) => question.id === id);
  if (found === undefined) {
    return yield* failed(
      `No question "${oneLine(given, 40)}" is waiting: it may have been answered, or have changed. Run \`ember inbox\`.`,
    );
  }

  const { forPeopleOnly, onPanel, session } = found.question;
  if (caller.rights === "agent" && forPeopleOnly) {
    return yield* refused(FOR_PEOPLE);
  }
  if (caller.rights === "agent" && onPanel && caller.session === session) {
    return yield* refused("That is your own question to the user. End your turn, and wait for the answer.");
  }
  return found;
});

/** With no options to choose from, what was given is the answer itself. */
const answerOnPanel = Effect.fnUntraced(function* (question: OpenQuestion, given: string, caller: Caller) {
  const { id, session, options } = question;

  const found = findOption(options, given);
  if (Result.isFailure(found) && (options.length > 0 || given.trim() === "")) {
    return yield* badUsage(`${found.failure}. For your own words, run \`ember panel answer\`.`);
  }
  const option = Result.isSuccess(found) ? (options[found.success] ?? "") : given.trim();
  yield* (yield* Panel).answer(id, option, caller.rights);
  return { id, session, option };
});

export const inboxHandlers: Handlers<Panel | Permissions | Sessions> = {
  inbox: Effect.fnUntraced(function* () {
    const open = yield* openQuestions;
    return open.map(({ session, question }) => ({ ...question, sessionName: session.card().name }));
  }),

  answer: Effect.fnUntraced(function* (input, caller) {
    const { session, question } = yield* answerableQuestion(input.question, caller);
    const { id } = question;
    if (question.onPanel) {
      return yield* answerOnPanel(question, input.option, caller);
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
    const label = question.options[option.success] ?? "";
    yield* question.isApproval && !isRemoteId(id)
      ? (yield* Permissions).answer(id, label)
      : session.driver.answer(id, option.success);
    return { id, session: session.id, option: label };
  }),
};
