// When a stronger signal has been overtaken by what the agent shows, and must yield.
import { type Claim, isBackground } from "./claims.ts";
import type { Deadlines } from "./deadlines.ts";
import type { Facts, Visit } from "./facts.ts";
import type { Report } from "./reports.ts";
import { type Sight, showsActivity, showsQuestion } from "./sight.ts";

/** How long the screen may lag behind a hook or a report. */
const LAG_MILLISECONDS = 700;

/** How long an agent may take to draw a turn, or a dialog, that a hook has announced. */
const ANNOUNCE_MILLISECONDS = 3000;

/** On a busy machine, a spinner can stand still for this long and then go on. */
const STALL_MILLISECONDS = 3000;

function hasLasted(sight: Sight, claimedAt: number, time: Deadlines): boolean {
  return time.passed(Math.max(claimedAt, sight.since) + LAG_MILLISECONDS);
}

/** A dialog that was drawn after the claim is newer. One drawn before it may be about to go. */
function isOvertakenByDialog(sight: Sight, claimedAt: number, time: Deadlines): boolean {
  return showsQuestion(sight) && (sight.since > claimedAt || hasLasted(sight, claimedAt, time));
}

/** A program keeps its own reports true, so only a plain contradiction counts against one. */
export function isReportStale(report: Report, { sight }: Visit, time: Deadlines): boolean {
  const { reading } = sight;
  if (reading.view !== "composer") {
    return report.state !== "blocked" && isOvertakenByDialog(sight, report.at, time);
  }

  switch (report.state) {
    case "working": {
      const hasStopped =
        reading.activity === null && reading.ending !== null && reading.ending.state !== "done";
      return hasStopped && !reading.draft && sight.since > report.at && hasLasted(sight, report.at, time);
    }
    case "blocked": {
      // A picker can wait above a draft, and a child can be blocked out of sight.
      const wasAnswered = sight.dialogAt >= report.at && !reading.draft;
      return wasAnswered && hasLasted(sight, report.at, time);
    }
    default:
      return reading.activity !== null && !reading.activity.background && hasLasted(sight, report.at, time);
  }
}

function isWorkStale(claim: Claim, { sight, turn }: Visit, { traffic }: Facts, time: Deadlines): boolean {
  if (isBackground(claim)) {
    return turn.startedAt > claim.at && turn.working === null;
  }
  if (turn.working !== null) {
    return false;
  }
  if (turn.endedAt > claim.at) {
    return true;
  }

  const patience = claim.event === "turnStarted" ? ANNOUNCE_MILLISECONDS : LAG_MILLISECONDS;
  const wasStopped = traffic.stopKeyAt >= claim.at && time.passed(traffic.stopKeyAt + LAG_MILLISECONDS);
  return sight.reading.view === "composer" && (wasStopped || time.passed(claim.at + patience));
}

function isQuestionStale(claim: Claim, { agent, sight }: Visit, facts: Facts, time: Deadlines): boolean {
  const { reading } = sight;
  if (agent.status.screen === undefined) {
    return facts.traffic.inputAt > claim.at;
  }
  if (reading.view !== "composer") {
    return false;
  }

  // While the spinner runs, the tool has been approved, by the user or by the agent's own settings.
  if (showsActivity(reading) || sight.dialogAt >= claim.at) {
    return true;
  }
  return !reading.draft && time.passed(claim.at + ANNOUNCE_MILLISECONDS);
}

/** Hooks are silent on Esc, on a refusal and on an approval, so a claim holds only while the screen allows. */
export function isClaimStale(claim: Claim, visit: Visit, facts: Facts, time: Deadlines): boolean {
  const { agent, sight, turn } = visit;
  if (claim.state === "question") {
    return isQuestionStale(claim, visit, facts, time);
  }
  if (isOvertakenByDialog(sight, claim.at, time)) {
    return true;
  }
  if (claim.state === "working") {
    const wasStoppedUnseen = agent.status.screen === undefined && facts.traffic.stopKeyAt > claim.at;
    return wasStoppedUnseen || isWorkStale(claim, visit, facts, time);
  }

  const isNewerTurn =
    turn.startedAt > claim.at + LAG_MILLISECONDS || (turn.startedAt > claim.at && claim.state === "idle");
  if (
    isNewerTurn ||
    (turn.outcome?.state === "error" && claim.state !== "error" && turn.endedAt > claim.at)
  ) {
    return true;
  }

  // The end-of-turn hook runs before the turn is over, and may fire on an error too. Wait for the screen
  // to say which, unless it has stopped moving.
  if (claim.state === "done" && turn.working !== null) {
    const isSettling = turn.quietSince !== null && sight.reading.view === "composer";
    const patience = showsActivity(sight.reading) ? STALL_MILLISECONDS : LAG_MILLISECONDS;
    return isSettling || !time.passed(Math.max(claim.at, facts.traffic.outputAt) + patience);
  }
  if (claim.state === "done") {
    return turn.outcome?.state === "error" && turn.endedAt > claim.at - ANNOUNCE_MILLISECONDS;
  }
  return showsActivity(sight.reading) && hasLasted(sight, claim.at, time);
}
