/** What Ember itself says to a chat's model. */

export interface PlanResponse {
  readonly plan: string;
  readonly isEdited: boolean;
  readonly comment: string | null;
}

function paragraphs(...parts: ReadonlyArray<string | false | null>): string {
  return parts.filter(Boolean).join("\n\n");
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

/** For a CLI that could not take up the conversation itself. */
export function retelling(timeline: string): string {
  return paragraphs(
    "We have talked before, in another process. This is the record of it, for context only:",
    `<earlier-conversation>\n${timeline}\n</earlier-conversation>`,
  );
}

export function withPreface(preface: ReadonlyArray<string>, text: string): string {
  return preface.length === 0 ? text : paragraphs(...preface, "My message:", text);
}
