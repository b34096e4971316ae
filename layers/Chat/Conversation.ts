import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { findingsOf } from "../../src/domain/chat/actions.ts";
import { clip, clipOutput } from "../../src/domain/chat/clip.ts";
import type { EndEntry } from "../../src/domain/chat/entry.ts";
import type { ChatEvent } from "../../src/domain/chat/events.ts";
import { retryOf, titleOf } from "../../src/domain/chat/record.ts";
import { type ChatState, type Draft, noDraft, type Queued } from "../../src/domain/chat/state.ts";
import { unsentMessage } from "../../src/domain/chat/wording.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { limits } from "../../src/domain/limits.ts";
import { newId } from "../../src/domain/session/newId.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import type { Journal } from "./Journal.ts";
import { Requests } from "./Requests.ts";
import { Runner, type RunnerParts } from "./Runner.ts";
import type { ChatAgent } from "./startCli.ts";
import { type Outcome, Turn, type TurnParts } from "./Turn.ts";

/** In a slow repository the turn ends first, and its files are saved a little later. */
const LONGEST_SAVE = "4 seconds";

export interface ConversationParts extends Omit<TurnParts, "runner"> {
  readonly agent: ChatAgent;
  readonly scope: Scope.Scope;
  readonly start: RunnerParts["start"];
}

/** What became of a message. */
export type Fate =
  | { readonly message: string | null; readonly step: "begun" | "removed" }
  | {
      readonly message: string | null;
      readonly step: "ended";
      readonly end: EndEntry;
      readonly reply: string;
    };

/** One chat's turns: which message goes next, what the CLI's events do to the timeline, and how a turn ends. */
export class Conversation {
  readonly agent: ChatAgent;
  readonly journal: Journal;
  readonly runner: Runner;
  readonly requests: Requests;
  readonly fates = new Emitter<Fate>();
  turn: Turn | null = null;
  /** The terminal that has the conversation, or this chat itself while one is being opened. */
  #holder: SessionId | null = null;
  #isQueueHeld = true;
  #warmUps = 0;
  /** What came between the CLI's end of a turn and the timeline's. */
  #late: ChatEvent[] = [];
  readonly #parts: ConversationParts;

