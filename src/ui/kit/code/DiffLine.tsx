import type { HTMLAttributes } from "preact";
import { useMemo } from "preact/hooks";
import type { Side } from "../../../domain/review/diff.ts";
import { changedWords } from "../../../domain/review/view/changedWords.ts";
import type { Line } from "../../../domain/review/view/rows.ts";
import { t } from "../../state/translate.ts";
import { CodeText } from "./CodeText.tsx";

const SIGNS = { added: "+", removed: "−", unchanged: "" };

interface DiffLineProps {
  readonly line: Line;
  readonly side: Side;
  /** A column for each. */
  readonly numbers: ReadonlyArray<number | undefined>;
  readonly class?: string;
  readonly gutter?: HTMLAttributes<HTMLSpanElement>;
  readonly onPointerDown?: (event: PointerEvent) => unknown;
}

/** One line of a diff, with the words that changed marked. */
export function DiffLine({ line, side, numbers, gutter, onPointerDown, ...rest }: DiffLineProps) {
  const { kind, code, partner, ending } = line;
  const changed = useMemo(() => {
    if (partner === undefined) {
      return undefined;
    }
    return side === "old" ? changedWords(code.text, partner).old : changedWords(partner, code.text).new;
  }, [code.text, partner, side]);

  return (
    <div
      class={`code-line ${rest.class ?? ""}`}
      data-kind={kind}
      data-side={side}
      onPointerDown={onPointerDown}
    >
      <span class="code-gutter" {...gutter}>
        {numbers.map((number, place) => (
          <span key={place} class="code-number">
            {number}
          </span>
        ))}
        <span class="code-sign">{SIGNS[kind]}</span>
      </span>
      <CodeText code={code} changed={changed} />
      {ending && <span class="code-ending">{ending === "none" ? t("no newline") : ending}</span>}
    </div>
  );
}
