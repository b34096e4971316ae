/** Times here are the real clock's, because they are compared with those that agents write. */

import { setTimeout as delay } from "node:timers/promises";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import type { Attachment } from "../../services/Attachments.ts";
import type { Pane } from "../../services/Panes.ts";
import { catchUpBriefly, type Tail, type Transcripts } from "../../services/Transcripts.ts";
import type { MeteredLaunch, Usage } from "../../services/Usage.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import { type HookReader, isConversationId, type TranscriptEntry } from "../../src/domain/attach/attach.ts";
import type { AgentEvent } from "../../src/domain/status/agentEvent.ts";

/** A hook can come a moment before the transcript has the reply. The agent is waiting, so this is short. */
const REPLY_WAIT_MILLISECONDS = 1000;
const REPLY_POLL_MILLISECONDS = 25;

/** One launch of an agent in a pane: its conversation, its hooks and its transcript. */
export class AttachedAgent {
  readonly pane: Pane;
  readonly agent: Agent;
  readonly attachment: Attachment;
  readonly scope: Scope.Closeable;
  conversation: string | null = null;
  /** When its own transcript last showed a prompt. */
  promptedAt = 0;

  readonly #transcripts: Transcripts["Service"];
  readonly #readHook: HookReader | undefined;
  readonly #inOrder = Semaphore.makeUnsafe(1);
  #following: { readonly tail: Tail; readonly scope: Scope.Closeable } | null = null;
  /** Records from before this belong to the conversation's past, or to a turn that hooks have left behind. */
  #since = Date.now();
  /** Its last hook. What another conversation holds from before that was not written by this launch. */
  #heardAt = Date.now();
  #metered: MeteredLaunch | null = null;
  #file: string | null | undefined;
  #reply: string | null | undefined;

  constructor(pane: Pane, agent: Agent, attachment: Attachment, transcripts: Transcripts["Service"]) {
    this.pane = pane;
    this.agent = agent;
    this.attachment = attachment;
    this.scope = Scope.forkUnsafe(pane.scope);
    this.#transcripts = transcripts;
    this.#readHook = agent.attach.hooks?.();
  }

  /** False while it is suspended, and once it has gone. */
  get holdsPane(): boolean {
    return this.pane.tracker().agent?.id === this.agent.id;
  }

