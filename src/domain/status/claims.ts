// What an agent's hooks and transcript last said.
import type { AgentEvent } from "./agentEvent.ts";
import { errorReason, plainReasons, replyReason, toReason } from "./reasons.ts";
import type { Verdict } from "./verdict.ts";

export interface Claim extends Verdict {
  readonly source: "hook" | "transcript";
  readonly event: AgentEvent["type"];
  readonly at: number;
}

/** A transcript is read a little after the hooks have told the same story. */
const TRANSCRIPT_LAG_MILLISECONDS = 3000;

function describe(event: AgentEvent): Pick<Verdict, "state" | "reason" | "question"> {
  switch (event.type) {
    case "sessionStarted":
    case "ended":
      return { state: "idle", reason: plainReasons.idle };
    case "turnStarted":
    case "toolFinished":
    case "answered":
      return { state: "working", reason: plainReasons.working };
    case "toolStarted":
      return { state: "working", reason: toReason(event.summary) || plainReasons.working };
    case "asked": {
      const text = toReason(event.text) || plainReasons.question;
      return {
        state: "question",
        reason: text,
        question: { kind: event.kind, text, detail: "", options: [] },
      };
    }
    case "turnFinished":
      return event.background
        ? { state: "working", reason: plainReasons.background }
        : { state: "done", reason: replyReason(event.reply ?? "") || plainReasons.done };
    case "failed":
      return { state: "error", reason: errorReason(event.message) };
    case "interrupted":
      return { state: "idle", reason: plainReasons.interrupted };
  }
}

export function isBackground(claim: Claim): boolean {
  return claim.event === "turnFinished" && claim.state === "working";
}

function isInTurn(claim: Claim): boolean {
  return claim.state === "question" || (claim.state === "working" && !isBackground(claim));
}

/** Hooks outrank the transcript, except for what hooks are silent on. */
function transcriptMayReplace(hook: Claim, event: AgentEvent, now: number): boolean {
  if (!isInTurn(hook)) {
    return now - hook.at > TRANSCRIPT_LAG_MILLISECONDS || (event.type === "failed" && hook.state === "done");
  }
  if (event.type === "answered") {
    return hook.state === "question";
  }
  return event.type === "interrupted" || event.type === "failed" || event.type === "asked";
}

export function addEvent(
  claim: Claim | null,
  source: Claim["source"],
  event: AgentEvent,
  now: number,
): Claim | null {
  if (claim?.source === "hook" && source === "transcript" && !transcriptMayReplace(claim, event, now)) {
    return claim;
  }

  // Some CLIs announce the end of a turn, or of its tool, after it has failed or been interrupted too.
  const hasStopped = claim?.event === "failed" || claim?.event === "interrupted";
  const isAftermath =
    event.type === "turnFinished" || event.type === "toolFinished" || event.type === "answered";
  if (hasStopped && isAftermath) {
    return claim;
  }

  // Some announce their session only with its first prompt, or again after compacting it.
  if (event.type === "sessionStarted" && claim !== null && isInTurn(claim)) {
    return claim;
  }

  return { ...describe(event), source, evidence: `${source}: ${event.type}`, event: event.type, at: now };
}
