import { createHash } from "node:crypto";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import type { Pane } from "../../../services/Panes.ts";
import { AnswerFailed } from "../../../services/Sessions.ts";
import type { OpenQuestion } from "../../../src/domain/delivery/inbox.ts";
import type { Question } from "../../../src/domain/status/question.ts";
import { keyBytes } from "../../../src/domain/terminal/keyBytes.ts";
import { lookAfresh, within } from "./watchPane.ts";

const ID_CHARACTERS = 8;

/** How long a dialog may take to show the effect of a key. */
const KEY_PATIENCE = "10 seconds";

/** Moving the highlight changes the keys of the options, and not the question. */
function wordsOf({ kind, text, detail, options }: Question): string {
  return JSON.stringify([kind, text, detail, options.map(({ label }) => label)]);
}

function fail(message: string): Effect.Effect<never, AnswerFailed> {
  return Effect.fail(new AnswerFailed({ message }));
}

export const STALE_QUESTION =
  "That question has changed or been answered. Run `ember inbox` to see what is asked now.";

/** The question that a pane asks, and the keys that answer it. */
export class PaneQuestions {
  readonly #pane: Pane;
  readonly #answering = Semaphore.makeUnsafe(1);
  #answersGiven = 0;

  constructor(pane: Pane) {
    this.#pane = pane;
  }

  open(): OpenQuestion | null {
    const { question, status, facts } = this.#pane.tracker();
    if (question === null) {
      return null;
    }

    const asking = [this.#pane.id, status.since, this.#answersGiven, wordsOf(question)];
    const digest = createHash("sha256").update(JSON.stringify(asking)).digest("hex");
    // A dialog that no rule knows counts as a choice too, and so does an offer made outside a turn.
    const reading = facts.visit?.sight.reading;
    const isPlainChoice =
      question.kind === "choice" && reading?.view === "dialog" && reading.kind === "choice";
    return {
      ...question,
      id: `q${digest.slice(0, ID_CHARACTERS)}`,
      session: this.#pane.session,
      options: question.options.map(({ label }) => label),
      forPeopleOnly: !isPlainChoice || !facts.visit?.turn.working,
      since: status.since,
    };
  }

  /** One key at a time, each worked out from the screen as it is then: a lost arrow must not approve. */
  answer(id: string, option: number): Effect.Effect<void, AnswerFailed> {
    return Effect.gen({ self: this }, function* () {
      const pane = this.#pane;
      const keysNow = () =>
        this.open()?.id === id ? (pane.tracker().question?.options[option]?.keys ?? []) : [];
      // Someone may have just answered it by hand.
      yield* pane.settle;

      while (true) {
        yield* lookAfresh(pane);
        const keys = keysNow();
        const { screen, visit } = pane.tracker().facts;
        if (keys[0] === undefined || visit?.sight.doubtful) {
          return yield* fail(STALE_QUESTION);
        }

        pane.type(keyBytes(keys[0], screen?.applicationCursorKeys ?? false) ?? "");
        const hasMoved = yield* within(pane, KEY_PATIENCE, () => keysNow().join() !== keys.join());
        if (keys.length === 1) {
          this.#answersGiven++;
        }
        if (!hasMoved) {
          return yield* fail(
            `The dialog showed no effect of the key. See it with \`ember read ${pane.session}\`.`,
          );
        }
        if (keys.length === 1) {
          return;
        }
      }
    }).pipe(this.#answering.withPermit);
  }
}
