import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { AgentCatalog } from "../../../services/AgentCatalog.ts";
import { AgentRunner } from "../../../services/AgentRunner.ts";
import type { Checkpoints } from "../../../services/Checkpoints.ts";
import { Delivery } from "../../../services/Delivery.ts";
import type { Git } from "../../../services/Git.ts";
import type { OpenReview, Review } from "../../../services/Review.ts";
import type { Sessions } from "../../../services/Sessions.ts";
import { badUsage, failed } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { draftPrompt, failureBrief } from "../../domain/review/briefs.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import type { Handlers } from "../handlers.ts";
import { startSession } from "../startSession.ts";
import { agentsSession, onReview, openReview, recipientFor } from "./open.ts";

const Draft = Schema.Struct({ title: Schema.NonEmptyString, body: Schema.String });

type Services =
  | AgentCatalog
  | AgentRunner
  | Checkpoints
  | Delivery
  | Git
  | Review
  | Sessions
  | Effect.Services<ReturnType<typeof startSession>>;

const findCheck = Effect.fnUntraced(function* (review: OpenReview, typed: string) {
  const pull = yield* review.pull;
  const isCalled = (name: string) => name.toLowerCase() === typed.trim().toLowerCase();
  const check = pull.checks.find(({ id }) => isCalled(id)) ?? pull.checks.find(({ name }) => isCalled(name));
  if (check === undefined) {
    return yield* failed(`There is no check "${oneLine(typed, 80)}". See \`ember review checks\`.`);
  }
  return { pull, check };
});

const inTerminal = Effect.fnUntraced(function* (
  review: OpenReview,
  args: ReadonlyArray<string>,
  caller: Caller,
) {
  const program = { kind: "command", program: "git", args } as const;
  return (yield* startSession({ program, folder: review.repository.root, name: `git ${args[0]}`, caller }))
    .id;
});

export const pullHandlers: Handlers<Services> = {
  "review checks": onReview((review) => Effect.map(review.pull, ({ checks }) => checks)),

  "review log": Effect.fnUntraced(function* (input, caller) {
    const review = yield* openReview(input, caller);
    const { pull, check } = yield* findCheck(review, input.check);
    return { text: yield* review.log(pull, check) };
  }),

  "review fix": Effect.fnUntraced(function* (input, caller) {
    const review = yield* openReview(input, caller);
    const { pull, check } = yield* findCheck(review, input.check);
    if (check.status !== "failed" && check.status !== "canceled") {
      return yield* failed(`${oneLine(check.id, 80)} has not failed. See \`ember review checks\`.`);
    }
    const session = yield* recipientFor(review, input, caller);
    const log = yield* Effect.orElseSucceed(review.log(pull, check), () => undefined);
    return yield* (yield* Delivery).send(session, failureBrief(pull, check, log, yield* review.prompts));
  }),

  "review commit": Effect.fnUntraced(function* (input, caller) {
    const review = yield* openReview(input, caller);
    const prepared = yield* review.prepareCommit(input);
    const { files, heldBack, words } = prepared;
    return input.terminal
      ? { files, heldBack, commit: null, session: yield* inTerminal(review, words, caller) }
      : { files, heldBack, commit: yield* review.runCommit(prepared), session: null };
  }),

  "review push": Effect.fnUntraced(function* (input, caller) {
    const review = yield* openReview(input, caller);
    const prepared = yield* review.preparePush(input);
    const { remote, branch, words } = prepared;
    const session = yield* input.terminal
      ? inTerminal(review, words, caller)
      : Effect.as(review.runPush(prepared), null);
    return { remote, branch, session };
  }),

  "review draft": Effect.fnUntraced(function* (input, caller) {
    const { environment } = caller;
    const review = yield* openReview(input, caller);
    const prompt = draftPrompt(
      yield* review.draftMaterial(input.of ?? "pr", input.except ?? []),
      yield* review.prompts,
    );
    const wanted = input.agent ?? (yield* agentsSession(review, input, caller))?.card().agent?.id;
    const agent = yield* (yield* AgentCatalog).choose(wanted, environment);

    const { answer } = yield* (yield* AgentRunner).structured(
      { agent: agent.id, prompt, cwd: review.repository.root, access: { mode: "readOnly" }, environment },
      Draft,
    );
    return { title: oneLine(answer.title, 256), body: answer.body.trim() };
  }),

  "review pr": onReview((review) => review.pull),
  "review pr create": onReview((review, input) => review.createPull(input, input.draft ?? false)),

  "review pr edit": Effect.fnUntraced(function* (input, caller) {
    if (input.title === undefined && input.body === undefined && !input.ready) {
      return yield* badUsage("Say what to change, with --title, --body or --ready.");
    }
    return yield* (yield* openReview(input, caller)).editPull(input, input.ready ?? false);
  }),

  "review merge preview": onReview((review) => review.planMerge),
  "review merge": onReview((review, { head, method }) => review.merge(head, method)),
};
