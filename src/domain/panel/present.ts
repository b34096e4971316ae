/** What the panel's commands give back, and how that reads to the agent that called them. */

import * as Schema from "effect/Schema";
import { cleanBrief } from "../delivery/typing.ts";
import { SessionId } from "../session/session.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { Outcome } from "../work/job.ts";
import { Author, PanelDocument } from "./panel.ts";

export const Drawn = Schema.Struct({
  id: Schema.String,
  session: SessionId,
  title: Schema.String,
  format: PanelDocument.fields.format,
  replaced: Schema.Boolean,
  /** Whether a window shows it now. */
  visible: Schema.Boolean,
  /** Mermaid's own words, for each diagram that it cannot draw. */
  errors: Schema.Array(Schema.String),
  advice: Schema.Array(Schema.String),
});
type Drawn = typeof Drawn.Type;

export function describeDrawn({ title, replaced, visible }: Drawn): string {
  const what = `${replaced ? "Updated" : "Put"} "${title}" on the panel.`;
  return visible ? what : `${what} It is not in view now, and is marked as unseen.`;
}

export function presentFaults({ errors, advice }: Drawn, howToRetry: string): string[] {
  const failed = errors.length === 0 ? [] : [...errors, `The error is shown with its source. ${howToRetry}`];
  return [...failed, ...advice];
}

export function presentDrawn(drawn: Drawn): string {
  const faults = presentFaults(drawn, "Fix it, and send it again with replace set to true.");
  const next =
    drawn.errors.length > 0 ? [] : ["Do not repeat it in words. As the work moves, update it with replace."];
  return [describeDrawn(drawn), ...faults, ...next].join("\n");
}

/** These are there only after `--wait`, and the last two only with an answer. */
export const Asked = Schema.Struct({
  ...Drawn.fields,
  outcome: Schema.optionalKey(Outcome),
  answer: Schema.optionalKey(Schema.String),
  author: Schema.optionalKey(Author),
});

export function presentAsked(drawn: typeof Asked.Type): string {
  if (drawn.answer !== undefined) {
    return `${drawn.author === "agent" ? "Another agent's answer: " : ""}${cleanBrief(drawn.answer)}`;
  }
  if (drawn.outcome === "failed") {
    return "The question was put away without an answer. Use your own judgement, and do not ask again.";
  }

  const waiting = `Question ${drawn.id} is on the panel. The answer will come as a new message, perhaps much later. End your turn now, unless you have work that does not depend on it. Do not wait, poll or ask again.`;
  return [waiting, ...presentFaults(drawn, "The question still stands.")].join("\n");
}

export const Listed = Schema.Struct({ ...PanelDocument.fields, current: Schema.Boolean });

export function presentList(documents: ReadonlyArray<typeof Listed.Type>): string {
  if (documents.length === 0) {
    return "The panel is empty. Put a file on it with `ember panel push`.";
  }
  const rows = documents.map(({ current, id, format, question, author, title }) => [
    `${current ? "*" : " "} ${id}`,
    question ? `${question.state} question` : format,
    author,
    oneLine(title, 60),
  ]);
  return formatTable([["  ID", "KIND", "BY", "TITLE"], ...rows]);
}
