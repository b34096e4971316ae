// The state of a pane with no agent in it, and of any program by what it reports.
import type { Agent } from "../agent/agent.ts";
import { programName } from "../process/shells.ts";
import type { Exit } from "../terminal/signals.ts";
import type { Deadlines } from "./deadlines.ts";
import type { Facts } from "./facts.ts";
import type { QuestionKind } from "./question.ts";
import { errorReason, plainReasons, reword, withoutTicking } from "./reasons.ts";
import { describeCommand, isBareShell } from "./recognise.ts";
import { describeReport, type Report, type Reports } from "./reports.ts";
import type { Wording } from "./rules.ts";
import { isPrinting } from "./traffic.ts";
import type { Verdict } from "./verdict.ts";

const BELL_MILLISECONDS = 30_000;

/** The signals whose numbers are the same on Linux and macOS. */
const SIGNAL_NAMES: Readonly<Record<number, string>> = {
  1: "SIGHUP",
  2: "SIGINT",
  3: "SIGQUIT",
  4: "SIGILL",
  6: "SIGABRT",
  8: "SIGFPE",
  9: "SIGKILL",
  11: "SIGSEGV",
  13: "SIGPIPE",
  15: "SIGTERM",
};

export function exitVerdict({ code, signal }: Exit): Verdict {
  const reason = signal
    ? `Ended by ${SIGNAL_NAMES[signal] ?? `signal ${signal}`}`
    : `Exited with code ${code}`;
  return { state: "exited", reason, source: "process", evidence: "The program ended" };
}

/** What a program last said of itself tells more than its exit code, where the two agree. */
export function partingVerdict(exit: Exit, { root }: Reports): Verdict {
  const verdict = exitVerdict(exit);
  if (root === null || root.message === "" || exit.signal) {
    return verdict;
  }

  const told = {
    ...verdict,
    source: "program",
    evidence: `${verdict.reason}, after ${describeReport(root)}`,
  } as const;
  if (root.state === "error" || (root.state === "done" && exit.code === 0)) {
    return { ...told, reason: root.message };
  }
  // It gave up in good order, as a loop does when it is stopped.
  if (root.state === "idle" && exit.code !== 0) {
    return { ...told, reason: `${root.message.replace(/\.$/, "")}. ${verdict.reason}` };
  }
  return verdict;
}

function askedKind(report: Report): QuestionKind {
  if (report.kind === "auth") {
    return "login";
  }
  return report.kind === "permission" ? "permission" : "choice";
}

export function reportVerdict(report: Report, wordings?: ReadonlyArray<Wording>): Verdict {
  const message = reword(report.message, wordings) ?? report.message;
  const base = { source: "program", evidence: describeReport(report) } as const;

  switch (report.state) {
    case "blocked": {
      const text = message || plainReasons.question;
      const question = { kind: askedKind(report), text, detail: "", options: [] };
      return { ...base, state: "question", reason: text, question };
    }
    case "working":
      return { ...base, state: "working", reason: withoutTicking(message) || plainReasons.working };
    case "done":
      return { ...base, state: "done", reason: message || plainReasons.done };
    case "error":
      return { ...base, state: "error", reason: errorReason(message) };
    case "idle":
    case "clear":
      return { ...base, state: "idle", reason: message || plainReasons.idle };
  }
}

export function bellVerdict({ bell }: Facts, time: Deadlines): Verdict | null {
  if (bell === null || time.passed(bell.at + BELL_MILLISECONDS)) {
    return null;
  }
  const evidence = bell.text === null ? "BEL" : `Notification: ${bell.text}`;
  return { state: "question", reason: bell.text ?? "Rang the bell", source: "bell", evidence };
}

export function printingVerdict({ traffic, visit }: Facts, time: Deadlines): Verdict | null {
  if (!isPrinting(traffic, time)) {
    return null;
  }
  return {
    state: "working",
    reason: visit ? plainReasons.working : "Printing",
    source: "output",
    evidence: "It is printing",
  };
}

export function commandVerdict({ options, foreground, marked }: Facts): Verdict | null {
  // A prompt mark during a job comes from a shell inside it, as over ssh.
  if (marked === "prompt") {
    return null;
  }
  if (options.kind === "program") {
    const reason = `Running ${programName(options.program)}`;
    return { state: "working", reason, source: "process", evidence: "The pane's program has not ended" };
  }
  if (foreground && !isBareShell(foreground)) {
    const reason = `Running ${describeCommand(foreground)}`;
    return {
      state: "working",
      reason,
      source: "process",
      evidence: `Foreground job: ${foreground.join(" ")}`,
    };
  }
  if (marked === "command") {
    return { state: "working", reason: "Running a command", source: "process", evidence: "OSC 133 C" };
  }
  return null;
}

/** How command-line parsers say that they do not know a flag. */
const UNKNOWN_FLAG = /\b(?:unknown|unrecognized|unexpected) (?:option|argument|flag)/i;

/** An agent that is older than Ember expects may not know what a launch adds, and cannot say who added it. */
export function refusedFlagVerdict(
  { screen }: Facts,
  agent: Agent,
): Pick<Verdict, "reason" | "evidence"> | null {
  const evidence = screen?.rows.findLast((row) => UNKNOWN_FLAG.test(row));
  return evidence === undefined
    ? null
    : { reason: `If Ember added that flag, update ${agent.name}`, evidence };
}

export function restingVerdict(facts: Facts): Verdict {
  const { departed } = facts;
  if (departed) {
    const gone = { reason: `${departed.name} exited`, evidence: "The agent has gone" };
    const refusal = facts.departedUnseen ? refusedFlagVerdict(facts, departed) : null;
    return { state: "idle", source: "process", ...(refusal ?? gone) };
  }
  return { state: "idle", reason: plainReasons.idle, source: "process", evidence: "No command is running" };
}
