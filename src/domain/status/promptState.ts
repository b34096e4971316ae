// Whether a brief could be typed into a pane right now. Every doubt counts against it.
import type { Deadlines } from "./deadlines.ts";
import type { Facts, Visit } from "./facts.ts";
import type { PromptState } from "./question.ts";
import type { Verdict } from "./verdict.ts";

/** How long after a key the screen may not show its effect: once it has drawn since, and while it has not. */
const DRAWN_MILLISECONDS = 400;
const UNDRAWN_MILLISECONDS = 2000;

/** After Enter, the input box is empty a moment before the turn shows. */
const SUBMIT_MILLISECONDS = 1500;

/** An interrupted prompt is put back into the box a moment after the agent says that it has stopped. */
const REPORT_MILLISECONDS = 200;

/** A start-up dialog can follow the first input box, and the hook or report that announced it. */
const FIRST_BOX_MILLISECONDS = 400;

/** For this long, a screen that no rule knows may be one that is still being drawn. */
const UNFAMILIAR_MILLISECONDS = 3000;

function hasCaughtUp({ sight, turn }: Visit, { traffic, reports }: Facts, time: Deadlines): boolean {
  // A frame that was drawn for another reason says nothing of text that the box has yet to show.
  const awaitsText = traffic.typedText && turn.endedAt < traffic.inputAt;
  if (awaitsText || sight.sampledAt <= traffic.inputAt) {
    return time.passed(traffic.inputAt + UNDRAWN_MILLISECONDS);
  }
  const hasReportedEnd = reports.root?.state === "done" && reports.root.at > traffic.inputAt;
  const awaitsTurn = traffic.submitted && turn.endedAt < traffic.inputAt && !hasReportedEnd;
  return time.passed(traffic.inputAt + (awaitsTurn ? SUBMIT_MILLISECONDS : DRAWN_MILLISECONDS));
}

/** Without screen rules a draft or a menu cannot be seen, so any key since the agent last spoke may be one. */
function withoutScreen({ claim }: Visit, { reports, traffic }: Facts, verdict: Verdict): PromptState {
  const spokeAt = reports.root?.at ?? claim?.at;
  if (spokeAt === undefined) {
    return "starting";
  }
  if (verdict.state === "working") {
    return "busy";
  }
  return traffic.lineTyped || traffic.inputAt > spokeAt ? "draft" : "ready";
}

/** It reports its state and takes pastes, but has never drawn a box that the rules know, as after an update. */
function isUnfamiliar({ visit, reports, screen }: Facts): boolean {
  const hasShownNoBox = visit?.sight.reading.view === "unknown" && !visit.sight.hasShownBox;
  const hasDrawn = screen?.bracketedPaste === true && screen.rows.some((row) => row !== "");
  return hasShownNoBox && hasDrawn && reports.root !== null;
}

export function promptState(facts: Facts, verdict: Verdict, time: Deadlines): PromptState {
  const { visit, traffic, reports } = facts;
  if (visit === null || verdict.state === "exited") {
    return "absent";
  }

  const { reading, doubtful, titleSays } = visit.sight;
  if (verdict.state === "question" || reading.view === "dialog") {
    return "dialog";
  }
  if (visit.agent.status.screen === undefined) {
    return withoutScreen(visit, facts, verdict);
  }
  if (!visit.up) {
    return "starting";
  }

  const onlyBackground =
    reading.view === "composer" && reading.activity?.background && titleSays !== "working";
  if ((verdict.state === "working" || visit.turn.working !== null) && !onlyBackground) {
    return "busy";
  }
  if (isUnfamiliar(facts) && time.passed(visit.startedAt + UNFAMILIAR_MILLISECONDS)) {
    const prompt = withoutScreen(visit, facts, verdict);
    return prompt !== "ready" || time.passed((reports.root?.at ?? 0) + DRAWN_MILLISECONDS) ? prompt : "busy";
  }
  if (reading.view !== "composer") {
    return visit.turn.restingEntry === null ? "starting" : "dialog";
  }
  if (!reading.focused || doubtful !== null) {
    return "dialog";
  }
  if (reading.draft) {
    return "draft";
  }
  if (!hasCaughtUp(visit, facts, time)) {
    return traffic.submitted ? "busy" : "draft";
  }

  const hadTurn = visit.turn.startedAt >= visit.startedAt;
  if (!hadTurn && !time.passed(visit.sight.since + FIRST_BOX_MILLISECONDS)) {
    return "starting";
  }
  if (reports.root !== null && !time.passed(reports.root.at + REPORT_MILLISECONDS)) {
    return hadTurn ? "busy" : "starting";
  }
  return "ready";
}
