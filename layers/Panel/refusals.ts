import * as Effect from "effect/Effect";
import { type Asking, DocumentRefused } from "../../services/Panel.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { isAsking, type PanelState } from "../../src/domain/panel/panel.ts";

type Check = Effect.Effect<void, DocumentRefused>;

function refuseIf(isWrong: boolean, message: string): Check {
  return isWrong ? Effect.fail(new DocumentRefused({ message })) : Effect.void;
}

function checkSize(content: string): Check {
  return refuseIf(
    Buffer.byteLength(content) > limits.panelDocumentBytes,
    `The document is over the limit of ${describeBytes(limits.panelDocumentBytes)}. Show a summary, or one part at a time.`,
  );
}

export function checkContent(content: string): Check {
  const isEmpty = refuseIf(content.trim() === "", "The document is empty. Give it something to show.");
  return Effect.andThen(checkSize(content), isEmpty);
}

export function checkAsking(panel: PanelState, { text, options, detail }: Asking): Check {
  const { panelQuestions, panelOptions, panelQuestionCharacters } = limits;
  const checks = [
    checkSize(detail),
    refuseIf(text === "", "The question is empty. Say what the user is to decide."),
    refuseIf(
      [text, ...options].some(({ length }) => length > panelQuestionCharacters),
      `A question or an option has at most ${panelQuestionCharacters} characters. Put the rest in the detail.`,
    ),
    refuseIf(
      options.length > panelOptions,
      `A question has at most ${panelOptions} options. Offer the best few.`,
    ),
    refuseIf(
      panel.documents.filter(isAsking).length >= panelQuestions,
      `${panelQuestions} questions are already waiting, which is the limit. End your turn, and wait for the answers.`,
    ),
  ];
  return Effect.all(checks, { discard: true });
}
