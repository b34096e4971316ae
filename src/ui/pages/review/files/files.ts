import { computed, signal } from "@preact/signals";
import type { Landmark } from "../../../../domain/review/view/findAgain.ts";
import { languageOf } from "../../../../domain/review/view/languages.ts";
import { type Code, passageWriter } from "../../../../domain/review/view/passages.ts";
import { linesOf } from "../../../../domain/text/linesOf.ts";
import { guessHeight } from "../../../kit/code/CodeText.tsx";
import { callHost } from "../../../state/commands.ts";
import { Viewport } from "../code/Viewport.ts";
import { Query } from "../Query.ts";
import { liveQuery } from "../queries.ts";
import { perCheckout, revision, root } from "../state.ts";
import { target } from "../target.ts";

const GUTTER_WIDTH = 80;

export interface SourceRow extends Landmark {
  readonly code: Code;
}

export interface Opened {
  readonly path: string;
  readonly viewport: Viewport<SourceRow>;
  /** To go to, once the file has been read. */
  line: number | undefined;
}

export const fileList = liveQuery((checkout) => callHost("review files", checkout));
export const branchChanges = liveQuery((checkout) =>
  callHost("review changes", { source: "branch", ...checkout }),
);

export const opened = perCheckout(() => signal<Opened | null>(null));

export function openFile(path: string, line?: number): void {
  if (opened().peek()?.path !== path || line !== undefined) {
    const viewport = new Viewport<SourceRow>(({ code }, width) =>
      guessHeight(code.text, width - GUTTER_WIDTH),
    );
    opened().value = { path, viewport, line };
  }
}

export const content = new Query(() => {
  const path = opened().value?.path;
  if (path === undefined) {
    return null;
  }
  const ask = () => callHost("review file", { path, ...target.peek() });
  return { subject: `${root.value}\n${path}`, version: revision.value, ask };
});

/** By itself, so that a change to another file leaves the rows alone. */
const text = computed(() => (content.answer.value?.kind === "text" ? content.answer.value.text : ""));

export const sourceRows = computed<ReadonlyArray<SourceRow>>(() => {
  const path = opened().value?.path ?? "";
  const write = passageWriter(languageOf(path));
  return linesOf(text.value).map((line, index) => ({
    key: String(index),
    path,
    text: line,
    code: write(line),
  }));
});
