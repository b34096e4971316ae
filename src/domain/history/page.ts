import * as Schema from "effect/Schema";

/** A run of whole lines, as text with colours and links. Each but the last ends in a line feed. */
export const HistoryPage = Schema.Struct({
  firstLine: Schema.Int,
  text: Schema.String,
  /** Nothing older is kept. */
  isOldest: Schema.Boolean,
  /** It ends with the last line of the screen. */
  isNewest: Schema.Boolean,
});
export type HistoryPage = typeof HistoryPage.Type;
