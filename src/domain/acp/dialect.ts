/**
 * What the Agent Client Protocol leaves open, and each CLI settles in its own way. `connectAcp` and one of
 * these make a chat's runtime.
 */
import type { ClientApp, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { ChatEvent } from "../chat/events.ts";
import type { FileEdit, ToolKind } from "../chat/tool.ts";
import type { Tokens } from "../usage/usage.ts";

/** What one update says of a call beyond the protocol's own fields. What it leaves out stays as it was. */
export interface CallReading {
  readonly name?: string | undefined;
  readonly kind?: ToolKind | undefined;
  readonly detail?: string | undefined;
  readonly edits?: ReadonlyArray<FileEdit> | undefined;
  readonly output?: string | undefined;
  /** A command that exited with an error is `completed` to the protocol. */
  readonly failed?: boolean | undefined;
  /** A rule kept it from running. */
  readonly refused?: boolean | undefined;
  /** The call of the sub-agent that makes it, or true for the latest that is running. */
  readonly parent?: string | true | undefined;
  /** It has an entry of another kind, such as a question. */
  readonly isHidden?: boolean | undefined;
}

/** The CLI's own words, sent as if they were the model's. An `error` counts only as a turn's last words. */
export interface Aside {
  readonly kind: "notice" | "error" | "noise";
  readonly text: string;
}

/** What a CLI's extension of the protocol may use. */
interface Conversation {
  isPlanning(): boolean;
  /** Dropped outside a turn. */
  emit(event: ChatEvent): void;
}

/** Made anew for each process. */
export interface Dialect {
  readonly name: string;
  /** Completes "In a terminal, …". */
  readonly signIn: string;
  /** `isRequest` is true for the call in a request for permission. */
  readCall(update: ToolCallUpdate, isRequest: boolean): CallReading;
  readAside?(chunk: string): Aside | null;
  /** The turn's own tokens, from the `usage` of a prompt's response. */
  turnTokens?(reported: Tokens): Tokens;
  /** Its sub-agents' words and context are reported as if they were the conversation's own. */
  readonly mixesSubagentsIn?: boolean;
  /** Handles methods of its own. */
  extend?(app: ClientApp, conversation: Conversation): void;
  /**
   * For a CLI that asks Ember before each call, and so changes mode as it runs: why it cannot be held to
   * plan mode, or null. Without this, its launch must hold it.
   */
  planObstacle?(): string | null;
}
