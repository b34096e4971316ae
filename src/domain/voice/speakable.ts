/** What of a reply is worth hearing. */
import markdownIt, { type Token } from "markdown-it";
import { limits } from "../limits.ts";
import type { Reply } from "../overview/glimpse.ts";

const markdown = markdownIt({ html: false });

/** A name in backticks is part of its sentence. Anything more is code. */
const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,30}$/u;
const UNSPOKEN = /\bhttps?:\/\/\S+|[\p{Extended_Pictographic}\u2500-\u25ff\u23fa\u23bf]/gu;
/** On a screen no fence is left, so code is known by its signs, or by a diff's line number. */
const LOOKS_LIKE_CODE = /[{};]\s*$|=>|==|\w\(.*\)|^\s*(\$ |\d+ +[+-] )| = /;
const HAS_WORDS = /[\p{L}\p{N}]/u;

function wordsOf({ type, content }: Token): string {
  if (type === "code_inline") {
    return PLAIN_NAME.test(content) ? content : "";
  }
  if (type === "softbreak" || type === "hardbreak") {
    return " ";
  }
  return type === "text" ? content : "";
}

function markdownParagraphs(text: string): string[] {
  const paragraphs: string[] = [];
  let isInTable = false;
  for (const { type, children } of markdown.parse(text, {})) {
    isInTable = type === "table_open" || (isInTable && type !== "table_close");
    if (type === "inline" && !isInTable) {
      paragraphs.push((children ?? []).map(wordsOf).join(""));
    }
  }
  return paragraphs;
}

function screenParagraphs(text: string): string[] {
  const prose = text.split("\n").map((line) => (LOOKS_LIKE_CODE.test(line) ? "" : line.trim()));
  return prose.join("\n").split(/\n{2,}/);
}

/** Sentence by sentence, since a browser falls silent partway through a long utterance. */
export function speakable({ text, source }: Reply): string[] {
  const start = text.slice(0, limits.narratedCharacters);
  const paragraphs = source === "screen" ? screenParagraphs(start) : markdownParagraphs(start);
  const segmenter = new Intl.Segmenter(undefined, { granularity: "sentence" });
  return paragraphs
    .map((paragraph) => paragraph.replace(UNSPOKEN, "").replace(/\s+/g, " "))
    .flatMap((paragraph) => [...segmenter.segment(paragraph)].map(({ segment }) => segment.trim()))
    .filter((sentence) => HAS_WORDS.test(sentence));
}
