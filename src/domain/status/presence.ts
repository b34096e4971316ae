// When an agent arrives in a pane, gets to its prompt, and leaves.
import type { Agent } from "../agent/agent.ts";
import type { Screen } from "../terminal/screen.ts";
import type { Deadlines } from "./deadlines.ts";
import { type Facts, startVisit, updateVisit, type Visit } from "./facts.ts";
import { recogniseCommand } from "./recognise.ts";
import { finalReports, NO_REPORTS, reportsSince } from "./reports.ts";
import { readAgentScreen } from "./screen/readAgentScreen.ts";
import { isLive } from "./screen/reading.ts";
import { seeScreen, showsActivity } from "./sight.ts";
import type { StatusSignal } from "./signals.ts";
import { notePrompt } from "./traffic.ts";

/** The foreground job is polled, so reports this young may be the new job's own. */
const POLL_LAG_MILLISECONDS = 500;

/** How long an input box must stay before it is believed. Longer for one that is known to be painted early. */
const FIRST_PROMPT_MILLISECONDS = 400;
const EARLY_PROMPT_MILLISECONDS = 1500;

/** After this long, word that a resumed conversation has been loaded is not going to come. */
const LOADING_MILLISECONDS = 25_000;

const GONE_MILLISECONDS = 1000;

/** How long a launched agent may show nothing: when the shell is seen at its prompt, and when it cannot be. */
const FAILED_LAUNCH_MILLISECONDS = 3000;
const UNSEEN_LAUNCH_MILLISECONDS = 30_000;

/** A menu opens right after the key that asked for it. */
const MENU_MILLISECONDS = 5000;

export function lookAtScreen(facts: Facts, screen: Screen, now: number): Facts {
  const isLeftAlone = !facts.options.outputOnly && now - facts.traffic.inputAt > MENU_MILLISECONDS;

  return updateVisit({ ...facts, screen }, ({ agent, sight, appeared, tookTerminal, goneHintAt }) => {
    if (agent.status.screen === undefined) {
      return {};
    }
    const reading = readAgentScreen(screen, agent.status.screen);
    return {
      sight: seeScreen(sight, reading, isLeftAlone, now),
      appeared: appeared || isLive(reading),
      tookTerminal: tookTerminal || (isLive(reading) && screen.bracketedPaste),
      goneHintAt: isLive(reading) ? null : goneHintAt,
    };
  });
}

function arrive(facts: Facts, agent: Agent, processKnown: boolean, now: number): Facts {
  if (facts.visit?.agent.id === agent.id) {
    return updateVisit(facts, (visit) => ({ processKnown: visit.processKnown || processKnown }));
  }

  const { root } = facts.reports;
  const isItsOwn = facts.visit === null && (root === null || root.app === agent.status.app);
  const arrived: Facts = {
    ...facts,
    visit: startVisit(agent, processKnown, now),
    reports: isItsOwn ? facts.reports : NO_REPORTS,
    departed: null,
    bell: null,
  };
  return facts.screen ? lookAtScreen(arrived, facts.screen, now) : arrived;
}

/** An agent's own tools may start another agent, which is not the pane's. */
export function arriveIfVacant(facts: Facts, agent: Agent | undefined, now: number): Facts {
  const isVacant = facts.visit === null || (!facts.visit.appeared && !facts.visit.processKnown);
  return agent && isVacant ? arrive(facts, agent, false, now) : facts;
}

function leave(facts: Facts, now: number): Facts {
  return {
    ...facts,
    visit: null,
    departed: facts.visit?.agent ?? facts.departed,
    departedUnseen: facts.visit ? !facts.visit.appeared : facts.departedUnseen,
    reports: facts.visit?.tookTerminal ? NO_REPORTS : finalReports(facts.reports),
    marked: null,
    traffic: { ...notePrompt(facts.traffic, now), startingUp: false },
  };
}

