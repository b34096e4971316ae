import * as Schema from "effect/Schema";
import { PaneId, SessionId } from "../session/session.ts";

/** One line that `search` found. */
export const SearchHit = Schema.Struct({
  session: SessionId,
  /** The session's name. */
  name: Schema.String,
  pane: PaneId,
  line: Schema.Int,
  /** The line, or of a long one the part around the match. It is untrusted. */
  text: Schema.String,
  /** Where in `text` the first match is. */
  start: Schema.Int,
  length: Schema.Int,
});
export type SearchHit = typeof SearchHit.Type;

/** A match's line, and its place in that line's text, in UTF-16 units. */
export const Match = Schema.Struct({ line: Schema.Int, start: Schema.Int, length: Schema.Int });
export type Match = typeof Match.Type;

/** The matches nearest to a place in one pane, oldest first. */
export const Matches = Schema.Struct({
  matches: Schema.Array(Match),
  /** How many come before the first of these. */
  earlier: Schema.Int,
  total: Schema.Int,
});
export type Matches = typeof Matches.Type;
