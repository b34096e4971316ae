import { usage } from "../../../domain/commands/help.ts";
import { quoteWord, scanLine } from "../../../domain/commands/splitLine.ts";
import { whatComesNext } from "../../../domain/commands/suggest.ts";
import { rank } from "../../../domain/palette/rank.ts";
import { tReceived } from "../../state/translate.ts";
import { viewWords } from "../../state/viewWords.ts";
import type { Option } from "../palette/Picker.tsx";
import { useAnswer } from "../palette/useAnswer.ts";
import { manifest, withoutEmber } from "./runLine.ts";
import { useValues } from "./useValues.ts";
import { readViewLine, viewUsage } from "./viewLine.ts";

export interface Completion extends Option {
  /** The line and the caret once it is taken. */
  readonly line: string;
  readonly caret: number;
}

export interface Suggestions {
  readonly usage: { readonly line: string; readonly help: string } | undefined;
  readonly completions: ReadonlyArray<Completion>;
}

/** Undefined unless the line is the shown view's own, and has got past its word. */
function useViewSuggestions(line: string): Suggestions | undefined {
  const viewLine = readViewLine(line);
  const { value = [] } = useAnswer(
    viewLine?.word.suggest ? line : null,
    async () => (await viewLine?.word.suggest?.(viewLine.rest)) ?? [],
  );
  if (viewLine === undefined || (viewLine.rest === "" && !line.endsWith(" "))) {
    return undefined;
  }

  const { word } = viewLine;
  const completions = value.map(({ word: title, detail }) => {
    const completed = `${word.name} ${title}`;
    return { title, detail, marks: [], line: completed, caret: completed.length };
  });
  return { usage: { line: viewUsage(word), help: word.help }, completions };
}

/** What could stand in place of the word at the caret. */
export function useSuggestions(line: string, caret: number): Suggestions {
  const typed = scanLine(line.slice(0, caret));
  const partial = typed.at(-1)?.end === caret ? typed.pop() : undefined;
  const before = withoutEmber(typed, typed[0]?.text).map(({ text }) => text);
  const query = partial?.text ?? "";

  const { command, suggestions, kinds } = whatComesNext(manifest(), before, query);
  const values = useValues(kinds) ?? [];
  const fromView = useViewSuggestions(line);
  if (fromView) {
    return fromView;
  }

  const own = typed.length === 0 ? viewWords().map(({ name, help }) => ({ word: name, detail: help })) : [];
  const others = suggestions.filter(({ word }) => !own.some((taken) => taken.word === word));
  const candidates = [
    ...own,
    ...others.map(({ word, detail }) => ({ word, detail: tReceived(detail) })),
    ...values,
  ];

  const start = partial?.start ?? caret;
  const end = (partial && scanLine(line).find((word) => word.start === start)?.end) ?? caret;
  const matches = rank(
    candidates.map(({ word, detail }) => ({ title: word, detail })),
    /^-+$/.test(query) ? "" : query,
  );
  const completions = matches.map(({ item, marks }) => {
    const isOwn = own.some(({ word }) => word === item.title);
    const head = `${line.slice(0, start)}${isOwn ? item.title : quoteWord(item.title)} `;
    return { ...item, marks, line: head + line.slice(end).trimStart(), caret: head.length };
  });
  return { usage: command && { line: usage(command), help: tReceived(command.help) }, completions };
}
