import * as Schema from "effect/Schema";
import { Layout, PaneId } from "./session.ts";

export const Conversation = Schema.Struct({ agent: Schema.String, id: Schema.String });
export type Conversation = typeof Conversation.Type;

export const SavedPane = Schema.Struct({
  id: PaneId,
  cwd: Schema.String,
  /** What its card was called, which stands until the new program has a title. */
  name: Schema.String,
  profile: Schema.NullOr(Schema.String),
  /** The agent that was running. Without a conversation, it starts a new one. */
  agent: Schema.NullOr(Schema.Struct({ id: Schema.String, conversation: Schema.NullOr(Schema.String) })),
  startedByAgent: Schema.Boolean,
  /** A sub-agent that inherited plan mode. */
  planning: Schema.optionalKey(Schema.Boolean),
});
export type SavedPane = typeof SavedPane.Type;

/** A terminal session as `state.db` keeps it. It holds no environment and no command line. */
export const SavedTerminal = Schema.Struct({
  version: Schema.Literal(1),
  panes: Schema.NonEmptyArray(SavedPane),
  layout: Layout,
});
export type SavedTerminal = typeof SavedTerminal.Type;
