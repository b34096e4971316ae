/** The pane that shows the loop's activity, or all that is known of the chosen row. */

import { describeDuration } from "../../blocks/duration.ts";
import { clamp } from "../../number/clamp.ts";
import { oneLine } from "../../text/oneLine.ts";
import { formatCost } from "../../usage/format.ts";
import { CHECK_WORDS, nextStep, receiptFacts, withoutReceipt } from "../present.ts";
import { type ActivityLine, isInterleaved, isLive, type LiveSlice, type Step } from "../run/activity.ts";
import type { Attempt, LoopSnapshot } from "../snapshot.ts";
import type { Receipt } from "../state.ts";
import type { CriterionReport, PrdReport } from "../status.ts";
import { chosenRow, stageOf } from "../view/choice.ts";
import { WHEREABOUTS_WORDS } from "../whereabouts.ts";
import type { Box, Size } from "./box.ts";
import { type Color, joined, type Line, span, spread, strong, widthOf, wrap } from "./line.ts";
import { bar, clock, markOf, since, when } from "./marks.ts";
import type { Dash } from "./model.ts";

const LONGEST_TEXT = 2000;

interface Detail {
  readonly title: string;
  /** These stay in view above the lines. */
  readonly pinned: ReadonlyArray<Line>;
  readonly lines: ReadonlyArray<Line>;
  readonly showsEnd: boolean;
}

function prose(text: string, width: number, color?: Color, lead: Line = []): ReadonlyArray<Line> {
  return wrap(lead, span(oneLine(text, LONGEST_TEXT), color), width);
}

function fact(name: string, text: string, width: number, color?: Color): ReadonlyArray<Line> {
  return text === "" ? [] : prose(text, width, color, [span(name.padEnd(9), "quiet")]);
}

const STEPS: ReadonlyArray<readonly [Step, string]> = [
  ["preflight", "Pre-flight"],
  ["work", "Work"],
  ["commit", "Commit"],
  ["checks", "Checks"],
  ["evaluate", "Evaluate"],
  ["record", "Record"],
];

function stepsLine({ step, stepStartedAt }: LiveSlice, width: number, now: number): Line {
  const at = STEPS.findIndex(([name]) => name === (step === "revert" ? "record" : step));
  const steps = (isShort: boolean) =>
    STEPS.map(([, name], index): Line => {
      if (index === at) {
        return [
          strong(`● ${step === "revert" ? "Revert" : name}`, "accent"),
          span(` ${since(stepStartedAt, now)}`, "quiet"),
        ];
      }
      // A step that is behind is not one that passed, so it has no tick.
      return [
        span(index < at ? "●" : "○", index < at ? undefined : "quiet"),
        span(isShort ? "" : ` ${name}`, index < at ? undefined : "quiet"),
      ];
    });
  const whole = joined(steps(false), span(" ─ ", "border"));
  return widthOf(whole) <= width ? whole : joined(steps(true), span(" ─ ", "border"));
}

const KINDS: Readonly<Record<ActivityLine["kind"], readonly [string, Color | undefined]>> = {
  step: ["▸", "link"],
  text: [" ", undefined],
  tool: ["›", "quiet"],
  check: ["$", undefined],
  result: ["=", undefined],
  notice: ["·", undefined],
  warning: ["!", "attention"],
};

function activityLines(
  { at, slice, kind, text }: ActivityLine,
  width: number,
  namesSlice: boolean,
): ReadonlyArray<Line> {
  const [sign, color] = KINDS[kind];
  const lead = [
    span(width < 50 ? "" : `${clock(at)} `, "quiet"),
    span(namesSlice && slice !== null ? `${slice} ` : "", "quiet"),
    span(`${sign} `, color ?? "quiet"),
  ];
  const words = span(oneLine(text, LONGEST_TEXT), color, { bold: kind === "result" });
  return kind === "tool" ? [[...lead, words]] : wrap(lead, words, width);
}

function activityDetail(snapshot: LoopSnapshot, width: number, now: number): Detail {
  const { activity, faults, warnings } = snapshot;
  const namesSlice = activity !== null && isInterleaved(activity);
  const lines = activity?.lines.flatMap((line) => activityLines(line, width, namesSlice)) ?? [];
  if (activity !== null && isLive(activity)) {
    const pinned = activity.slices.flatMap((slice) => [
      spread(
        [strong(slice.id), span(`  ${slice.title}`)],
        [span(slice.workspace?.name ?? "", "quiet")],
        width,
      ),
      stepsLine(slice, width, now),
    ]);
    return { title: "Activity", pinned: pinned.length > 0 ? [...pinned, []] : [], lines, showsEnd: true };
  }

  const report = (activity?.ending?.report ?? "")
    .split("\n")
    .flatMap((text) => wrap([span(/^ */.exec(text)?.[0] ?? "")], span(text.trim()), width));
  const parts = [
    lines,
    activity?.ending ? report : [],
    warnings.flatMap((text) => prose(text, width, undefined, [span("! ", "attention")])),
    faults.flatMap((text) => prose(text, width, undefined, [span("✗ ", "bad")])),
    prose(nextStep(snapshot), width, "quiet"),
  ].filter((part) => part.length > 0);
  return {
    title: "Activity",
    pinned: [],
    lines: parts.flatMap((part, index) => (index > 0 ? [[], ...part] : part)),
    showsEnd: true,
  };
}

