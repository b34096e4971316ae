/** Cuts what a CLI says down to what a timeline keeps. */
import { stripVTControlCharacters } from "node:util";
import { limits } from "../limits.ts";
import { startOf } from "../text/startOf.ts";
import type { Choice, ToolCall } from "./tool.ts";

/** Keeps the start and the end, since a command's verdict is usually at one of them. */
export function clip(text: string, most: number): string {
  if (text.length <= most) {
    return text;
  }
  const half = Math.floor(most / 2);
  const start = startOf(text, half);
  const end = text.slice(text.length - half).replace(/^[\udc00-\udfff]/, "");
  // A slice keeps all of its source in memory, and a joined text does not.
  return [start, `… ${text.length - start.length - end.length} characters left out …`, end].join("\n");
}

export function clipOutput(output: string): string {
  return stripVTControlCharacters(clip(output, limits.chatOutputCharacters));
}

export function clipTool({ name, kind, subject, detail, edits }: ToolCall): ToolCall {
  const most = limits.chatInputCharacters;
  return {
    name: clip(name, limits.nameCharacters),
    kind,
    subject: clip(subject, most),
    ...(detail && { detail: clip(detail, most) }),
    ...(edits && { edits: edits.map((edit) => ({ ...edit, patch: clip(edit.patch, most / edits.length) })) }),
  };
}

const MOST_QUESTIONS = 20;
const MOST_OPTIONS = 100;

/** A label stays whole, since it is also the answer. */
export function clipQuestions(questions: ReadonlyArray<Choice>): ReadonlyArray<Choice> {
  return questions.slice(0, MOST_QUESTIONS).map((question) => ({
    ...question,
    text: clipOutput(question.text),
    options: question.options.slice(0, MOST_OPTIONS),
  }));
}
