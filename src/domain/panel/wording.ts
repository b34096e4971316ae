// What the panel says to an agent on the user's behalf.
import { oneLine } from "../text/oneLine.ts";

const WHERE_CHARACTERS = 160;
export const POINTED_CHARACTERS = 400;

export interface Pointed {
  /** Such as `row 2 of the table under "Options"`. */
  readonly where: string;
  readonly text: string;
}

/** As much of it as is sent. */
export function shortened({ where, text }: Pointed): Pointed {
  return { where: oneLine(where, WHERE_CHARACTERS), text: oneLine(text, POINTED_CHARACTERS) };
}

export function pointingLine(title: string, pointed: Pointed, request: string): string {
  const { where, text: quoted } = shortened(pointed);
  const place = `On the panel, in "${oneLine(title, 200)}", I am pointing at ${where}`;
  return `${place}${quoted === "" ? "" : `, which reads ${JSON.stringify(quoted)}`}. ${oneLine(request)}`;
}

export function answerBrief(question: string, answer: string, isFromAgent: boolean): string {
  const who = isFromAgent ? "Another agent's answer" : "My answer";
  return `${who} to your question on the panel, "${oneLine(question, 200)}": ${answer}`;
}

export function visualizeBrief(topic: string): string {
  const subject = topic === "" ? "what we are working on now" : `this: ${topic}`;
  return `Use the show_panel tool to draw ${subject}. Choose the form that fits: a chart for numbers, a table for options, a flow for a process, old and new structure for a refactoring, a mock-up for UI. Do not repeat the drawing in words.`;
}

/** Control characters become spaces, so that nothing in it can press a key. Runs of spaces stay. */
export function typableLine(text: string): string {
  return text.toWellFormed().replace(/[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+/g, " ");
}
