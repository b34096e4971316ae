/** Checks on what a person gives a chat. An objection names the cause and the next step. */
import { describeBytes, limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";
import type { ChatOffer } from "./capabilities.ts";
import type { Draft } from "./state.ts";
import type { Answers, Choice } from "./tool.ts";

/** As it would be from any editor or clipboard. The first line keeps its indent. */
export function cleanMessage(text: string): string {
  const lines = text
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\0", "")
    .trimEnd();
  const firstWord = Math.max(0, lines.search(/\S/));
  return lines.slice(lines.lastIndexOf("\n", firstWord) + 1).toWellFormed();
}

export function objectionToSize({ text, images }: Draft): string | undefined {
  if (Buffer.byteLength(text) > limits.briefBytes) {
    return `The text is over the limit of ${describeBytes(limits.briefBytes)}. Put it in a file, and name the file.`;
  }
  return images.length > limits.chatImages
    ? `A message holds at most ${limits.chatImages} images. Send the rest in another.`
    : undefined;
}

/** An empty answer passes over its question. */
export function objectionToAnswers(questions: ReadonlyArray<Choice>, answers: Answers): string | undefined {
  if (answers.length !== questions.length) {
    return `Give one answer for each question: there are ${questions.length}.`;
  }
  for (const [index, { text, options, takesSeveral, takesOwnWords }] of questions.entries()) {
    const given = answers[index] ?? [];
    if (given.length > 1 && !takesSeveral) {
      return `"${oneLine(text, 60)}" takes one answer. Choose one.`;
    }
    if (!takesOwnWords && given.some((answer) => !options.some(({ label }) => label === answer))) {
      return `"${oneLine(text, 60)}" takes only its own options. Choose among them.`;
    }
  }
  return objectionToSize({ text: answers.flat().join(""), images: [] });
}

/** By its id or its name, in any letter case. */
export function findOffered(offered: ChatOffer["models"], typed: string): string | undefined {
  const wanted = typed.trim().toLowerCase();
  const found =
    offered.find(({ id }) => id === typed) ??
    offered.find(({ id }) => id.toLowerCase() === wanted) ??
    offered.find(({ name }) => name.toLowerCase() === wanted);
  return found?.id;
}
