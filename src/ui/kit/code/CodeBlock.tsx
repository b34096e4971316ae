import "./code.css";
import { createContext } from "preact";
import { useContext, useMemo, useRef } from "preact/hooks";
import { languageOfFence } from "../../../domain/review/view/languages.ts";
import { passageWriter } from "../../../domain/review/view/passages.ts";
import { piecesOf } from "../../../domain/review/view/pieces.ts";
import type { InkRange } from "../../../domain/review/view/syntax.ts";
import { t } from "../../state/translate.ts";
import { CopyButton } from "../CopyButton.tsx";
import { inksOf } from "./highlighting.ts";

export const OffersCopy = createContext(false);

interface Inked {
  readonly text: string;
  readonly inks: ReadonlyArray<InkRange>;
}

/** `language` is named as after a Markdown fence. A line that has only grown keeps its colours until new ones come. */
export function Highlighted({ text, language }: { readonly text: string; readonly language: string }) {
  const lines = useMemo(
    () => text.split("\n").map(passageWriter(languageOfFence(language))),
    [text, language],
  );
  const drawn = useRef<ReadonlyArray<Inked>>([]);

  drawn.current = lines.map((code, index) => {
    const inks = inksOf(code);
    const before = drawn.current[index];
    const isKept = inks.length === 0 && before !== undefined && code.text.startsWith(before.text);
    return { text: code.text, inks: isKept ? before.inks : inks };
  });

  return (
    <>
      {drawn.current.flatMap((line, index) => [
        index === 0 ? "" : "\n",
        ...piecesOf(line.text, line.inks, []).map((piece) =>
          piece.ink === undefined ? piece.text : <span data-ink={piece.ink}>{piece.text}</span>,
        ),
      ])}
    </>
  );
}

export function CodeBlock({ text, info }: { readonly text: string; readonly info: string }) {
  return (
    <div class="code-block">
      <pre>
        <Highlighted text={text} language={info} />
      </pre>
      {useContext(OffersCopy) && <CopyButton label={t("Copy the code")} text={text} />}
    </div>
  );
}
