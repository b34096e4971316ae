/** The loop's standing in words. Titles, criteria and verdicts are untrusted, so none can drive a terminal. */
import { describeDuration } from "../blocks/duration.ts";
import { counted } from "../text/counted.ts";
import { oneLine } from "../text/oneLine.ts";
import { paragraphs } from "../text/paragraphs.ts";
import { formatCost } from "../usage/format.ts";
import { loopPaths } from "./paths.ts";
import type { Initialised, Planned, WasReset } from "./results.ts";
import type { CheckReceipt, Receipt } from "./state.ts";
import type { CriterionReport, LoopStatus, PrdReport } from "./status.ts";
import { WHEREABOUTS_WORDS } from "./whereabouts.ts";

const LONGEST_REASON = 400;
const MOST_NAMED = 8;

export const CHECK_WORDS: Readonly<Record<CheckReceipt["result"], string>> = {
  passed: "passed",
  flaky: "passed on a second try",
  alreadyFailing: "failed, as it did before the slice",
  failed: "failed",
};

export function shortCommit(commit: string): string {
  return oneLine(commit).slice(0, 7);
}

/** Where the work is, what it cost and how long it took. */
export function receiptFacts({ commit, commits, branch, costUsd, milliseconds, agent }: Receipt): string {
  const work = commits.length > 1 ? `${commits.length} commits to` : "commit";
  const place =
    commit === null
      ? "no commit"
      : `${commits.length === 0 ? "already met at" : work} ${shortCommit(commit)}`;
  const facts = [
    branch === undefined ? place : `${place} on branch ${branch}`,
    costUsd === null ? "cost not reported" : formatCost(costUsd),
    describeDuration(milliseconds),
    ...(agent === undefined ? [] : [agent]),
  ];
  return oneLine(facts.join(" · "));
}

export function withoutReceipt({ ticked }: CriterionReport): string {
  return ticked
    ? "Ticked in the PRD. The loop has not checked it."
    : "No receipt: it was marked done outside this loop.";
}

function detailsOf(criterion: CriterionReport): ReadonlyArray<string> {
  const { stage, receipt, reason, slice, whereabouts = "present" } = criterion;
  if (receipt !== null) {
    const checks = receipt.checks.map(({ command, result }) => `${command} ${CHECK_WORDS[result]}`);
    return [
      ...(whereabouts === "present" ? [] : [WHEREABOUTS_WORDS[whereabouts]]),
      receiptFacts(receipt),
      `Checks: ${checks.join("; ") || "none"}`,
      `Verdict: ${receipt.verdict.summary}`,
    ];
  }
  if (stage === "done") {
    return [withoutReceipt(criterion)];
  }
  const fix =
    slice !== null && /:fix-\d+$/.test(slice) ? [`An attempt was reverted. Its slice is now ${slice}.`] : [];
  return reason === null ? fix : [reason];
}

function prdHeading({ id, title, done, total, priority, waitsFor, blockedBy }: PrdReport): string {
  const waiting = waitsFor.length > 0 ? [`waits for ${waitsFor.join(", ")}`] : [];
  const facts = [
    total === 0 ? "no criteria" : `${done} of ${total} done`,
    ...(priority === "normal" ? [] : [`priority ${priority}`]),
    ...(blockedBy === null ? waiting : [`blocked by ${blockedBy}`]),
  ];
  return `${oneLine(id)}  ${oneLine(`${title} · ${facts.join(" · ")}`)}`;
}

function presentPrd(prd: PrdReport): string {
  const rows = prd.criteria.flatMap((criterion) => {
    const start = `  ${criterion.stage.padEnd(8)}  ${oneLine(criterion.id)}  `;
    // The heading has said what the whole PRD waits for.
    const details = prd.waitsFor.length > 0 && criterion.stage !== "done" ? [] : detailsOf(criterion);
    return [
      start + oneLine(criterion.text),
      ...details.map((line) => " ".repeat(start.length) + oneLine(line, LONGEST_REASON)),
    ];
  });
  return [prdHeading(prd), ...rows].join("\n");
}

export function totalsOf({ prds }: Pick<LoopStatus, "prds">): {
  readonly done: number;
  readonly total: number;
} {
  return {
    done: prds.reduce((sum, { done }) => sum + done, 0),
    total: prds.reduce((sum, { total }) => sum + total, 0),
  };
}

