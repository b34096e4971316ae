import type { OpenQuestion } from "../delivery/inbox.ts";
import type { PromptState } from "../status/question.ts";
import type { Tracker } from "../status/tracker.ts";

const INTERRUPTS = ["\x1b", "\x03"];

export const FOR_PEOPLE =
  "Only a person may answer that question, since it may grant rights. Ask the user to.";

/** A draft that still shows this long after Enter was not sent. */
const SENDING_MILLISECONDS = 5000;

/** A slow agent shows its draft after Enter too, and would read the next key only at whatever that brings up. */
export function promptForKeys({ prompt, facts: { traffic } }: Tracker, now: number): PromptState {
  const isSending = traffic.submitted && now - traffic.inputAt < SENDING_MILLISECONDS;
  return prompt === "draft" && isSending ? "busy" : prompt;
}

/**
 * Why an agent may not press these keys in a pane now; undefined when it may. While another agent works
 * or starts, a permission prompt can come up between any two keys, so only an interrupt is let through.
 */
export function objectionToKeys(
  keys: string,
  prompt: PromptState,
  questions: ReadonlyArray<OpenQuestion>,
): string | undefined {
  if (prompt === "absent" || prompt === "ready" || prompt === "draft") {
    return undefined;
  }
  if (questions.some(({ forPeopleOnly }) => forPeopleOnly)) {
    return `That session shows a prompt, so no key was pressed. ${FOR_PEOPLE}`;
  }
  if (INTERRUPTS.includes(keys) || (prompt === "dialog" && questions.length > 0)) {
    return undefined;
  }
  return "The agent there is not at its prompt, and a key could answer a question that is for the user. You may press esc or ctrl+c, or send a brief with `ember send`, which waits for its turn.";
}
