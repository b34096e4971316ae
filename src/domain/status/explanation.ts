// Why a card says what it says.
import * as Schema from "effect/Schema";
import type { English } from "../language/catalog.ts";
import { SessionId } from "../session/session.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { PromptState, Question } from "./question.ts";
import { Status, StatusChange, type StatusSource } from "./status.ts";

export const Explanation = Schema.Struct({
  id: SessionId,
  name: Schema.String,
  agent: Schema.NullOr(Schema.String),
  ...Status.fields,
  /** What was seen that decided the state. */
  evidence: Schema.String,
  prompt: PromptState,
  question: Schema.NullOr(Question),
  /** Oldest first. */
  changes: Schema.Array(StatusChange),
});
export type Explanation = typeof Explanation.Type;

export const sourceNames: Readonly<Record<StatusSource, English>> = {
  program: "the program's own report",
  hook: "a hook",
  transcript: "the transcript",
  title: "the title",
  screen: "the screen",
  process: "the process",
  output: "its output",
  bell: "a bell",
  panel: "a question on the panel",
  approval: "a call of the agent's that waits for your approval",
  chat: "the chat's own events",
};

const PROMPT_MEANINGS: Readonly<Record<PromptState, string>> = {
  ready: "would be typed at once",
  starting: "would wait: the prompt is not up yet",
  busy: "would wait for the turn to end",
  dialog: "would wait: a dialog or menu is open",
  draft: "would wait: the input box holds a draft",
  absent: "would be refused: no agent runs here",
};

function describeAge(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) {
    return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
  }
  return minutes > 0 ? `${minutes}m ${seconds % 60}s` : `${seconds}s`;
}

export function presentExplanation(explanation: Explanation, now: number): string {
  const { name, agent, state, reason, source, since, evidence, prompt, question, changes } = explanation;
  const options = (question?.options ?? []).map(({ label, keys }, index) => [
    index === 0 ? "Options" : "",
    keys.length === 0 ? label : `${label}  [${keys.join(" ")}]`,
  ]);
  const summary = [
    ["Session", agent === null ? oneLine(name) : `${oneLine(name)} (${agent})`],
    ["State", `${state} for ${describeAge(now - since)}: ${reason}`],
    ["Decided by", evidence === "" ? sourceNames[source] : `${sourceNames[source]}: ${evidence}`],
    ...options,
    ["A brief", PROMPT_MEANINGS[prompt]],
  ];

  const history = changes.map((change) => [
    describeAge(now - change.time),
    change.state,
    change.source,
    oneLine(change.reason, 40),
    oneLine(change.evidence, 60),
  ]);
  const heading = ["AGO", "STATE", "SIGNAL", "REASON", "EVIDENCE"];
  return `${formatTable(summary)}\n\n${formatTable([heading, ...history])}`;
}
