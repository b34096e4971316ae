import * as Schema from "effect/Schema";
import { State } from "../status/status.ts";
import { Quoting } from "./quotePath.ts";

/** What a window knows of one pane of a session. */
export const PaneSummary = Schema.Struct({
  id: Schema.String,
  name: Schema.String,
  cwd: Schema.String,
  /** The id of the agent that runs there now. */
  agent: Schema.NullOr(Schema.String),
  state: State,
  reason: Schema.String,
  quoting: Quoting,
});
export type PaneSummary = typeof PaneSummary.Type;
