/** Where a chat's next process takes its conversation from, and what a branch keeps of its original. */
import type { SessionId } from "../session/session.ts";
import type { ChatCapabilities } from "./capabilities.ts";
import type { EndEntry, Entry } from "./entry.ts";
import { type ChatRecord, nameOf, newRecord, titleOf } from "./record.ts";
import type { Origin } from "./runtime.ts";
import { laterFilesMessage, movedMessage } from "./wording.ts";

export function originOf({ conversation, branchOf }: ChatRecord, { resume }: ChatCapabilities): Origin {
  if (conversation !== null && resume) {
    return { kind: "resume", conversation };
  }
  if (branchOf === null) {
    return { kind: "new" };
  }
  const { point: mark, cwd } = branchOf;
  return { kind: "branch", conversation: branchOf.conversation, mark, cwd, transcript: null };
}

export interface Original {
  readonly id: SessionId;
  readonly record: ChatRecord;
  readonly turns: number;
}

/** A copy must hold nothing of a later turn. Where that cannot be had, the branch is told the timeline. */
function canCopy(original: Original, { mark, turn }: EndEntry, cwd: string, can: ChatCapabilities): boolean {
  if (mark === null || (cwd !== mark.cwd && !can.branchElsewhere)) {
    return false;
  }
  if (can.branch === "lastTurn") {
    return turn === original.turns && mark.conversation === original.record.conversation;
  }
  return can.branch === "anyTurn" && mark.point !== null;
}

export function branchedRecord(
  original: Original,
  end: EndEntry,
  cwd: string,
  capabilities: ChatCapabilities,
): ChatRecord {
  const { agent, planning, model, thinking, offer, cwd: from } = original.record;
  const filesHaveMovedOn = end.turn < original.turns ? [laterFilesMessage] : [];
  return {
    ...newRecord(agent, cwd),
    title: titleOf(`Branch of ${nameOf(original.record).replace(/^Branch of /, "")}`),
    branchOf: canCopy(original, end, cwd, capabilities) ? end.mark : null,
    planning: planning || end.planning === true,
    model,
    thinking,
    offer,
    untold: cwd === from ? filesHaveMovedOn : [movedMessage(from, cwd)],
  };
}

/** A turn that ended in plan mode had no approved plan. An approval since then was for the original alone. */
function withoutLaterApproval(kept: ReadonlyArray<Entry>): ReadonlyArray<Entry> {
  const end = kept.at(-1);
  if (end?.kind !== "end" || !end.planning) {
    return kept;
  }
  return kept.map((entry) =>
    entry.kind === "plan" && entry.turn === end.turn && entry.status === "approved"
      ? { ...entry, status: "asked", comment: null }
      : entry,
  );
}

/** A checkpoint belongs to one working tree, so a branch in another has none for the turns that it keeps. */
export function branchedEntries(
  { id: session, record }: Original,
  kept: ReadonlyArray<Entry>,
  cwd: string,
  at: number,
): ReadonlyArray<Entry> {
  const { id = 0, turn = 0 } = kept.at(-1) ?? {};
  const text = `Branched from "${nameOf(record)}" after turn ${turn}.`;
  return [
    ...withoutLaterApproval(kept).map((entry) =>
      entry.kind === "end" && cwd !== record.cwd ? { ...entry, checkpoint: null } : entry,
    ),
    { id: id + 1, turn, at, kind: "notice", text, session },
  ];
}
