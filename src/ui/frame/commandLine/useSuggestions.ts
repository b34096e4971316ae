import type { ManifestCommand } from "../../../domain/commands/manifest.ts";
import { quoteWord, scanLine } from "../../../domain/commands/splitLine.ts";
import { whatComesNext } from "../../../domain/commands/suggest.ts";
import { rank } from "../../../domain/palette/rank.ts";
import { t } from "../../state/translate.ts";
import type { Option } from "../palette/Picker.tsx";
import { manifest, withoutEmber } from "./runLine.ts";
import { useValues } from "./useValues.ts";

export interface Completion extends Option {
  /** The line and the caret once it is taken. */
  readonly line: string;
  readonly caret: number;
}

export interface Suggestions {
  readonly command: ManifestCommand | undefined;
  readonly completions: ReadonlyArray<Completion>;
}

/** What could stand in place of the word at the caret. */
export function useSuggestions(line: string, caret: number): Suggestions {
  const typed = scanLine(line.slice(0, caret));
  const partial = typed.at(-1)?.end === caret ? typed.pop() : undefined;
  const before = withoutEmber(typed, typed[0]?.text).map(({ text }) => text);
  const query = partial?.text ?? "";

  const { command, suggestions, kinds } = whatComesNext(manifest(), before, query);
  const values = useValues(kinds) ?? [];
  const candidates = [...suggestions.map(({ word, detail }) => ({ word, detail: t(detail) })), ...values];

  const start = partial?.start ?? caret;
  const end = (partial && scanLine(line).find((word) => word.start === start)?.end) ?? caret;
  const matches = rank(
    candidates.map(({ word, detail }) => ({ title: word, detail })),
    /^-+$/.test(query) ? "" : query,
  );
  const completions = matches.map(({ item, marks }) => {
    const head = `${line.slice(0, start)}${quoteWord(item.title)} `;
    return { ...item, marks, line: head + line.slice(end).trimStart(), caret: head.length };
  });
  return { command, completions };
}
