/** What the host tells a window about loops. */
import * as Schema from "effect/Schema";
import { LoopActivity, Step } from "../run/activity.ts";
import { LoopSnapshot } from "../snapshot.ts";

/** One checkout. The activity changes every second, so the rest comes only when it differs. */
export const LoopNews = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("snapshot"), snapshot: LoopSnapshot }),
  Schema.Struct({ kind: Schema.Literal("activity"), activity: Schema.NullOr(LoopActivity) }),
  Schema.Struct({ kind: Schema.Literal("problem"), message: Schema.String }),
]);
export type LoopNews = typeof LoopNews.Type;

export function loopNews(earlier: LoopSnapshot | undefined, snapshot: LoopSnapshot): LoopNews {
  const rest = (whole: LoopSnapshot | undefined): string => JSON.stringify({ ...whole, activity: null });
  return rest(earlier) === rest(snapshot)
    ? { kind: "activity", activity: snapshot.activity }
    : { kind: "snapshot", snapshot };
}

const { root, session, state, slicesDone, startedAt } = LoopActivity.fields;

/** Enough of a running loop for a card. */
export const RunningLoop = Schema.Struct({
  root,
  session,
  state,
  slicesDone,
  startedAt,
  slices: Schema.Array(Schema.Struct({ id: Schema.String, step: Step })),
});
export type RunningLoop = typeof RunningLoop.Type;

export function runningLoopOf({
  root,
  session,
  state,
  slicesDone,
  startedAt,
  slices,
}: LoopActivity): RunningLoop {
  return {
    root,
    session,
    state,
    slicesDone,
    startedAt,
    slices: slices.map(({ id, step }) => ({ id, step })),
  };
}
