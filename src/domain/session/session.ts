import * as Schema from "effect/Schema";
import { Status } from "../status/status.ts";

export const SessionId = Schema.String.pipe(Schema.brand("SessionId"));
export type SessionId = typeof SessionId.Type;

export const PaneId = Schema.String.pipe(Schema.brand("PaneId"));
export type PaneId = typeof PaneId.Type;

/** One session as the sidebar shows it. */
export const Card = Schema.Struct({
  id: SessionId,
  /** The name to show: the one it was given, else its program's title, else its program. */
  name: Schema.String,
  /** Null while the name follows the program's title. */
  givenName: Schema.NullOr(Schema.String),
  cwd: Schema.String,
  /** The agent that runs there now. */
  agent: Schema.NullOr(Schema.Struct({ id: Schema.String, name: Schema.String })),
  status: Status,
  /** It printed something since a focused window last showed it. */
  unread: Schema.Boolean,
  panes: Schema.Array(PaneId),
});
export type Card = typeof Card.Type;
