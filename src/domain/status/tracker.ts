// The status reducer. It is pure: the host feeds it signals and the time, and so does `ember replay`.
import type { Agent } from "../agent/agent.ts";
import { oneLine } from "../text/oneLine.ts";
import { type Deadlines, startDeadlines } from "./deadlines.ts";
import { decide } from "./decide.ts";
import { type Facts, startFacts, type TrackerOptions } from "./facts.ts";
import { observe, passTime } from "./observe.ts";
import { promptState } from "./promptState.ts";
import { isSameQuestion, type PromptState, type Question } from "./question.ts";
import { TEXT_CHARACTERS, toReason } from "./reasons.ts";
import { recogniseCommand } from "./recognise.ts";
import type { StatusSignal } from "./signals.ts";
import { needsYou, type Status, type StatusChange } from "./status.ts";
import { isOwnOutput } from "./traffic.ts";
import type { Verdict } from "./verdict.ts";

/** Passing through a session on the way to another is not seeing it. */
export const SEEN_MILLISECONDS = 1500;

/** After this, a finished turn keeps its reason, however the screen is scrolled or resized. */
const REASON_FINAL_MILLISECONDS = 1500;

const CHANGES = 20;
const EVIDENCE_CHARACTERS = 200;

export interface Tracker {
  /** The same object for as long as nothing in it changes, and so are `question` and `changes`. */
  readonly status: Status;
  readonly agent: Agent | null;
  readonly unread: boolean;
  /** When a `tick` is due, in epoch milliseconds. Null at rest. */
  readonly wakeAt: number | null;
  /** The latest changes, oldest first. */
  readonly changes: ReadonlyArray<StatusChange>;
  /** Null unless the state is `question`, and null for a bell, which asks nothing in particular. */
  readonly question: Question | null;
  readonly prompt: PromptState;
  /** The reducer's own memory. */
  readonly facts: Facts;
  /** Whether the last finished turn has been seen. Only new work resets it. */
  readonly doneSeen: boolean;
}

function toChange({ state, reason, source }: Status, verdict: Verdict, time: number): StatusChange {
  const evidence = oneLine(verdict.evidence.slice(0, TEXT_CHARACTERS), EVIDENCE_CHARACTERS);
  return { time, state, reason, source, evidence };
}

/** Of a run in one state, only its start and its latest reason stay, so a long turn pushes nothing out. */
export function addChange(
  changes: ReadonlyArray<StatusChange>,
  change: StatusChange,
): ReadonlyArray<StatusChange> {
  const isLongRun = changes.at(-1)?.state === change.state && changes.at(-2)?.state === change.state;
  return [...(isLongRun ? changes.slice(0, -1) : changes), change].slice(-CHANGES);
}

export function startTracker(options: TrackerOptions, now: number): Tracker {
  const named = options.kind === "program" ? recogniseCommand(options.agents, [options.program]) : null;
  const time = startDeadlines(now);
  const facts = passTime(startFacts(options, options.agent ?? named, now), time);
  const verdict = decide(facts, time);
  const status = { state: verdict.state, reason: verdict.reason, source: verdict.source, since: now };

  return {
    status,
    agent: facts.visit?.agent ?? null,
    unread: false,
    changes: [toChange(status, verdict, now)],
    question: null,
    prompt: promptState(facts, verdict, time),
    wakeAt: time.next(),
    facts,
    doneSeen: false,
  };
}

function isDoneSeen({ status, doneSeen }: Tracker, facts: Facts, verdict: Verdict, time: Deadlines): boolean {
  if (verdict.state !== "done") {
    return doneSeen && verdict.state === "idle";
  }

  const doneSince = status.state === "done" ? status.since : time.now;
  const { watchedSince } = facts;
  return (
    doneSeen || (watchedSince !== null && time.passed(Math.max(watchedSince, doneSince) + SEEN_MILLISECONDS))
  );
}

function nextStatus({ status, doneSeen }: Tracker, verdict: Verdict, seen: boolean, now: number): Status {
  const wasFinished =
    doneSeen || (status.state === "done" && now - status.since >= REASON_FINAL_MILLISECONDS);
  const reason = verdict.state === "done" && wasFinished ? status.reason : toReason(verdict.reason);
  const state = verdict.state === "done" && seen ? "idle" : verdict.state;

  if (state === status.state && reason === status.reason && verdict.source === status.source) {
    return status;
  }
  return { state, reason, source: verdict.source, since: state === status.state ? status.since : now };
}

function isUnread(
  tracker: Tracker,
  signal: StatusSignal,
  facts: Facts,
  status: Status,
  now: number,
): boolean {
  if (facts.watchedSince !== null || signal.kind === "seen") {
    return false;
  }
  const hasPrinted = signal.kind === "output" && isOwnOutput(tracker.facts.traffic, signal.bytes, now);
  return tracker.unread || hasPrinted || (status.state !== tracker.status.state && needsYou(status.state));
}

export function reduce(tracker: Tracker, signal: StatusSignal, now: number): Tracker {
  const time = startDeadlines(now);
  const observed = observe(tracker.facts, signal, now);
  const facts = observed.exit ? observed : passTime(observed, time);

  const verdict = decide(facts, time);
  const wasRead = signal.kind === "seen" && verdict.state === "done";
  const doneSeen = wasRead || isDoneSeen(tracker, facts, verdict, time);
  const status = nextStatus(tracker, verdict, doneSeen, now);
  const prompt = promptState(facts, verdict, time);
  const question = verdict.question ?? null;

  const wasJustSeen = doneSeen && !tracker.doneSeen;
  const evidence = wasRead ? "It was marked as read" : "It was seen in a focused window";
  const cause = wasJustSeen ? { ...verdict, evidence } : verdict;
  const changes =
    status === tracker.status ? tracker.changes : addChange(tracker.changes, toChange(status, cause, now));

  return {
    status,
    agent: facts.visit?.agent ?? null,
    unread: isUnread(tracker, signal, facts, status, now),
    wakeAt: time.next(),
    changes,
    question: isSameQuestion(question, tracker.question) ? tracker.question : question,
    prompt,
    facts,
    doneSeen,
  };
}
