/** Times here are the real clock's, because they are compared with those that agents write. */

import { setTimeout as delay } from "node:timers/promises";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import type { Attachment } from "../../services/Attachments.ts";
import type { Pane } from "../../services/Panes.ts";
import type { Tail, Transcripts } from "../../services/Transcripts.ts";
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
      this.conversation = id;
      this.#file = file;
      this.#since = since;
      this.claimPane();

      const rules = this.agent.attach.transcript;
      if (!rules) {
        return;
      }
      if (this.#following) {
        yield* Scope.close(this.#following.scope, Exit.void);
      }

      const scope = Scope.forkUnsafe(this.scope);
      const read = rules.reader();
      const where = file || rules.locate(id, this.attachment.place);
      const follow = this.#transcripts.follow(where, (records) => this.#takeEntries(read(records)));
      this.#following = { scope, tail: yield* Scope.provide(follow, scope) };
    });
  }

  takeHook(name: string, payload: unknown): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const reading = this.#readHook?.(name, payload);
      if (yield* this.#isSideConversation(reading?.conversation)) {
        return;
      }
      yield* this.enterConversation(reading?.conversation, reading?.transcript);

      for (const event of reading?.events ?? []) {
        if (event.type === "turnStarted") {
          this.#since = Date.now();
          this.#reply = undefined;
        }
        this.#signal("hook", yield* this.#withReply(event));
      }
    }).pipe(this.#inOrder.withPermits(1));
  }

  #isSideConversation(id: string | null | undefined): Effect.Effect<boolean> {
    const rules = this.agent.attach.transcript;
    if (!rules?.isUsers || !isConversationId(id) || id === this.conversation) {
      return Effect.succeed(false);
    }
    return Effect.map(
      this.#transcripts.changedSince(rules.locate(id, this.attachment.place), 0),
      (found) => !found.some(({ first }) => rules.isUsers?.(first)),
    );
  }

  #withReply(event: AgentEvent): Effect.Effect<AgentEvent> {
    return Effect.gen({ self: this }, function* () {
      if (event.type !== "turnFinished" || !this.agent.attach.transcript?.holdsReply) {
        return event;
      }

      const deadline = Date.now() + REPLY_WAIT_MILLISECONDS;
      yield* this.catchUp;
      while (this.#reply === undefined && Date.now() < deadline) {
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
