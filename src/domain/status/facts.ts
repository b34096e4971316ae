// Everything that the reducer remembers. The state is derived from this afresh at every step.
import type { Agent } from "../agent/agent.ts";
import type { Screen } from "../terminal/screen.ts";
import type { Exit } from "../terminal/signals.ts";
import type { Claim } from "./claims.ts";
import { NO_REPORTS, type Reports } from "./reports.ts";
import { NO_SIGHT, type Sight } from "./sight.ts";
import { startTraffic, type Traffic } from "./traffic.ts";
import { NO_TURN, type Turn } from "./turn.ts";

export interface TrackerOptions {
  readonly agents: ReadonlyArray<Agent>;
  /** A `program` pane runs a command or an agent directly. */
  readonly kind: "shell" | "program";
  readonly program: string;
  readonly agent?: Agent | undefined;
  /** No `exit` signal will come, as in a recording, so the screen has to show that the agent has gone. */
  readonly outputOnly?: boolean;
}

/** One agent's time in a pane, from its start to its exit. */
export interface Visit {
  readonly agent: Agent;
  readonly startedAt: number;
  /** Whether its own process is known, so that a signal will tell of its end. */
  readonly processKnown: boolean;
  /** Whether it has shown or reported anything at all. */
  readonly appeared: boolean;
  /** Whether it has been seen with bracketed paste on, so that turning that off means something. */
  readonly tookTerminal: boolean;
  /** Whether it has got past its start-up, to its first prompt. */
  readonly up: boolean;
  /** It is resuming a conversation, and its input box does not mean that this has been loaded. */
  readonly loadsLate: boolean;
  /** When something last hinted that it has gone, if nothing has contradicted that since. */
  readonly goneHintAt: number | null;
  readonly claim: Claim | null;
  readonly sight: Sight;
  readonly turn: Turn;
}

export interface Facts {
  readonly options: TrackerOptions;
  readonly visit: Visit | null;
  /** The agent that has just left, until something else runs. */
  readonly departed: Agent | null;
  /** Whether that agent left without ever showing itself. */
  readonly departedUnseen: boolean;
  readonly reports: Reports;
  /** Kept for an agent that is recognised only after it has drawn. */
  readonly screen: Screen | null;
  readonly traffic: Traffic;
  /** Undefined until the first `foreground` signal, and so always on Windows. */
  readonly foreground: ReadonlyArray<string> | null | undefined;
  /** What OSC 133 last said. Null once a newer job has made that doubtful. */
  readonly marked: "prompt" | "command" | null;
  readonly bell: { readonly at: number; readonly text: string | null } | null;
  readonly watchedSince: number | null;
  readonly exit: Exit | null;
}

export function startVisit(agent: Agent, processKnown: boolean, now: number): Visit {
  return {
    agent,
    startedAt: now,
    processKnown,
    appeared: false,
    tookTerminal: false,
    up: false,
    loadsLate: false,
    goneHintAt: null,
    claim: null,
    sight: { ...NO_SIGHT, since: now },
    turn: NO_TURN,
  };
}

export function startFacts(options: TrackerOptions, agent: Agent | null, now: number): Facts {
  const ownsPane = options.kind === "program" && !options.outputOnly;

  return {
    options,
    visit: agent && startVisit(agent, ownsPane, now),
    departed: null,
    departedUnseen: false,
    reports: NO_REPORTS,
    screen: null,
    traffic: startTraffic(options.kind === "shell" || agent !== null),
    foreground: undefined,
    marked: null,
    bell: null,
    watchedSince: null,
    exit: null,
  };
}

export function updateVisit(facts: Facts, change: (visit: Visit) => Partial<Visit>): Facts {
  return facts.visit ? { ...facts, visit: { ...facts.visit, ...change(facts.visit) } } : facts;
}
