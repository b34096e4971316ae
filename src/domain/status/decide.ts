// Fuses the facts into one verdict: OSC 7501, hooks, transcript, title and screen, in that order of trust.
import type { Deadlines } from "./deadlines.ts";
import {
  bellVerdict,
  commandVerdict,
  exitVerdict,
  partingVerdict,
  printingVerdict,
  refusedFlagVerdict,
  reportVerdict,
  restingVerdict,
} from "./decidePlain.ts";
import type { Facts, Visit } from "./facts.ts";
import { signOfLeaving } from "./presence.ts";
import { errorReason, plainReasons } from "./reasons.ts";
import { leadingReport, type Reports } from "./reports.ts";
import { showsQuestion } from "./sight.ts";
import { isClaimStale, isReportStale } from "./staleness.ts";
import { endingVerdict } from "./turn.ts";
import type { Verdict } from "./verdict.ts";

/** After this long with no prompt, the agent is running as an ordinary command, or looks unfamiliar. */
const START_UP_MILLISECONDS = 30_000;

const VAGUE_REASONS: ReadonlyArray<string> = [
  plainReasons.idle,
  plainReasons.working,
  plainReasons.question,
  plainReasons.done,
  plainReasons.error,
];

function byReport(visit: Visit, facts: Facts, time: Deadlines): Verdict | null {
  const report = leadingReport(facts.reports);
  if (report === null || isReportStale(report, visit, time)) {
    return null;
  }

  const verdict = reportVerdict(report, visit.agent.status.messages);
  // A rejected key leaves nothing to answer: the turn has failed, and the prompt is back.
  if (verdict.question?.kind === "login" && visit.sight.reading.view === "composer") {
    return {
      state: "error",
      reason: errorReason(report.message),
      source: "program",
      evidence: verdict.evidence,
    };
  }
  return verdict;
}

function byClaim(visit: Visit, facts: Facts, time: Deadlines): Verdict | null {
  const { claim } = visit;
  return claim === null || isClaimStale(claim, visit, facts, time) ? null : claim;
}

function bySight({ sight, turn, up }: Visit): Verdict | null {
  const { reading, title, titleSays } = sight;

  // Any dialog is a question at start-up or in a turn. Otherwise it may be a menu.
  if (reading.view === "dialog") {
    const isAsking =
      showsQuestion(sight) || !up || titleSays === "asking" || (turn.working && titleSays !== "working");
    if (isAsking) {
      const { question, evidence } = reading;
      return { state: "question", reason: question.text, source: "screen", evidence, question };
    }
  }
  if (titleSays === "asking" && reading.view === "unknown") {
    return { state: "question", reason: plainReasons.question, source: "title", evidence: title };
  }
  return turn.working ?? turn.outcome;
}

function byDefault(visit: Visit, facts: Facts, time: Deadlines): Verdict {
  const { agent, up, appeared, startedAt, sight } = visit;
  const hasRules = agent.status.screen !== undefined;
  if (hasRules && up) {
    return { state: "idle", reason: plainReasons.idle, source: "screen", evidence: "No turn is running" };
  }
  if (hasRules && !time.passed(Math.max(startedAt, sight.dialogAt) + START_UP_MILLISECONDS)) {
    return {
      state: "idle",
      reason: plainReasons.starting,
      source: "process",
      evidence: "Its prompt is not up yet",
    };
  }

  const quiet = { state: "idle", reason: "Quiet", source: "output", evidence: "It is not printing" } as const;
  return (
    bellVerdict(facts, time) ??
    (hasRules && !appeared ? commandVerdict(facts) : null) ??
    printingVerdict(facts, time) ??
    quiet
  );
}

/** The strongest signal decides the state, but a weaker one that agrees may know more about it. */
function enrich(
  verdict: Verdict,
  others: ReadonlyArray<Verdict | null>,
  { sight }: Visit,
  { root }: Reports,
): Verdict {
  const { reading } = sight;
  // A screen that is older than the report may still end with the turn before.
  const isCurrent = root === null || sight.sampledAt >= root.at;
  const isQuiet = isCurrent && reading.view === "composer" && reading.activity === null;
  const shown = isQuiet && reading.ending ? endingVerdict(reading.ending, reading.reply) : null;
  const reasons = [verdict, ...others, verdict.state === "idle" ? null : shown]
    .filter((other) => other?.state === verdict.state)
    .map((other) => other?.reason);
  if (verdict.state === "done" && isQuiet) {
    reasons.push(reading.reply ?? undefined);
  }
  const reason =
    reasons.find((text) => text !== undefined && !VAGUE_REASONS.includes(text)) ?? verdict.reason;

  if (verdict.state !== "question" || reading.view !== "dialog") {
    return { ...verdict, reason };
  }

  // What the program calls a permission stays one, however its dialog is worded.
  const stated = verdict.question?.kind ?? "choice";
  const kind = reading.question.kind === "choice" ? stated : reading.question.kind;
  const asked = VAGUE_REASONS.includes(reason) ? reading.question.text : reason;
  return { ...verdict, reason: asked, question: { ...reading.question, kind } };
}

function decideForAgent(visit: Visit, facts: Facts, time: Deadlines): Verdict {
  const farewell = facts.options.outputOnly ? signOfLeaving(visit, facts, time) : null;
  if (farewell !== null) {
    return { state: "exited", reason: `${visit.agent.name} exited`, source: "screen", evidence: farewell };
  }

  const claimed = byClaim(visit, facts, time);
  const seen = bySight(visit);
  const verdict = byReport(visit, facts, time) ?? claimed ?? seen;
  return verdict ? enrich(verdict, [claimed, seen], visit, facts.reports) : byDefault(visit, facts, time);
}

export function decide(facts: Facts, time: Deadlines): Verdict {
  if (facts.exit && facts.options.kind === "program" && facts.visit === null && facts.departed === null) {
    return partingVerdict(facts.exit, facts.reports);
  }
  if (facts.exit) {
    const neverAppeared = facts.visit !== null && !facts.visit.appeared ? facts.visit.agent : null;
    return { ...exitVerdict(facts.exit), ...(neverAppeared && refusedFlagVerdict(facts, neverAppeared)) };
  }
  if (facts.visit) {
    return decideForAgent(facts.visit, facts, time);
  }

  const report = leadingReport(facts.reports);
  if (report) {
    return reportVerdict(report);
  }
  return (
    bellVerdict(facts, time) ?? commandVerdict(facts) ?? printingVerdict(facts, time) ?? restingVerdict(facts)
  );
}
