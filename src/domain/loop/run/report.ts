/** What `run`, `afk` and `resume` end with. */
import * as Schema from "effect/Schema";
import { describeDuration } from "../../blocks/duration.ts";
import { counted } from "../../text/counted.ts";
import { oneLine } from "../../text/oneLine.ts";
import { formatCost } from "../../usage/format.ts";
import { currentSlices } from "../order.ts";
import { CheckReceipt, type LoopState } from "../state.ts";
import { Stage, statusOf } from "../status.ts";
import { type Caps, LoopWorkspace } from "./activity.ts";
import { branchesNeeded } from "./choose.ts";
import { SliceResult } from "./journal.ts";

const TextOrNull = Schema.NullOr(Schema.String);

export const Attempt = Schema.Struct({
  id: Schema.String,
  prd: Schema.String,
  criteria: Schema.Array(Schema.String),
  title: Schema.String,
  /** `resume` finishes one that is `interrupted`. */
  result: Schema.Literals([...SliceResult.literals, "interrupted"]),
  summary: Schema.String,
  commit: TextOrNull,
  checks: Schema.Array(CheckReceipt),
  costUsd: Schema.NullOr(Schema.Finite),
  milliseconds: Schema.Finite,
});
export type Attempt = typeof Attempt.Type;

export const Undone = Schema.Struct({
  prd: Schema.String,
  criterion: Schema.String,
  text: Schema.String,
  slice: TextOrNull,
  stage: Stage,
  reason: TextOrNull,
});
export type Undone = typeof Undone.Type;

const StopKind = Schema.Literals([
  "finished",
  "maxSlices",
  "maxHours",
  "maxSpend",
  "rateLimited",
  "signedOut",
  "errors",
  "interrupted",
  "obstacle",
]);

export const Stop = Schema.Struct({ kind: StopKind, reason: Schema.String });
export type Stop = typeof Stop.Type;

export const LoopReport = Schema.Struct({
  outcome: Schema.Literals(["finished", "failed"]),
  stop: Stop,
  /** Those that it took, in the order that they ended. */
  slices: Schema.Array(Attempt),
  /** Every criterion that is not done, taken or not. */
  undone: Schema.Array(Undone),
  workspaces: Schema.Array(LoopWorkspace),
  /** Null if the agent reported none. */
  costUsd: Schema.NullOr(Schema.Finite),
  milliseconds: Schema.Finite,
  warnings: Schema.Array(Schema.String),
});
export type LoopReport = typeof LoopReport.Type;

const FAULTS: ReadonlyArray<Stop["kind"]> = ["rateLimited", "signedOut", "errors", "obstacle"];

/** A slice that failed and was then fixed has not been left failed, and one that was discarded was meant to be. */
export function outcomeOf(attempts: ReadonlyArray<Attempt>, stop: Stop): LoopReport["outcome"] {
  const lastResults = new Map(
    attempts.flatMap(({ prd, criteria, result }) => criteria.map((id) => [`${prd} ${id}`, result] as const)),
  );
  const isAllDone = [...lastResults.values()].every(
    (result) => result === "done" || (result === "abandoned" && stop.kind === "finished"),
  );
  return isAllDone && !FAULTS.includes(stop.kind) ? "finished" : "failed";
}

export function undoneIn(state: LoopState, unmerged: ReadonlySet<string>): ReadonlyArray<Undone> {
  return statusOf("", { state, faults: [], warnings: [] }, false).prds.flatMap((prd) => {
    const branches = branchesNeeded(state, prd.id, unmerged);
    const slices = currentSlices(state, prd.id);
    return prd.criteria
      .filter(({ status }) => status !== "done")
      .map(({ id, text, slice, stage, reason }): Undone => {
        const undone = { prd: prd.id, criterion: id, text, slice, stage, reason };
        const failed = state.slices[slices.get(id)?.fix?.of ?? ""];
        if (stage === "ready" && failed?.status === "failed") {
          return { ...undone, reason: `${failed.id} was reverted: ${failed.blockReason}` };
        }
        if (stage === "ready" && branches.length > 0) {
          const why = `It builds on ${branches.join(" and ")}. Merge that, or go on there with --workspace.`;
          return { ...undone, stage: "waiting", reason: why };
        }
        return undone;
      });
  });
}

export const NO_COST_WARNING =
  "The agent reports no cost, so the cap on spending cannot hold it. Only those on slices and time do.";

export const SPENDING_NOTICE =
  "Spending is as the agent reports it. Its last request and the judging of its work may pass the cap.";

export function describeCaps({ slices, hours, spendUsd }: Caps): string {
  return `Caps: ${counted(slices, "slice")}, ${counted(hours, "hour")}, ${formatCost(spendUsd)}.`;
}