  constructor(parts: ConversationParts) {
    const { agent, journal, fork } = parts;
    this.#parts = parts;
    this.agent = agent;
    this.journal = journal;
    this.runner = new Runner({
      ...parts,
      emit: (event) => journal.together(() => this.#take(event)),
      lost: () => journal.together(() => this.#settle()),
      run: fork,
    });
    const sayNext = (text: string) => this.enqueue({ text, images: [] }, "ember");
    this.requests = new Requests({ agent, journal, runner: this.runner, sayNext });
    journal.entries.listen((entry) => {
      const findings = findingsOf(entry, journal.id, journal.record.cwd);
      if (findings.length > 0) {
        this.runner.running?.meter(findings);
      }
    });
  }

  get holder(): SessionId | null {
    return this.#holder;
  }

  state(): ChatState {
    const { record, timeline } = this.journal;
    return {
      capabilities: this.agent.chat.capabilities,
      phase: this.#phase(),
      terminal: this.#holder === this.journal.id ? null : this.#holder,
      planning: record.planning,
      queue: record.queue,
      isQueueHeld: this.#isQueueHeld && record.queue.some(({ from }) => from !== "brief"),
      error: record.error,
      asking: timeline.asking().map(({ id }) => id),
      turns: timeline.turn,
    };
  }

  /** Starts the CLI ahead of a message, so that its models are known and a fault shows at once. */
  warmUp(): Effect.Effect<void> {
    const { journal, runner } = this;
    this.#warmUps += 1;
    const end = (error: string | null) => {
      this.#warmUps -= 1;
      journal.update(error !== null && this.turn === null ? { error } : {});
    };
    return Effect.match(runner.ready, {
      onSuccess: () => end(null),
      onFailure: ({ message }) => end(message),
    });
  }

  /** Ember's own words go first, and so does what the user says while the queue is held. */
  enqueue(draft: Draft, from: Queued["from"], id = newId()): void {
    const { queue } = this.journal.record;
    const message = { id, ...draft, from };
    const goesFirst = from === "ember" || (from === "composer" && this.#isQueueHeld);
    this.#isQueueHeld &&= from === "brief";
    this.journal.together(() => {
      this.journal.update({ queue: goesFirst ? [message, ...queue] : [...queue, message] });
      this.advance();
    });
  }

  remove(id: string): Queued | undefined {
    const { queue } = this.journal.record;
    const message = queue.find((queued) => queued.id === id);
    if (message !== undefined) {
      this.journal.update({ queue: queue.filter((queued) => queued !== message) });
      this.fates.emit({ message: id, step: "removed" });
    }
    return message;
  }

  stop(): void {
    if (this.turn !== null) {
      this.#isQueueHeld = true;
      this.turn.stop();
      this.journal.touch();
    }
  }

  retry(): void {
    const { retry, error } = this.journal.record;
    this.#isQueueHeld = false;
    this.journal.together(() => {
      this.journal.update({ error: null, retry: null });
      if (retry !== null) {
        this.enqueue(retry, "ember");
      }
      this.advance();
      if (error !== null && this.turn === null && this.#holder === null) {
        this.#parts.fork(this.warmUp());
      }
    });
  }

  setHolder(holder: SessionId | null): void {
    this.#holder = holder;
    this.journal.together(() => this.advance());
  }

  /** Begins the next turn, if one may begin. A brief is held by no stop, but waits for a plan's verdict. */
  advance(): void {
    const { record, timeline } = this.journal;
    const isAsking = timeline.asking().length > 0;
    const message = record.queue.find(({ from }) => (from === "brief" ? !isAsking : !this.#isQueueHeld));
    if (message !== undefined && this.turn === null && this.#holder === null) {
      this.journal.update({ queue: record.queue.filter((queued) => queued !== message) });
      this.#begin(message);
    }
  }

  /** Gives an end to a turn that the host or the session did not outlast. */
  cutShort(outcome: Outcome): void {
    const { record, timeline } = this.journal;
    if (record.openTurn === null) {
      timeline.settleAll(true);
    } else {
      this.#writeEnd(outcome, null, timeline.last?.at ?? record.openTurn.startedAt);
    }
  }

  #phase(): ChatState["phase"] {
    if (this.#holder !== null) {
      return "terminal";
    }
    if (this.turn !== null) {
      return this.turn.isStopping ? "stopping" : "working";
    }
    if (this.runner.running !== null) {
      return "ready";
    }
    return this.#warmUps > 0 || this.runner.isStarting ? "starting" : "asleep";
  }

  #begin(message: Queued | null): void {
    const { journal } = this;
    const { timeline, record } = journal;
    const { text, images } = message ?? noDraft;
    const turn = new Turn({ ...this.#parts, runner: this.runner }, message);
    this.turn = turn;

    for (const { id } of message === null ? [] : timeline.asking().filter(({ kind }) => kind === "plan")) {
      timeline.withdraw(id);
    }
    timeline.beginTurn();
    if (message !== null) {
      timeline.add({ kind: "user", text, images, from: message.from });
    }
    journal.update({
      title: record.title ?? titleOf(text),
      openTurn: { message: { text, images }, startedAt: journal.now(), checkpoint: null, hasOutput: false },
      error: null,
      retry: null,
    });
    this.fates.emit({ message: message?.id ?? null, step: "begun" });
    const running = Effect.andThen(Effect.yieldNow, () => turn.run);
    this.#parts.fork(Effect.flatMap(running, (outcome) => this.#finish(turn, outcome)));
  }

  #finish(turn: Turn, outcome: Outcome): Effect.Effect<void> {
    const { journal } = this;
    return Effect.gen({ self: this }, function* () {
      const endedAt = journal.now();
      journal.together(() => {
        this.requests.forgetAll();
        journal.timeline.settleAll(outcome.outcome !== "stopped");
        if (outcome.outcome === "done") {
          this.#noteOutput();
        } else if (outcome.outcome === "stopped" && !turn.isUnderWay && turn.message?.text) {
          // The timeline shows it as said, so the next message may well build on it.
          const unsent = unsentMessage(clip(turn.message.text, limits.chatInputCharacters));
          journal.update({ untold: [...journal.record.untold, unsent] });
        }
      });
      const { checkpoints } = this.#parts;
      // A stop, or a slow repository, may have come before the turn learnt of its checkpoint.
      const isKnown = journal.record.openTurn?.checkpoint !== null;
      const checkpoint = isKnown
        ? undefined
        : yield* checkpoints.holdTurn(journal.id, turn.message?.text ?? "");
      yield* Effect.timeoutOption(checkpoints.endTurn(journal.id), LONGEST_SAVE);

      journal.together(() => {
        const { planning, plansFor } = journal.record;
        if (planning && plansFor === null && outcome.outcome === "done") {
          journal.timeline.proposeReply();
        }
        const end = this.#writeEnd(outcome, checkpoint?.id ?? null, endedAt);
        this.#isQueueHeld ||= outcome.outcome === "failed";
        this.turn = null;
        this.fates.emit({
          message: turn.message?.id ?? null,
          step: "ended",
          end,
          reply: journal.timeline.reply,
        });

        // A process that has gone since begins nothing.
        for (const event of this.#late.splice(0).filter(() => this.runner.running !== null)) {
          this.#take(event);
        }
        this.advance();
      });
      yield* journal.save;
    });
  }

  #writeEnd({ outcome, error, mark }: Outcome, checkpoint: string | null, endedAt: number): EndEntry {
    const { timeline, record } = this.journal;
    const { openTurn, conversation, cwd, planning } = record;
    const failure = outcome === "failed" ? clipOutput(error || `${this.agent.name} gave no reason.`) : null;
    const isMarked = conversation !== null && openTurn?.hasOutput === true;
    this.journal.update({
      openTurn: null,
      error: failure,
      retry: failure && openTurn ? retryOf(openTurn) : null,
    });
    return timeline.endTurn({
      outcome,
      error: failure,
      milliseconds: endedAt - (openTurn?.startedAt ?? endedAt),
      checkpoint: openTurn?.checkpoint ?? checkpoint,
      mark: isMarked ? { conversation, point: mark ?? null, cwd } : null,
      ...(planning && { planning }),
    });
  }

  /** The CLI has taken the prompt in, so it has a conversation to resume and knows what it was told. */
  #noteOutput(): void {
    const { openTurn, untold, conversation } = this.journal.record;
    const present = this.runner.conversation;
    if (openTurn !== null && (!openTurn.hasOutput || present !== conversation)) {
      this.journal.update({
        openTurn: { ...openTurn, hasOutput: true },
        conversation: present,
        branchOf: null,
        untold: untold.filter((text) => !this.turn?.told.includes(text)),
      });
    }
  }

  #settle(): void {
    this.requests.forgetAll();
    if (this.turn === null) {
      this.journal.timeline.settleAll(true);
      this.advance();
    }
  }

  #take(event: ChatEvent): void {
    const { timeline, record } = this.journal;
    if (this.turn?.isOver) {
      this.#late.push(event);
      return;
    }

    switch (event.type) {
      case "offer":
        this.journal.update({ offer: { ...record.offer, ...event.offer } });
        return;
      case "notice":
        timeline.notice(event.text);
        return;
      case "turnStarted":
        if (this.turn === null) {
          this.#begin(null);
        } else {
          this.turn.takeStart();
        }
        return;
      case "turnEnded":
        this.turn?.takeEnd(event);
        return;
      case "text":
      case "thinking":
        timeline.takeText(event, this.turn !== null);
        break;
      case "tool":
        timeline.takeTool(event);
        break;
      case "toolOutput":
        timeline.takeOutput(event);
        break;
      case "toolEnded":
        timeline.endTool(event);
        break;
      case "approvalAsked":
      case "questionAsked":
      case "planProposed":
      case "withdrawn":
        this.requests.take(event);
        this.advance();
        break;
      case "conversation":
      case "metered":
        return;
    }
    this.#noteOutput();
  }
}
