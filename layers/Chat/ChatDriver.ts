import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import {
  AnswerFailed,
  BriefFailed,
  type Driver,
  type DriverHost,
  type DriverState,
  NoRecipient,
  type ReportProgress,
} from "../../services/Sessions.ts";
import { ALLOW_FOR_SESSION, APPROVE_PLAN, REFUSE, toOpenQuestion } from "../../src/domain/chat/inbox.ts";
import { entryText } from "../../src/domain/chat/markdown.ts";
import { nameOf } from "../../src/domain/chat/record.ts";
import { chatVerdict } from "../../src/domain/chat/verdict.ts";
import type { OpenQuestion } from "../../src/domain/delivery/inbox.ts";
import { briefReasons } from "../../src/domain/delivery/reasons.ts";
import { cleanBrief, neverACommand } from "../../src/domain/delivery/typing.ts";
import { limits } from "../../src/domain/limits.ts";
import type { Reply } from "../../src/domain/overview/glimpse.ts";
import { newId } from "../../src/domain/session/newId.ts";
import { errorReason } from "../../src/domain/status/reasons.ts";
import { addChange, SEEN_MILLISECONDS } from "../../src/domain/status/tracker.ts";
import type { Conversation, Fate } from "./Conversation.ts";

/** What `ember read` gives with no count: about a screen. */
const SCREEN_LINES = 60;

/** It begins and ends, or else is removed. */
const FATES_OF_A_MESSAGE = 2;

/** A chat as a session: its card, its questions, and the way in for briefs. */
export class ChatDriver implements Driver {
  readonly settle = Effect.void;
  /** Looking at a chat needs no process. Its next message starts one. */
  readonly wake = Effect.void;
  readonly #conversation: Conversation;
  readonly #host: DriverHost;
  readonly #fork: (effect: Effect.Effect<void>) => void;
  #state: DriverState;
  #question: string | undefined;
  #isWatched = false;
  #looks = 0;
  #isUnread = false;
  #isUnseenDone = false;