export function hasEmptyPrd({ prds }: LoopStatus): boolean {
  return prds.some(({ total }) => total === 0);
}

export function nextStep(status: LoopStatus): string {
  const { done, total } = totalsOf(status);
  if (status.loop === "running") {
    return "A loop is running. `ember dash` shows it.";
  }
  if (status.faults.length > 0) {
    return "The loop will not start until each fault is mended.";
  }
  if (status.loop === "interrupted") {
    return "A loop was interrupted. `ember resume` finishes its slice.";
  }
  if (total === 0) {
    return `There are no criteria yet. Write a PRD in ${loopPaths.prds}, or have one written: ember plan "<what to build>"`;
  }
  if (status.next !== null) {
    return `Next is ${oneLine(status.next)}. \`ember run\` does it, and \`ember afk\` works on.`;
  }
  if (done === total) {
    return hasEmptyPrd(status) ? "Every criterion is done, but a PRD above has none." : "All is done.";
  }
  const isStuck = status.prds.some(({ criteria }) =>
    criteria.some(({ stage }) => /blocked|failed|unproven/.test(stage)),
  );
  return isStuck
    ? "Nothing can start. Reword what is stuck, or have it tried again with `ember reset`."
    : "Nothing can start: what is left waits for a PRD that has no criteria.";
}

function notices({
  faults = [],
  warnings,
}: {
  faults?: ReadonlyArray<string>;
  warnings: ReadonlyArray<string>;
}): string {
  return [
    ...faults.map((text) => `Fault: ${oneLine(text)}`),
    ...warnings.map((text) => `Warning: ${oneLine(text)}`),
  ].join("\n");
}

export function presentStatus(status: LoopStatus): string {
  const { done, total } = totalsOf(status);
  const cost = status.costUsd === null ? "" : `, for ${formatCost(status.costUsd)}`;
  const summary = total === 0 ? "" : `${done} of ${total} done${cost}. `;
  return paragraphs(...status.prds.map(presentPrd), notices(status), summary + nextStep(status));
}

function someOf(names: ReadonlyArray<string>): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return oneLine(names.slice(0, MOST_NAMED).join(", ")) + more;
}

export function presentInitialised(done: Initialised): string {
  const { changes, checks, skills, root } = done;
  const written = skills.filter(({ status }) => status === "installed" || status === "updated");
  const rows: ReadonlyArray<readonly [string, string]> = [
    ["Added", changes.added.length > 0 ? counted(changes.added.length, "slice") : ""],
    ["Reopened", someOf(changes.reopened)],
    ["Ticked", someOf(changes.ticked)],
    ["Removed", someOf(changes.removed)],
    [
      "Checks",
      checks.length > 0 ? `${checks.map((line) => oneLine(line)).join("; ")} (in ${loopPaths.config})` : "",
    ],
    [
      "Skill",
      someOf(written.map(({ file }) => (file.startsWith(root) ? file.slice(root.length + 1) : file))),
    ],
  ];
  const facts = rows.filter(([, text]) => text !== "").map(([name, text]) => name.padEnd(10) + text);
  return paragraphs(done.prds.map(prdHeading).join("\n"), facts.join("\n"), notices(done), nextStep(done));
}

export function presentPlanned(planned: Planned): string {
  const { file, title, criteria, costUsd } = planned;
  const cost = costUsd === null ? "" : `, for ${formatCost(costUsd)}`;
  const count = criteria.length === 1 ? "1 criterion" : `${criteria.length} criteria`;
  return paragraphs(
    [oneLine(title), ...criteria.map(({ id, text }) => `  ${id}  ${oneLine(text)}`)].join("\n"),
    notices(planned),
    `Wrote ${oneLine(file)}, with ${count}${cost}. Read it and edit it, then run \`ember init\` and \`ember afk\`.`,
  );
}

export function presentReset({ slices, forgotRun, removed, warnings }: WasReset): string {
  const forgotten =
    "The interrupted run is forgotten. What it changed or committed is still there, and was not judged: see `git status` and `git log`.";
  return paragraphs(
    slices.length === 0 ? "No slice was stuck." : `Pending again: ${someOf(slices)}.`,
    forgotRun ? forgotten : "",
    removed.length > 0 ? `Gone from the PRDs since it began, perhaps by its agent: ${someOf(removed)}.` : "",
    warnings.map((warning) => oneLine(warning)).join("\n"),
  );
}
