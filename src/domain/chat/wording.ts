/** What Ember itself says to a chat's model. */

import { paragraphs } from "../text/paragraphs.ts";
import { tagged } from "../text/tagged.ts";

export interface PlanResponse {
  readonly plan: string;
  readonly isEdited: boolean;
  readonly comment: string | null;
}

export function approvalMessage({ plan, isEdited, comment }: PlanResponse): string {
  return paragraphs(
    "I approve the plan, and plan mode is over. Carry it out.",
    comment,
    isEdited && `I have edited it. Follow this version:\n\n${plan}`,
  );
}

export function revisionMessage({ plan, isEdited, comment }: PlanResponse): string {
  return paragraphs(
    comment === null && !isEdited
      ? "I do not approve the plan yet. Stay in plan mode, and ask me what should change."
      : "I do not approve the plan yet. Stay in plan mode, revise it, and propose it again.",
    comment,
    isEdited && `I have edited it. Go on from this version:\n\n${plan}`,
  );
}

export function refusalMessage(reason: string): string {
  return `I refused that tool call. ${reason}`;
}

export const REFUSED_WHILE_PLANNING =
  "This chat is in plan mode, so nothing may be written or run until the user approves a plan.";

const GO_ON = "The last turn was cut short by an error. Check what is already done, and finish it.";

/** The request is repeated, because a CLI that died may not have saved it. */
export function retryMessage(request: string): string {
  return request.startsWith(GO_ON) ? request : paragraphs(GO_ON, request && `It was for this:\n\n${request}`);
}

export function unsentMessage(text: string): string {
  return paragraphs(
    "I sent this earlier, and stopped the turn before it reached you. Act on it only if I now ask you to:",
    tagged("stopped-message", text),
  );
}

const TALKED_BEFORE =
  "We have talked before, in another process. This is the record of it, for context only:";

/** For a CLI that could not take up the conversation itself. */
export function retelling(timeline: string): string {
  return paragraphs(TALKED_BEFORE, tagged("earlier-conversation", timeline));
}

export function isRetelling(text: string): boolean {
  return text.startsWith(TALKED_BEFORE);
}

export const ONLY_PARENT_PLANS =
  "You are a sub-agent, and only the plan of the agent that started you is put to the user. Stay in plan mode, and give your findings as your reply.";

export const laterFilesMessage =
  "The files may have changed since your last turn. Read one again before you rely on it.";

export function movedMessage(from: string, to: string): string {
  return `We now work in ${to}, a copy of ${from} as your last turn left it. Use only paths in the copy.`;
}

const NAMED_FILES = 50;

function named(files: ReadonlyArray<string>): string {
  const more = files.length > NAMED_FILES ? [`and ${files.length - NAMED_FILES} more`] : [];
  return [...files.slice(0, NAMED_FILES), ...more].join("\n");
}

export function restoredMessage(request: string, files: ReadonlyArray<string>): string {
  return paragraphs(
    `I have put these files back as they were before my message "${request}". Read one again before you rely on it.`,
    named(files),
  );
}

export function changedAgainMessage(files: ReadonlyArray<string>): string {
  return paragraphs(
    "I have restored these files from a checkpoint, which replaces whatever I said of them before. Read one again before you rely on it.",
    named(files),
  );
}

export function withPreface(preface: ReadonlyArray<string>, text: string): string {
  return preface.length === 0 ? text : paragraphs(...preface, "My message:", text);
}