/** Warnings that the work ahead will not fit the caps, by what the done slices cost so far. */
export function capWarnings(state: LoopState, pending: number, caps: Caps): ReadonlyArray<string> {
  const done = state.history.filter(({ verdict }) => verdict === "done").length;
  const ahead = Math.min(pending, caps.slices);
  const forecast = (amounts: ReadonlyArray<number>) =>
    done === 0 ? 0 : (amounts.reduce((sum, amount) => sum + amount, 0) / done) * ahead;
  const milliseconds = forecast(state.history.map((entry) => entry.milliseconds ?? 0));
  const costUsd = forecast(state.history.map((entry) => entry.costUsd ?? 0));
  const pace = `At the pace so far, ${counted(ahead, "slice")} would`;
  return [
    pending > caps.slices &&
      `${counted(pending, "slice")} are pending, which exceeds the cap of ${caps.slices}. Raise it with --max-slices.`,
    milliseconds > caps.hours * 3_600_000 &&
      `${pace} take ${describeDuration(milliseconds)}, which exceeds the cap. Raise it with --max-hours.`,
    costUsd > caps.spendUsd &&
      `${pace} cost ${formatCost(costUsd)}, which exceeds the cap. Raise it with --max-spend.`,
  ].filter((warning) => warning !== false);
}

const TITLE_CHARACTERS = 90;
const REASON_CHARACTERS = 400;
const SHORT_HASH = 7;

function spending({ costUsd, milliseconds }: Pick<Attempt, "costUsd" | "milliseconds">): string {
  return [...(costUsd === null ? [] : [formatCost(costUsd)]), describeDuration(milliseconds)].join(", ");
}

function doneLines(attempt: Attempt): ReadonlyArray<string> {
  const red = attempt.checks.filter(({ result }) => result === "alreadyFailing");
  return [
    `  ${attempt.id}  ${oneLine(attempt.title, TITLE_CHARACTERS)}  (${attempt.commit?.slice(0, SHORT_HASH)}, ${spending(attempt)})`,
    ...red.map(({ command }) => `    \`${oneLine(command)}\` was failing before it, and still is.`),
  ];
}

/** Those that only wait their turn are counted, and so are those that share a reason. */
function undoneLines({ undone, slices }: LoopReport): ReadonlyArray<string> {
  const lastAttempts = new Map(slices.map((attempt) => [attempt.id, attempt]));
  const groups = Map.groupBy(undone, ({ prd, slice, stage, reason }) => {
    const isOwnReason = lastAttempts.has(slice ?? "") || (stage === "ready" && reason !== null);
    return isOwnReason ? slice : `${prd} ${stage} ${reason}`;
  });

  return [...groups.values()].flatMap((group) => {
    const [{ prd, slice, text, stage, reason }] = group as [Undone];
    const attempt = lastAttempts.get(slice ?? "");
    const what =
      group.length > 1
        ? `${prd}  ${group.length} criteria`
        : `${slice ?? prd}  ${oneLine(text, TITLE_CHARACTERS)}`;
    const standing =
      attempt?.result ?? (stage === "ready" ? (reason === null ? "not reached" : "to be fixed") : stage);
    const why = attempt?.summary ?? reason;
    return [`  ${what}  (${standing})`, ...(why ? [`    ${oneLine(why, REASON_CHARACTERS)}`] : [])];
  });
}

function doneCount({ slices }: LoopReport): number {
  return slices.filter(({ result }) => result === "done").length;
}

/** For a card. */
export function headline(report: LoopReport): string {
  const tally = `${counted(doneCount(report), "slice")} done, ${report.undone.length} left.`;
  return report.slices.length === 0 ? report.stop.reason : `${tally} ${report.stop.reason}`;
}

export function presentReport(report: LoopReport): string {
  const { slices, workspaces, warnings, stop } = report;
  const under = (heading: string, lines: ReadonlyArray<string>) =>
    lines.length === 0 ? [] : [[heading, ...lines].join("\n")];
  const tally = `${counted(doneCount(report), "slice")} done, ${report.undone.length} left (${spending(report)}).`;
  const total = slices.length === 0 ? "" : `${tally} `;
  return [
    ...under("Done", slices.filter(({ result }) => result === "done").flatMap(doneLines)),
    ...under("Not done", undoneLines(report)),
    ...under(
      "Workspaces",
      workspaces.map(({ name, path }) => `  ${oneLine(name)}  ${oneLine(path)}`),
    ),
    ...under(
      "Warnings",
      warnings.map((warning) => `  ${oneLine(warning)}`),
    ),
    total + oneLine(stop.reason),
  ].join("\n\n");
}
