/** A check as the page and the commands show it, while it runs and afterwards. */
import * as Schema from "effect/Schema";
import { oneLine } from "../../text/oneLine.ts";
import { DAY_MILLISECONDS } from "../../time/durations.ts";
import { type SourceId, sourceIds, sourceNames } from "../sources.ts";

export const Source = Schema.Literals(sourceIds);

const Explained = Schema.Struct({ text: Schema.String, why: Schema.String });

export const SourceReport = Schema.Struct({
  source: Source,
  state: Schema.Literals(["waiting", "reading", "checked", "unreached", "cancelled"]),
  /** Epoch milliseconds. */
  since: Schema.Finite,
  /** Queries and tool calls that worked. */
  lookups: Schema.Int,
  /** Why it was not reached, or what a check that worked could not see. */
  problem: Schema.NullOr(Schema.String),
  added: Schema.Array(Schema.String),
  ticked: Schema.Array(Explained),
  /** Proposals that Ember turned down. */
  skipped: Schema.Array(Explained),
});
export type SourceReport = typeof SourceReport.Type;

export const CheckReport = Schema.Struct({
  startedAt: Schema.Finite,
  /** Its name. Null for a check that an agent made by itself, through the skill. */
  agent: Schema.NullOr(Schema.String),
  state: Schema.Literals(["running", "finished", "undone"]),
  sources: Schema.Array(SourceReport),
});
export type CheckReport = typeof CheckReport.Type;

export const CheckState = Schema.Struct({
  /** By source: when its last check that worked began. */
  lastChecked: Schema.Record(Schema.String, Schema.Finite),
  report: Schema.NullOr(CheckReport),
});
export type CheckState = typeof CheckState.Type;

export const neverChecked: CheckState = { lastChecked: {}, report: null };

const FIRST_LOOK_MILLISECONDS = 3 * DAY_MILLISECONDS;

export function waitingReport(state: CheckState, source: SourceId, now: number): SourceReport {
  const since = state.lastChecked[source] ?? now - FIRST_LOOK_MILLISECONDS;
  return { source, state: "waiting", since, lookups: 0, problem: null, added: [], ticked: [], skipped: [] };
}

/** Only a source that was reached has its time moved on. */
export function withSource(state: CheckState, report: CheckReport, changed: SourceReport): CheckState {
  const { source } = changed;
  const others = report.sources.filter((other) => other.source !== source);
  const sources = [...others, changed].sort((first, second) => first.source.localeCompare(second.source));
  const time = Math.max(report.startedAt, state.lastChecked[source] ?? 0);
  const lastChecked =
    changed.state === "checked" ? { ...state.lastChecked, [source]: time } : state.lastChecked;
  return { lastChecked, report: { ...report, sources } };
}

/** What had not ended by now never will. */
export function ended(report: CheckReport): CheckReport {
  if (report.state !== "running") {
    return report;
  }
  const sources = report.sources.map(
    (source): SourceReport =>
      source.state === "waiting" || source.state === "reading" ? { ...source, state: "cancelled" } : source,
  );
  return { ...report, state: "finished", sources };
}

export function hasChanges({ sources }: CheckReport): boolean {
  return sources.some(({ added, ticked }) => added.length + ticked.length > 0);
}

export function describeSource({ source, state, lookups, problem, added, ticked }: SourceReport): string {
  const counts =
    added.length + ticked.length === 0 ? "nothing new" : `${added.length} added, ${ticked.length} ticked`;
  const outcomes = {
    waiting: "waiting",
    reading: lookups === 0 ? "reading" : `reading (${lookups})`,
    checked: problem === null ? counts : `${counts}. ${problem}`,
    unreached: `not reached. ${problem}`,
    cancelled: "cancelled",
  };
  return `${sourceNames[source]}: ${outcomes[state]}`;
}

export function presentReport(report: CheckReport): string {
  const lines = report.sources.flatMap((source) => [
    describeSource(source),
    ...source.added.map((text) => `  added    ${oneLine(text)}`),
    ...source.ticked.map(({ text, why }) => `  ticked   ${oneLine(text)}: ${why}`),
    ...source.skipped.map(({ text, why }) => `  skipped  ${oneLine(text)}: ${why}`),
  ]);
  if (report.state === "undone") {
    return [...lines, "This check was undone."].join("\n");
  }
  return [...lines, ...(hasChanges(report) ? ["`ember todo check undo` takes this back."] : [])].join("\n");
}
