import * as Schema from "effect/Schema";
import { SessionId } from "../session/session.ts";
import { oneLine } from "../text/oneLine.ts";

export const BriefId = Schema.String.pipe(Schema.brand("BriefId"));
export type BriefId = typeof BriefId.Type;

/** A receipt moves only forwards, and ends as `finished` or `failed`. */
export const BriefStatus = Schema.Literals(["queued", "delivered", "started", "finished", "failed"]);
export type BriefStatus = typeof BriefStatus.Type;

/** What has become of one brief. Times are in epoch milliseconds. */
export const Receipt = Schema.Struct({
  id: BriefId,
  session: SessionId,
  status: BriefStatus,
  /** What it waits for, or why it failed. */
  reason: Schema.String,
  /** The start of the brief, on one line. */
  preview: Schema.String,
  sentAt: Schema.Finite,
  /** Null until it has been submitted to the agent. */
  deliveredAt: Schema.NullOr(Schema.Finite),
  /** It failed before its agent got it, and has been neither sent again nor dismissed. */
  stranded: Schema.Boolean,
});
export type Receipt = typeof Receipt.Type;

export const Brief = Schema.Struct({
  ...Receipt.fields,
  text: Schema.String,
  /** Null until it has finished, and for a turn that said nothing. */
  reply: Schema.NullOr(Schema.String),
});
export type Brief = typeof Brief.Type;

export function hasEnded({ status }: Receipt): boolean {
  return status === "finished" || status === "failed";
}

/** Whether its session's card shows it. */
export function isOutstanding({ status, stranded }: Receipt): boolean {
  return status === "queued" || stranded;
}

export function presentReceipt({ id, status, reason }: Receipt): string {
  return `${id} ${status}: ${oneLine(reason)}`;
}