export function noteForeground(
  before: Facts,
  job: Extract<StatusSignal, { kind: "foreground" }>,
  now: number,
): Facts {
  const { argv, sameProcess } = job;
  const facts = { ...before, foreground: argv, marked: argv === null ? before.marked : null };
  const { options, visit } = facts;
  if (options.kind === "program" && visit?.processKnown && !before.foreground) {
    // The pane's own program is the agent, and ends with `exit`.
    return before;
  }
  if (argv === null) {
    return before.foreground ? leave(facts, now) : facts;
  }

  const agent = recogniseCommand(options.agents, argv);
  if (agent) {
    return arrive(facts, agent, true, now);
  }
  if (visit) {
    // A shim or a wrapper may hand over to a program of any name, and be seen to only after the prompt.
    return visit.processKnown && visit.up && !sameProcess
      ? leave(facts, now)
      : updateVisit(facts, () => ({ processKnown: false }));
  }

  const reports = before.foreground
    ? reportsSince(facts.reports, now - POLL_LAG_MILLISECONDS)
    : facts.reports;
  return { ...facts, reports, departed: null };
}

/** Looks count only where the process cannot be seen: a pager can show anything. */
function mayGoByLooks(facts: Facts): boolean {
  return facts.visit === null && facts.foreground === undefined;
}

export function recogniseTitle(facts: Facts, title: string, now: number): Facts {
  const isItsTitle = (agent: Agent) => agent.status.title?.identity?.test(title);
  return mayGoByLooks(facts) ? arriveIfVacant(facts, facts.options.agents.find(isItsTitle), now) : facts;
}

export function recogniseScreen(facts: Facts, screen: Screen, now: number): Facts {
  const isItsScreen = ({ status: { screen: rules } }: Agent) =>
    rules && screen.rows.some((row) => rules.identity?.test(row)) && isLive(readAgentScreen(screen, rules));
  const mayBeAgent = mayGoByLooks(facts) && (screen.bracketedPaste || screen.alternate);
  return mayBeAgent ? arriveIfVacant(facts, facts.options.agents.find(isItsScreen), now) : facts;
}

export function hintGone(facts: Facts, now: number): Facts {
  return updateVisit(facts, (visit) => ({ goneHintAt: visit.goneHintAt ?? now }));
}

export function isUp(
  { agent, up, loadsLate, claim, sight }: Visit,
  { reports }: Facts,
  time: Deadlines,
): boolean {
  if (up || (reports.root !== null && reports.root.state !== "blocked")) {
    return true;
  }
  if (claim !== null && claim.event !== "asked" && claim.event !== "ended") {
    return true;
  }

  const { reading } = sight;
  if (reading.view !== "composer" || !reading.real) {
    return false;
  }
  const isPaintedEarly = agent.status.screen?.composer.realFooter !== undefined;
  const wait = isPaintedEarly ? EARLY_PROMPT_MILLISECONDS : FIRST_PROMPT_MILLISECONDS;
  return showsActivity(reading) || time.passed(sight.since + (loadsLate ? LOADING_MILLISECONDS : wait));
}

/** What shows that an agent has gone, when no signal about its process will say so. */
export function signOfLeaving(visit: Visit, facts: Facts, time: Deadlines): string | null {
  const { screen, options } = facts;
  const { reading, since } = visit.sight;
  if (visit.processKnown || screen?.alternate || isLive(reading)) {
    return null;
  }
  if (visit.appeared && reading.view === "farewell") {
    return reading.evidence;
  }

  const hasReleased = visit.tookTerminal && screen?.bracketedPaste === false;
  if (options.outputOnly) {
    // Between a start-up dialog and its prompt, an agent gives the terminal back for a moment.
    const isEmpty = hasReleased && screen.rows.every((row) => row === "");
    const hasGone = isEmpty && (visit.turn.restingEntry !== null || time.passed(since + GONE_MILLISECONDS));
    return hasGone ? "It gave the terminal back, empty" : null;
  }

  const goneAt = visit.goneHintAt ?? (hasReleased ? since : null);
  if (goneAt !== null) {
    return time.passed(goneAt + GONE_MILLISECONDS) ? "It gave the terminal back" : null;
  }
  if (visit.appeared || facts.foreground) {
    return null;
  }

  const patience = facts.foreground === null ? FAILED_LAUNCH_MILLISECONDS : UNSEEN_LAUNCH_MILLISECONDS;
  return time.passed(Math.max(visit.startedAt, facts.traffic.outputAt) + patience)
    ? "It never started"
    : null;
}

export function leaveIfGone(facts: Facts, time: Deadlines): Facts {
  const { visit, options } = facts;
  const hasGone = visit !== null && !options.outputOnly && signOfLeaving(visit, facts, time) !== null;
  return hasGone ? leave(facts, time.now) : facts;
}
