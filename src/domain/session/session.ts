import * as Schema from "effect/Schema";
import { PaneSummary } from "../pane/summary.ts";
import { LinkState } from "../remote/machine.ts";
import { Question } from "../status/question.ts";
import { Status } from "../status/status.ts";

export const SessionId = Schema.String.pipe(Schema.brand("SessionId"));
export type SessionId = typeof SessionId.Type;

export const PaneId = Schema.String.pipe(Schema.brand("PaneId"));
export type PaneId = typeof PaneId.Type;

/** How a session's panes share its space: one row or one column. */
export const Layout = Schema.Struct({
  direction: Schema.Literals(["row", "column"]),
  /** One for each pane, in order. They add up to 1. */
  shares: Schema.Array(Schema.Finite),
  active: PaneId,
  /** Only the active pane is shown. */
  zoomed: Schema.Boolean,
  /** What is typed into one pane goes to all. */
  broadcast: Schema.Boolean,
});
export type Layout = typeof Layout.Type;

/** One session as the sidebar shows it. */
export const Card = Schema.Struct({
  id: SessionId,
  /** The name to show: the one it was given, else its program's title, else its program. */
  name: Schema.String,
  /** Null while the name follows the program's title. */
  givenName: Schema.NullOr(Schema.String),
  /** The session whose agent started this one, while that is open. This card is nested under it. */
  parent: Schema.optionalKey(SessionId),
  cwd: Schema.String,
  /** The agent that runs there now. */
  agent: Schema.NullOr(Schema.Struct({ id: Schema.String, name: Schema.String })),
  status: Status,
  /** It printed something since a focused window last showed it. */
  unread: Schema.Boolean,
  /** Set while the state is `question` and the program asks something in particular. */
  question: Schema.NullOr(Question),
  panes: Schema.Array(PaneId),
  /** One for each pane, in order. */
  paneSummaries: Schema.optionalKey(Schema.Array(PaneSummary)),
  /** Null for a session that has no panes. */
  layout: Schema.NullOr(Layout),
  /** Set for a chat, which has no panes. */
  chat: Schema.optionalKey(Schema.Struct({ planning: Schema.Boolean })),
  /** Set for a session on another machine. Its `cwd` then starts with that machine's name, as in `build:~/src`. */
  remote: Schema.optionalKey(
    Schema.Struct({
      machine: Schema.String,
      /** Unless it is `connected`, the rest of the card is what was last heard. */
      link: LinkState,
      /** What that machine's own gate asks. */
      approval: Schema.optionalKey(
        Schema.Struct({
          id: Schema.String,
          text: Schema.String,
          detail: Schema.String,
          options: Schema.Array(Schema.String),
        }),
      ),
    }),
  ),
});
export type Card = typeof Card.Type;
