import type { Language } from "./languages.ts";

/** A longer run is highlighted in parts, so that only what is looked at costs anything. */
const PASSAGE_LINES = 2000;
/** Grammars are slow on minified code, which gains little from colour. */
const HIGHLIGHTED_COLUMNS = 1000;

/** Lines that follow each other in one version of a file, and are highlighted together. */
export interface Passage {
  readonly language: Language | undefined;
  readonly lines: string[];
}

/** One line of code, and where its colours are found. */
export interface Code {
  readonly text: string;
  readonly passage: Passage;
  readonly index: number;
}

/** Gives a function that takes each line of a run in turn. */
export function passageWriter(language: Language | undefined): (line: string) => Code {
  let passage: Passage = { language, lines: [] };
  return (line) => {
    if (passage.lines.length === PASSAGE_LINES) {
      passage = { language, lines: [] };
    }
    const text = line.endsWith("\r") ? line.slice(0, -1) : line;
    return { text, passage, index: passage.lines.push(text) - 1 };
  };
}

const STAR_COMMENTS: ReadonlySet<Language | undefined> = new Set<Language>([
  ...(["c", "cpp", "csharp", "dart", "go", "groovy", "java", "javascript"] as const),
  ...(["kotlin", "php", "rust", "scala", "swift", "typescript"] as const),
]);

/** What the grammar reads. Its first line is not the passage's: it opens a comment that a hunk begins inside. */
export function sourceOf({ language, lines }: Passage): string {
  const isInComment = STAR_COMMENTS.has(language) && /^\s+\*(?:$|[ /])/.test(lines[0] ?? "");
  const bearable = lines.map((line) => (line.length > HIGHLIGHTED_COLUMNS ? "" : line));
  return [isInComment ? "/*" : "", ...bearable].join("\n");
}