  get catchUp(): Effect.Effect<void> {
    return Effect.suspend(() => this.#following?.tail.catchUp ?? Effect.void);
  }

  /** Run once, before it enters a conversation or takes a hook. */
  startMetering(usage: Usage["Service"], resumes: boolean): Effect.Effect<void> {
    const { pane, agent, attachment, catchUp } = this;
    return Effect.gen({ self: this }, function* () {
      this.#metered = yield* usage.meter({
        session: pane.session,
        state: () => (pane.tracker().agent?.id === agent.id ? pane.tracker().status.state : "idle"),
        onChange: (listener) => pane.onSignal(listener),
        agent,
        place: attachment.place,
        resumes,
        catchUp,
      });
    }).pipe(Scope.provide(this.scope));
  }

  /** Gives the pane the conversation, which it forgets whenever the agent leaves the foreground. */
  claimPane(): void {
    const id = this.conversation;
    if (id !== null && this.holdsPane && this.pane.facts().conversation?.id !== id) {
      this.pane.setConversation({ agent: this.agent.id, id });
    }
  }

  enterConversation(
    id: string | null | undefined,
    file?: string | null,
    since = Date.now(),
  ): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      // A conversation can move to another file, as when it is resumed in another folder.
      const isFollowed = id === this.conversation && (!file || file === this.#file);
      if (!isConversationId(id) || isFollowed) {
        return;
      }
      const left = this.#following;
      this.#following = null;
      this.conversation = id;
      this.#file = file;
      this.#since = since;
      this.claimPane();
      if (left) {
        yield* Scope.close(left.scope, Exit.void);
      }

      const ownSince = Math.min(since, this.#heardAt);
      const count = this.#metered?.enter(id, ownSince);
      const rules = this.agent.attach.transcript;
      const where = file || rules?.locate(id, this.attachment.place);
      if (!where) {
        return;
      }

      const scope = Scope.forkUnsafe(this.scope);
      const read = rules?.reader();
      const onRecords = (records: ReadonlyArray<unknown>, found: string) => {
        count?.(records, found);
        if (read && this.#following?.scope === scope) {
          this.#takeEntries(read(records));
        }
      };
      const tail = yield* Scope.provide(this.#transcripts.follow(where, onRecords, ownSince), scope);
      this.#following = { scope, tail };
      yield* Scope.addFinalizer(scope, catchUpBriefly(tail.catchUp));
    });
  }

  /** Only if it is the user's, and has been written to since `time`. Gives whether it did. */
  enterIfInUse(id: string, time: number): Effect.Effect<boolean> {
    return Effect.gen({ self: this }, function* () {
      if (id === this.conversation || !(yield* this.#isUsers(id, time))) {
        return false;
      }
      yield* this.enterConversation(id);
      return true;
    }).pipe(this.#inOrder.withPermits(1), Effect.uninterruptible);
  }

  /** Gives whether it began a turn. */
  takeHook(name: string, payload: unknown): Effect.Effect<boolean> {
    return Effect.gen({ self: this }, function* () {
      const reading = this.#readHook?.(name, payload);
      const named = reading?.conversation;
      const isSide =
        isConversationId(named) && named !== this.conversation && !(yield* this.#isUsers(named, 0));
      if (!isSide) {
        yield* this.enterConversation(named, reading?.transcript);
      }
      this.#metered?.hook(name, payload);
      if (isSide) {
        return false;
      }
      if (named || reading?.events.length) {
        this.#heardAt = Date.now();
      }

      for (const event of reading?.events ?? []) {
        if (event.type === "turnStarted") {
          this.#since = Date.now();
          this.#reply = undefined;
        }
        this.#signal("hook", yield* this.#withReply(event));
      }
      return this.holdsPane && (reading?.events ?? []).some(({ type }) => type === "turnStarted");
    }).pipe(this.#inOrder.withPermits(1));
  }

  #isUsers(id: string, writtenSince: number): Effect.Effect<boolean> {
    const rules = this.agent.attach.transcript;
    if (!rules?.isUsers) {
      return Effect.succeed(true);
    }
    return Effect.map(
      this.#transcripts.changedSince(rules.locate(id, this.attachment.place), writtenSince),
      (found) => found.some(({ first }) => rules.isUsers?.(first)),
    );
  }

  #withReply(event: AgentEvent): Effect.Effect<AgentEvent> {
    return Effect.gen({ self: this }, function* () {
      if (event.type !== "turnFinished" || !this.agent.attach.transcript?.holdsReply) {
        return event;
      }

      const deadline = performance.now() + REPLY_WAIT_MILLISECONDS;
      yield* this.catchUp;
      while (this.#reply === undefined && performance.now() < deadline) {
        yield* Effect.promise(() => delay(REPLY_POLL_MILLISECONDS));
        yield* this.catchUp;
      }
      return { ...event, reply: this.#reply ?? null };
    });
  }

  #takeEntries(entries: ReadonlyArray<TranscriptEntry>): void {
    for (const { at, event } of entries.filter((entry) => entry.at >= this.#since)) {
      if (event.type === "turnStarted") {
        this.promptedAt = at;
      }
      if (event.type === "turnFinished" && this.agent.attach.transcript?.holdsReply) {
        this.#reply = event.reply;
      } else {
        this.#signal("transcript", event);
      }
    }
  }

  #signal(kind: "hook" | "transcript", event: AgentEvent): void {
    if (this.holdsPane) {
      this.pane.signal({ kind, event });
    }
  }
}
