/** What a chat's card says. */
import type { OpenQuestion } from "../delivery/inbox.ts";
import type { PromptState } from "../status/question.ts";
import { errorReason, plainReasons, replyReason, toReason } from "../status/reasons.ts";
import type { State } from "../status/status.ts";
import type { Entry, ToolEntry } from "./entry.ts";
import type { ChatState } from "./state.ts";
import { doingWords } from "./toolWords.ts";

const chatReasons = {
  thinking: "Thinking",
  stopping: "Stopping",
  terminal: "Continued in a terminal",
} as const;

export interface ChatFacts {
  readonly chat: ChatState;
  readonly asked: OpenQuestion | undefined;
  readonly last: Entry | undefined;
  readonly running: ToolEntry | undefined;
  readonly isStarting: boolean;
  readonly reply: string;
  /** A turn has ended well, and nobody has looked. */
  readonly isUnseenDone: boolean;
}

export interface ChatVerdict {
  readonly state: State;
  readonly reason: string;
  readonly prompt: PromptState;
  readonly evidence: string;
}

function workingReason({ chat, last, running, isStarting }: ChatFacts): string {
  if (chat.phase === "stopping") {
    return chatReasons.stopping;
  }
  if (isStarting) {
    return plainReasons.starting;
  }
  if (running !== undefined) {
    return doingWords(running.tool);
  }
  return last?.kind === "thinking" ? chatReasons.thinking : plainReasons.working;
}

export function chatVerdict(facts: ChatFacts): ChatVerdict {
  const { chat, asked, last, reply, isUnseenDone } = facts;
  if (asked !== undefined && chat.phase !== "stopping") {
    const reason = toReason(asked.text) || plainReasons.question;
    return { state: "question", reason, prompt: "dialog", evidence: "The agent asked" };
  }
  if (chat.phase === "working" || chat.phase === "stopping") {
    return {
      state: "working",
      reason: workingReason(facts),
      prompt: facts.isStarting ? "starting" : "busy",
      evidence: "A turn is under way",
    };
  }
  if (chat.phase === "terminal") {
    const evidence = "A terminal has the conversation";
    return { state: "idle", reason: chatReasons.terminal, prompt: "absent", evidence };
  }
  if (chat.error !== null) {
    return {
      state: "error",
      reason: errorReason(chat.error),
      prompt: "ready",
      evidence: toReason(chat.error),
    };
  }
  if (isUnseenDone) {
    const reason = replyReason(reply) || plainReasons.done;
    return { state: "done", reason, prompt: "ready", evidence: "The turn ended" };
  }
  if (chat.phase === "starting") {
    return {
      state: "idle",
      reason: plainReasons.starting,
      prompt: "starting",
      evidence: "Its CLI is starting",
    };
  }
  const wasStopped = last?.kind === "end" && last.outcome === "stopped";
  const reason = wasStopped ? plainReasons.interrupted : replyReason(reply) || plainReasons.idle;
  return { state: "idle", reason, prompt: "ready", evidence: "No turn is under way" };
}
