import * as Schema from "effect/Schema";
import { PortHolder } from "../port/holder.ts";
import { PaneId, SessionId } from "../session/session.ts";
import { GitStatus } from "./gitStatus.ts";

export const Checkout = Schema.Struct({
  /** The project's path. */
  project: Schema.String,
  /** The top of this working tree. In a worktree it is not the project's path. */
  root: Schema.String,
  /** Null until git has answered, and when it could not. */
  status: Schema.NullOr(GitStatus),
  /** Why it could not. */
  problem: Schema.NullOr(Schema.String),
});
export type Checkout = typeof Checkout.Type;

export const DevServer = Schema.Struct({ port: Schema.Int, url: Schema.String });
export type DevServer = typeof DevServer.Type;

export const PortConflict = Schema.Struct({ pane: PaneId, holder: PortHolder });
export type PortConflict = typeof PortConflict.Type;

export const Surrounding = Schema.Struct({
  session: SessionId,
  checkout: Schema.NullOr(Checkout),
  servers: Schema.Array(DevServer),
  conflict: Schema.NullOr(PortConflict),
});
export type Surrounding = typeof Surrounding.Type;
