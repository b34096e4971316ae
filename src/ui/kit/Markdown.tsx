import "./Markdown.css";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

/** Past this, the rest of a text is shown as it was written, so that no reply stalls the window. */
const DRAWN_CHARACTERS = 64_000;

const drawing = signal<((text: string, offersCopy: boolean) => ComponentChildren) | null>(null);
let loading: Promise<void> | undefined;

/** A view that awaits this before it shows never has its text change height. */
export function loadMarkdown(): Promise<void> {
  loading ??= import("./drawMarkdown.tsx").then(({ drawMarkdown }) => {
    drawing.value = drawMarkdown;
  }, console.error);
  return loading;
}

export interface MarkdownProps {
  readonly text: string;
  readonly class?: string;
  /** Each block of code gets a button that copies it. */
  readonly offersCopy?: boolean;
}

/** Markdown that anyone may have written. It is plain text until the parser has loaded. */
export function Markdown({ text, class: className = "", offersCopy = false }: MarkdownProps) {
  const draw = drawing.value;
  const drawn = useMemo(() => draw?.(text.slice(0, DRAWN_CHARACTERS), offersCopy), [draw, text, offersCopy]);
  const rest = draw === null ? text : text.slice(DRAWN_CHARACTERS);
  void loadMarkdown();

  return (
    <div class={`markdown ${className}`}>
      {drawn}
      {rest !== "" && <p class="markdown-plain">{rest}</p>}
    </div>
  );
}
