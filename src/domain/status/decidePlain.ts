// The state of a pane with no agent in it, and of any program by what it reports.
import type { Exit } from "../terminal/signals.ts";
import type { Deadlines } from "./deadlines.ts";
import type { Facts } from "./facts.ts";
import type { QuestionKind } from "./question.ts";
import { errorReason, plainReasons, reword, withoutTicking } from "./reasons.ts";
import { describeCommand, isBareShell, programName } from "./recognise.ts";
import { describeReport, type Report } from "./reports.ts";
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

export function printingVerdict({ traffic, options, visit }: Facts, time: Deadlines): Verdict | null {
  if (!isPrinting(traffic, time)) {
    return null;
  }
  const plain = options.kind === "program" ? `Running ${programName(options.program)}` : "Printing";
  return {
    state: "working",
    reason: visit ? plainReasons.working : plain,
    source: "output",
    evidence: "It is printing",
  };
}

export function commandVerdict({ options, foreground, marked }: Facts): Verdict | null {
  // A prompt mark during a job comes from a shell inside it, as over ssh.
  if (options.kind !== "shell" || marked === "prompt") {
    return null;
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

export function restingVerdict({ options, departed }: Facts): Verdict {
  if (departed) {
    return {
      state: "idle",
      reason: `${departed.name} exited`,
      source: "process",
      evidence: "The agent has gone",
    };
  }
  return options.kind === "shell"
    ? { state: "idle", reason: plainReasons.idle, source: "process", evidence: "No command is running" }
    : { state: "idle", reason: "Quiet", source: "output", evidence: "It is not printing" };
}