  constructor(conversation: Conversation, host: DriverHost, fork: (effect: Effect.Effect<void>) => void) {
    this.#fork = fork;
    this.#conversation = conversation;
    this.#host = host;
    this.#state = this.#describe(undefined);

    const { journal, fates } = conversation;
    journal.changes.listen(() => this.#refresh());
    journal.entries.listen(() => {
      this.#isUnread = !this.#isWatched;
    });
    fates.listen((fate) => {
      if (fate.step === "ended") {
        this.#isUnseenDone = fate.end.outcome === "done";
      }
    });
  }

  state(): DriverState {
    return this.#state;
  }

  /** The rest is in the chats' own tables. */
  saved() {
    return { version: 1 };
  }

  read(lines = SCREEN_LINES): Effect.Effect<string> {
    const { journal } = this.#conversation;
    return Effect.gen(function* () {
      let rows: ReadonlyArray<string> = [];
      for (let before = journal.timeline.count + 1; before > 1 && rows.length <= lines; ) {
        const page = yield* journal.page(before, Math.min(lines + 1, limits.chatPageEntries));
        const texts = page.map(entryText).filter(Boolean);
        rows = [...texts.flatMap((text) => ["", ...text.split("\n")]), ...rows];
        before = page[0]?.id ?? 0;
      }
      const { error, retry } = journal.record;
      const startFailure = error !== null && retry === null ? ["", error] : [];
      return cleanBrief([...rows, ...startFailure].slice(-lines).join("\n"));
    }).pipe(Effect.catch(({ message }) => Effect.succeed(message)));
  }

  get discard(): Effect.Effect<void> {
    return Effect.suspend(() => {
      this.#conversation.cutShort({ outcome: "stopped" });
      return this.#conversation.journal.save;
    });
  }

  setWatched(watched: boolean): void {
    if (watched !== this.#isWatched) {
      this.#isWatched = watched;
      this.#isUnread &&= !watched;
      this.#refresh();
      this.#seeSoon();
    }
  }

  markSeen(): void {
    if (this.#isUnread || this.#isUnseenDone) {
      this.#isUnread = false;
      this.#isUnseenDone = false;
      this.#refresh();
    }
  }

  lastReply(): Reply | null {
    const { turn, journal } = this.#conversation;
    const text = journal.timeline.reply;
    return turn === null && text !== "" ? { text, source: "agent" } : null;
  }

  conversations() {
    const { agent, journal, runner } = this.#conversation;
    const id = runner.conversation ?? journal.record.conversation;
    return id === null ? [] : [{ agent: agent.id, id }];
  }

  isPlanning(): boolean {
    return this.#conversation.journal.record.planning;
  }

  pids(): ReadonlyArray<number> {
    const { running } = this.#conversation.runner;
    return running === null ? [] : [running.pid];
  }

  get recipient(): Effect.Effect<string, NoRecipient> {
    return Effect.suspend(() => {
      const { holder, agent } = this.#conversation;
      const message = `That chat goes on in the terminal ${holder}. Send it there, or close that first.`;
      return holder === null ? Effect.succeed(agent.id) : Effect.fail(new NoRecipient({ message }));
    });
  }

  deliver(_recipient: string, brief: string, report: ReportProgress) {
    const conversation = this.#conversation;
    return Effect.gen(function* () {
      const id = newId();
      const fates = yield* Queue.dropping<Fate>(FATES_OF_A_MESSAGE);
      const stopListening = conversation.fates.listen((fate) => {
        if (fate.message === id) {
          Queue.offerUnsafe(fates, fate);
        }
      });
      yield* Effect.addFinalizer(() => Effect.sync(stopListening));
      yield* Effect.addFinalizer(() => Effect.sync(() => conversation.remove(id)));

      conversation.enqueue({ text: neverACommand(brief), images: [] }, "brief", id);
      if (conversation.turn?.message?.id !== id) {
        yield* report({ step: "waiting", on: conversation.turn === null ? "dialog" : "busy" });
      }
      if ((yield* Queue.take(fates)).step === "removed") {
        return yield* new BriefFailed({ message: briefReasons.cancelled });
      }
      yield* report({ step: "delivered" });
      yield* report({ step: "started" });

      const fate = yield* Queue.take(fates);
      if (fate.step === "ended" && fate.end.outcome === "done") {
        return fate.reply || null;
      }
      const error = fate.step === "ended" ? fate.end.error : null;
      return yield* new BriefFailed({ message: error === null ? briefReasons.stopped : errorReason(error) });
    }).pipe(Effect.scoped);
  }

  questions(): ReadonlyArray<OpenQuestion> {
    const { id, timeline } = this.#conversation.journal;
    return timeline.asking().map((entry) => toOpenQuestion(entry, id));
  }

  answer(question: string, option: number): Effect.Effect<void, AnswerFailed> {
    const { journal, requests } = this.#conversation;
    return Effect.suspend(() => {
      const questions = this.questions();
      const index = questions.findIndex(({ id }) => id === question);
      const entry = journal.timeline.asking()[index];
      const label = questions[index]?.options[option];
      if (entry === undefined || label === undefined) {
        const message = "That question is no longer asked. Run `ember inbox`.";
        return Effect.fail(new AnswerFailed({ message }));
      }

      journal.together(() => {
        if (entry.kind === "plan") {
          requests.decidePlan(entry, label === APPROVE_PLAN, {
            plan: entry.text,
            isEdited: false,
            comment: null,
          });
        } else if (entry.kind === "question") {
          const hasOptions = (entry.questions[entry.answers.length]?.options.length ?? 0) > 0;
          requests.answer(entry, hasOptions ? [...entry.answers, [label]] : null);
        } else if (label === REFUSE) {
          requests.refuse(entry, null);
        } else {
          requests.allow(entry, label === ALLOW_FOR_SESSION);
        }
        this.#conversation.advance();
      });
      return Effect.void;
    });
  }

  #refresh(): void {
    const before = this.#state;
    const questionBefore = this.#question;
    const next = this.#describe(before);
    const facts = ({ name, status, unread, prompt, chat }: DriverState) => [
      name,
      status,
      unread,
      prompt,
      chat?.planning,
    ];
    const earlier = facts(before);
    if (this.#question === questionBefore && facts(next).every((fact, index) => fact === earlier[index])) {
      this.#host.printed();
      return;
    }

    this.#state = next;
    this.#host.changed();
    this.#seeSoon();
  }

  /** Passing through a chat on the way to another does not count as seeing it. */
  #seeSoon(): void {
    const look = ++this.#looks;
    if (this.#isWatched && this.#state.status.state === "done") {
      const see = Effect.sync(() => (look === this.#looks ? this.markSeen() : undefined));
      this.#fork(Effect.delay(see, SEEN_MILLISECONDS));
    }
  }

  #describe(before: DriverState | undefined): DriverState {
    const { journal, agent } = this.#conversation;
    const { record, timeline } = journal;
    const [asked] = this.questions();
    this.#question = asked?.id;

    const { state, reason, prompt, evidence } = chatVerdict({
      chat: this.#conversation.state(),
      asked,
      last: timeline.last,
      running: timeline.running().at(-1),
      isStarting: this.#conversation.runner.isStarting,
      reply: timeline.reply,
      isUnseenDone: this.#isUnseenDone,
    });
    const now = before === undefined ? (timeline.last?.at ?? journal.now()) : journal.now();
    const isSameState = before?.status.state === state;
    const isSame = isSameState && before.status.reason === reason;
    const source = "chat";
    const changes = before?.changes ?? [];
    return {
      name: nameOf({ ...record, givenName: null }),
      cwd: record.cwd,
      agent: { id: agent.id, name: agent.name },
      status: isSame
        ? before.status
        : { state, reason, source, since: isSameState ? before.status.since : now },
      unread: this.#isUnread,
      question: asked
        ? {
            kind: asked.kind,
            text: asked.text,
            detail: asked.detail,
            options: asked.options.map((label) => ({ label, keys: [] })),
          }
        : null,
      panes: [],
      layout: null,
      chat: { planning: record.planning },
      prompt,
      changes: isSame ? changes : addChange(changes, { time: now, state, reason, source, evidence }),
    };
  }
}
