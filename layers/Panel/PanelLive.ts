import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { Bridge } from "../../services/Bridge.ts";
import { Config } from "../../services/Config.ts";
import { Delivery } from "../../services/Delivery.ts";
import { type Asking, DocumentGone, Panel } from "../../services/Panel.ts";
import { Sessions } from "../../services/Sessions.ts";
import type { Store, StoreFailed } from "../../services/Store.ts";
import { isLoopback } from "../../src/domain/panel/address.ts";
import type { Draft } from "../../src/domain/panel/draft.ts";
import {
  emptyPanel,
  findReplaced,
  withAdded,
  withChanged,
  withReplaced,
} from "../../src/domain/panel/history.ts";
import {
  type Author,
  isAsking,
  type PanelDocument,
  type PanelQuestion,
} from "../../src/domain/panel/panel.ts";
import { answerBrief } from "../../src/domain/panel/wording.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { Addresses } from "./Addresses.ts";
import { AnswerWaits } from "./AnswerWaits.ts";
import { makeDiagramChecker } from "./diagramChecker.ts";
import { newDocument } from "./newDocument.ts";
import { makePanelRecords } from "./records.ts";
import { checkAsking, checkContent } from "./refusals.ts";
import { Shelf } from "./Shelf.ts";
import { serveDocument } from "./serveDocument.ts";

/** How much of an answer the panel goes on showing. The brief has all of it. */
const KEPT_ANSWER_CHARACTERS = 500;

