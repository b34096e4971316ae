import "./code.css";
import { useMemo, useState } from "preact/hooks";
import type { Code } from "../../../domain/review/view/passages.ts";
import { piecesOf } from "../../../domain/review/view/pieces.ts";
import type { Range } from "../../../domain/review/view/syntax.ts";
import { t } from "../../state/translate.ts";
import { inksOf } from "./highlighting.ts";

export const LINE_HEIGHT = 20;
const FIRST_CHARACTERS = 2000;
const MORE_CHARACTERS = 20_000;
/** Of the normal text size in a monospace font. It only makes first guesses better. */
const CHARACTER_WIDTH = 7.8;

const UNMARKED: ReadonlyArray<Range> = [];

export function guessHeight(text: string, width: number): number {
  const columns = Math.max(10, Math.floor(width / CHARACTER_WIDTH));
  return LINE_HEIGHT * Math.max(1, Math.ceil(Math.min(text.length, FIRST_CHARACTERS) / columns));
}

/** In characters. What wraps is set in beyond its line's own indent, so that the code keeps its shape. */
function hangOf(text: string): number {
  const indent = /^[ \t]{0,24}/.exec(text)?.[0] ?? "";
  return indent.includes("\t") ? Math.min(24, 4 * (indent.length + 1)) : indent.length + 2;
}

interface CodeTextProps {
  readonly code: Code;
  readonly changed?: ReadonlyArray<Range> | undefined;
}

/** One line of code. A very long one is shown a part at a time. */
export function CodeText({ code, changed = UNMARKED }: CodeTextProps) {
  const [shown, setShown] = useState(FIRST_CHARACTERS);
  const inks = inksOf(code);
  const left = code.text.length - shown;

  const pieces = useMemo(
    () =>
      piecesOf(code.text.slice(0, shown), inks, changed).map(({ text, ink, isChanged }, index) => {
        const Tag = isChanged ? "mark" : "span";
        return (
          <Tag key={index} data-ink={ink}>
            {text}
          </Tag>
        );
      }),
    [code.text, shown, inks, changed],
  );

  return (
    <code class="code-text" style={{ "--hang": `${hangOf(code.text)}ch` }}>
      {pieces}
      {left > 0 && (
        <button type="button" class="code-more" onClick={() => setShown(shown + MORE_CHARACTERS)}>
          {t("{count} more characters", { count: left })}
        </button>
      )}
    </code>
  );
}
