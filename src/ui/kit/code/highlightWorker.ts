import highlighter from "highlight.js/lib/core";
import type { Language } from "../../../domain/review/view/languages.ts";
import { type InkRange, rangesOf } from "../../../domain/review/view/syntax.ts";
import { grammars } from "./grammars.ts";

export interface HighlightJob {
  readonly language: Language;
  readonly source: string;
}

/** Grammars that hand parts of a file to others. */
const EMBEDDED: Partial<Record<Language, ReadonlyArray<Language>>> = {
  dockerfile: ["bash"],
  javascript: ["xml"],
  markdown: ["xml"],
  typescript: ["xml"],
  xml: ["css", "javascript"],
};

async function load(language: Language): Promise<void> {
  if (!highlighter.listLanguages().includes(language)) {
    highlighter.registerLanguage(language, (await grammars[language]()).default);
  }
}

async function highlight({ language, source }: HighlightJob): Promise<InkRange[][]> {
  await Promise.all([language, ...(EMBEDDED[language] ?? [])].map(load));
  return rangesOf(highlighter.highlight(source, { language, ignoreIllegals: true }).value).slice(1);
}

addEventListener("message", async ({ data }: MessageEvent<HighlightJob>) => {
  postMessage(await highlight(data).catch(() => []));
});