function receiptLines(receipt: Receipt, width: number): ReadonlyArray<Line> {
  const checks = receipt.checks.flatMap(({ command, result, milliseconds }, index) =>
    fact(
      index === 0 ? "Checks" : "",
      `${command} ${CHECK_WORDS[result]} · ${describeDuration(milliseconds)}`,
      width,
      result === "passed" ? undefined : "attention",
    ),
  );
  return [
    ...fact("Work", receiptFacts(receipt), width),
    ...(checks.length > 0 ? checks : fact("Checks", "None were run.", width)),
    ...fact("Verdict", receipt.verdict.summary, width),
    ...receipt.verdict.issues.flatMap((issue) => fact("", `· ${issue}`, width)),
  ];
}

function heading(text: string, width: number): ReadonlyArray<Line> {
  return wrap([], strong(oneLine(text, LONGEST_TEXT)), width);
}

function criterionLines(criterion: CriterionReport, width: number, now: number): ReadonlyArray<Line> {
  const { stage, receipt, reason, slice, completedAt, whereabouts = "present" } = criterion;
  const state = joined([
    [markOf(stage), span(` ${stage}`, markOf(stage).color)],
    ...[slice ?? "", when(completedAt, now)].map((text) => (text ? [span(text, "quiet")] : [])),
  ]);
  const rest =
    receipt === null
      ? prose(stage === "done" ? withoutReceipt(criterion) : (reason ?? ""), width)
      : receiptLines(receipt, width);
  const doubt = whereabouts === "present" ? [] : prose(WHEREABOUTS_WORDS[whereabouts], width, "attention");
  return [...heading(criterion.text, width), state, ...doubt, [], ...rest];
}

function attemptLines(attempt: Attempt, width: number, now: number): ReadonlyArray<Line> {
  const { title, sliceId, verdict, summary, costUsd, milliseconds, completedAt } = attempt;
  const mark = markOf(stageOf(verdict));
  const facts = [
    sliceId,
    when(completedAt, now),
    milliseconds === undefined ? "" : describeDuration(milliseconds),
    costUsd === null ? "" : formatCost(costUsd),
  ];
  const state = joined([
    [mark, span(` ${verdict}`, mark.color)],
    ...facts.map((text) => (text ? [span(text, "quiet")] : [])),
  ]);
  return [...heading(title || sliceId, width), state, [], ...prose(summary ?? "", width)];
}

function prdLines(prd: PrdReport, width: number): ReadonlyArray<Line> {
  const stages = [...Map.groupBy(prd.criteria, ({ stage }) => stage)].map(([stage, { length }]) => [
    markOf(stage),
    span(` ${length} ${stage}`),
  ]);
  return [
    ...heading(prd.title, width),
    bar(prd.done, prd.total, Math.min(width, 48)),
    stages.length > 0 ? joined(stages, span("   ")) : [span("It has no criteria.", "attention")],
    [],
    ...fact("File", prd.file, width),
    ...fact("Priority", prd.priority, width),
    ...fact("Needs", prd.dependsOn.join(", "), width),
    ...fact("Blocked", prd.blockedBy === null ? "" : `by ${prd.blockedBy}`, width, "attention"),
  ];
}

function detailOf(dash: Dash, width: number, now: number): Detail {
  const row = chosenRow(dash);
  const still = (title: string, lines: ReadonlyArray<Line>): Detail => ({
    title,
    pinned: [],
    lines,
    showsEnd: false,
  });
  switch (row?.kind) {
    case "prd":
      return still(`PRD ${row.prd.id}`, prdLines(row.prd, width));
    case "attempt":
      return still("Attempt", attemptLines(row.attempt, width, now));
    case "criterion":
      return still(
        `${row.criterion.receipt ? "Receipt for " : ""}${row.prd.id} ${row.criterion.id}`,
        criterionLines(row.criterion, width, now),
      );
    default:
      return activityDetail(dash.snapshot, width, now);
  }
}

export function detailBox(
  dash: Dash,
  { width, height }: Size,
  now: number,
): Box & { readonly first: number; readonly last: number } {
  const { title, lines, showsEnd, ...detail } = detailOf(dash, width, now);
  const pinned = detail.pinned.slice(0, Math.max(height - 1, 1));
  const room = height - pinned.length;
  const last = Math.max(lines.length - room, 0);
  const first = clamp(dash.detailTop ?? (showsEnd ? last : 0), 0, last);
  return {
    key: "4",
    title,
    note: showsEnd && first < last ? [span(`${last - first} more below`, "quiet")] : [],
    lines: [...pinned, ...lines.slice(first, first + room)],
    scroll: { first, total: last + height },
    first,
    last,
  };
}