export const PanelLive: Layer.Layer<Panel, StoreFailed, Bridge | Config | Delivery | Sessions | Store> =
  Layer.effect(
    Panel,
    Effect.gen(function* () {
      const sessions = yield* Sessions;
      const delivery = yield* Delivery;
      const config = yield* Config;
      const { url: origin } = yield* Bridge;
      const records = yield* makePanelRecords;
      const checkDiagrams = yield* makeDiagramChecker;
      const addresses = new Addresses(origin);
      const shelf = new Shelf(records, addresses, sessions);
      const waits = new AnswerWaits(shelf);
      /** Held from reading a panel to putting it back. */
      const lock = yield* Semaphore.make(1);
      const exclusively = <Value, Failure>(work: Effect.Effect<Value, Failure>) => lock.withPermit(work);

      yield* shelf.load();
      yield* sessions.changes.pipe(
        Stream.runForEach((cards) => Effect.ignore(shelf.followSessions(cards.map(({ id }) => id)))),
        Effect.forkScoped,
      );

      const find = Effect.fnUntraced(function* (id: string) {
        const message = "That document is no longer on the panel. Run `ember panel list`.";
        return (yield* shelf.find(id)) ?? (yield* new DocumentGone({ message }));
      });

      const draw = Effect.fnUntraced(function* (
        session: SessionId,
        draft: Draft,
        author: Author,
        replace: boolean,
      ) {
        const { content, format, title, language } = draft;
        yield* checkContent(content);
        const fresh = yield* newDocument({ title, format, language, author }, content);

        const panel = shelf.get(session);
        const earlier = replace ? findReplaced(panel, fresh) : undefined;
        const document = { ...fresh, id: earlier?.id ?? fresh.id };
        const next = earlier ? withReplaced(panel, document) : withAdded(panel, document);
        yield* shelf.put(next, { document: document.id, text: content });
        return { document, replaced: earlier !== undefined };
      }, exclusively);

      const ask = Effect.fnUntraced(function* (session: SessionId, asking: Asking) {
        const { text, options, detail } = asking;
        yield* checkAsking(shelf.get(session), asking);
        const question = { text, options, state: "open", answer: null } as const;
        const title = oneLine(text, 120);
        const document = yield* newDocument({ title, format: "markdown", author: "agent", question }, detail);
        yield* shelf.put(withAdded(shelf.get(session), document), { document: document.id, text: detail });
        return { document, replaced: false };
      }, exclusively);

      const openWebsite = Effect.fnUntraced(function* (session: SessionId, url: URL, author: Author) {
        // An address can carry a secret out, so one that an agent chose waits for the user unless it is local.
        const mayUseNetwork = author === "person" || isLoopback(url);
        const address = url.href;
        const document = yield* newDocument(
          { title: url.host, format: "website", author, address, mayUseNetwork },
          "",
        );

        const panel = shelf.get(session);
        const documents = panel.documents.filter((other) => other.address !== address);
        yield* shelf.put(withAdded({ ...panel, documents }, document));
        return { document, replaced: false, errors: [] };
      }, exclusively);

      /** Closes a question, and moves on to the next one. Gives the question as it was. */
      const settle = Effect.fnUntraced(function* (
        id: string,
        outcome: Pick<PanelQuestion, "state" | "answer">,
      ) {
        const found = yield* shelf.find(id);
        if (found?.document.question?.state !== "open") {
          const message = `No question "${oneLine(id, 40)}" is waiting: it may have been answered. Run \`ember inbox\`.`;
          return yield* new DocumentGone({ message });
        }

        const { session, document } = found;
        const question = found.document.question;
        const panel = withChanged(shelf.get(session), document.id, { question: { ...question, ...outcome } });
        yield* shelf.put({ ...panel, current: panel.documents.find(isAsking)?.id ?? panel.current });
        return { session, question };
      }, exclusively);

      const change = Effect.fnUntraced(function* (id: string, changed: Partial<PanelDocument>) {
        const { session } = yield* find(id);
        yield* shelf.put(withChanged(shelf.get(session), id, changed));
      }, exclusively);

      const answer = Effect.fnUntraced(function* (id: string, given: string, author: Author) {
        const outcome = { state: "answered", answer: oneLine(given, KEPT_ANSWER_CHARACTERS) } as const;
        const found = yield* shelf.find(id);
        const session = yield* sessions.find(found?.session);
        const isCopy = found?.document.copyOf !== undefined;
        // The usual refusal is found first, so that the card does not leave `question` and come back.
        if (session !== undefined && !isCopy && !waits.has(id)) {
          yield* session.driver.recipient;
        }

        const { question } = yield* settle(id, outcome);
        if (session === undefined) {
          return yield* new DocumentGone({
            message: "The session that asked is closed. Run `ember reopen`.",
          });
        }

        const brief = answerBrief(question.text, given, author === "agent");
        const relayed = isCopy ? session.driver.relayAnswer?.(id, given, author, brief) : undefined;
        const receipt = yield* (relayed ?? Effect.sync(() => waits.give(id, given, author))).pipe(
          Effect.mapError(({ message }) => new DocumentGone({ message })),
          Effect.flatMap((wasTaken) => (wasTaken ? Effect.succeed(null) : delivery.send(session, brief))),
          Effect.tapError(() => Effect.ignore(change(id, { question }))),
        );
        yield* Effect.ignore(
          change(id, { question: { ...question, ...outcome, brief: receipt?.id ?? null } }),
        );
        return receipt;
      }, Effect.uninterruptible);

      return Panel.of({
        draw: Effect.fnUntraced(function* (session, draft, author, replace) {
          const shown = yield* draw(session, draft, author, replace);
          return { ...shown, errors: yield* checkDiagrams(draft) };
        }),
        ask: Effect.fnUntraced(function* (session, asking) {
          const shown = yield* ask(session, asking);
          return { ...shown, errors: yield* checkDiagrams({ format: "markdown", content: asking.detail }) };
        }),
        openWebsite,
        clear: Effect.fnUntraced(function* (session) {
          const { length } = shelf.get(session).documents;
          yield* shelf.put(emptyPanel(session));
          return length;
        }, exclusively),

        answer,
        awaitAnswer: (id, seconds) => waits.awaitAnswer(id, seconds),
        briefOfAnswer: (id) => Effect.map(waits.untilClosed(id), (question) => question?.brief ?? null),
        dismiss: (id) => Effect.asVoid(settle(id, { state: "dismissed", answer: null })),
        allowNetwork: (id) => change(id, { mayUseNetwork: true }),

        mirror: (session, change, content) =>
          exclusively(Effect.suspend(() => shelf.put(change(shelf.get(session)), content))),
        content: records.content,

        get: (session) => Effect.sync(() => shelf.get(session)),
        find,
        arrange: Effect.fnUntraced(function* (session, decide) {
          const { current, isOpen, unseen } = decide(shelf.get(session));
          const panel = { ...shelf.get(session), current, isOpen, unseen };
          yield* shelf.put(panel);
          return panel;
        }, exclusively),
        changes: Stream.map(
          shelf.changes.stream(() => undefined),
          () => shelf.served(),
        ),
        serve: (path) => serveDocument({ origin, addresses, shelf, records, config }, path),
      });
    }),
  );
