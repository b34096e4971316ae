import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type { Pane } from "../../../services/Panes.ts";
import {
  AnswerFailed,
  BriefFailed,
  type Dialogs,
  type NoRecipient,
  type ReportProgress,
} from "../../../services/Sessions.ts";
import type { OpenQuestion } from "../../../src/domain/delivery/inbox.ts";
import { briefReasons } from "../../../src/domain/delivery/reasons.ts";
import type { QuestionKey, QuestionScreen } from "../../../src/domain/overview/glimpse.ts";
import type { TerminalPane } from "../TerminalPane.ts";
import { chooseRecipient, deliverToPane, recipientIn } from "./deliverToPane.ts";
import { PaneQuestions, STALE_QUESTION } from "./PaneQuestions.ts";
import { within } from "./watchPane.ts";

/** How long a command that has just been entered may take to turn out to be an agent. */
const LAUNCH_MILLISECONDS = 3000;

const stale = Effect.fail(new AnswerFailed({ message: STALE_QUESTION }));

const awaitLaunch = Effect.fnUntraced(function* (pane: Pane) {
  yield* pane.settle;
  const { inputAt, submitted } = pane.tracker().facts.traffic;
  const remaining = inputAt + LAUNCH_MILLISECONDS - (yield* Clock.currentTimeMillis);
  if (submitted && remaining > 0) {
    yield* within(pane, Math.min(remaining, LAUNCH_MILLISECONDS), () => pane.tracker().agent !== null);
  }
});

export interface CourierPanes {
  all(): ReadonlyArray<TerminalPane>;
  active(): TerminalPane;
}

interface Post {
  readonly questions: PaneQuestions;
  readonly closed: Deferred.Deferred<never, BriefFailed>;
}

/** Takes briefs and answers to the right one of a session's panes. */
export class Courier implements Dialogs {
  readonly #panes: CourierPanes;
  readonly #posts = new WeakMap<TerminalPane, Post>();

  constructor(panes: CourierPanes) {
    this.#panes = panes;
  }

  /** An agent whose name was typed a moment ago is about to be there. */
  get recipient(): Effect.Effect<string, NoRecipient> {
    const choose = Effect.suspend(() => chooseRecipient(this.#panes.all(), this.#panes.active()));
    return Effect.catch(choose, () => Effect.andThen(awaitLaunch(this.#panes.active().pane), choose));
  }

  deliver(
    recipient: string,
    brief: string,
    report: ReportProgress,
  ): Effect.Effect<string | null, BriefFailed> {
    return Effect.suspend(() => {
      const member = this.#panes.all().find((candidate) => recipientIn(candidate) === recipient);
      return member === undefined
        ? Effect.fail(new BriefFailed({ message: briefReasons.agentLeft }))
        : Effect.raceFirst(Deferred.await(this.#postOf(member).closed), deliverToPane(member, brief, report));
    });
  }

  questions(): ReadonlyArray<OpenQuestion> {
    return this.#panes.all().flatMap((member) => this.#postOf(member).questions.open() ?? []);
  }

  answer(question: string, option: number): Effect.Effect<void, AnswerFailed> {
    return Effect.suspend(() => this.#asking(question)?.answer(question, option) ?? stale);
  }

  press(question: string, key: QuestionKey, view?: string): Effect.Effect<void, AnswerFailed> {
    return Effect.suspend(() => this.#asking(question)?.press(question, key, view) ?? stale);
  }

  screen(question: string): Effect.Effect<QuestionScreen | null> {
    return Effect.suspend(() => this.#asking(question)?.screen ?? Effect.succeed(null));
  }

  /** For a pane that is closed while its session goes on. */
  dismiss(member: TerminalPane): Effect.Effect<void> {
    const failure = new BriefFailed({ message: briefReasons.paneClosed });
    return Effect.asVoid(Deferred.fail(this.#postOf(member).closed, failure));
  }

  #asking(question: string): PaneQuestions | undefined {
    const all = this.#panes.all().map((member) => this.#postOf(member).questions);
    return all.find((questions) => questions.open()?.id === question);
  }

  #postOf(member: TerminalPane): Post {
    const post = this.#posts.get(member) ?? {
      questions: new PaneQuestions(member.pane),
      closed: Deferred.makeUnsafe(),
    };
    this.#posts.set(member, post);
    return post;
  }
}
