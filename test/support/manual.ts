/** The README and the pages in `docs/`, parsed. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import markdownIt from "markdown-it";
import { projectRoot } from "../../scripts/build/paths.ts";

const inDocs = readdirSync(join(projectRoot, "docs")).filter((name) => name.endsWith(".md"));

function readPage(path: string) {
  const tokens = markdownIt().parse(readFileSync(join(projectRoot, path), "utf8"), {});
  const inline = tokens.flatMap(({ children }) => children ?? []);
  const contentsOf = (type: string) =>
    inline.filter((token) => token.type === type).map(({ content }) => content);
  const headings = tokens.filter((_token, index) => tokens[index - 1]?.type === "heading_open");
  return {
    path,
    prose: contentsOf("text").join(" "),
    spans: contentsOf("code_inline"),
    links: inline.flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []),
    anchors: headings.map(({ content }) => anchorOf(content)),
    examples: tokens
      .filter(({ type }) => type === "fence")
      .map(({ info, content }) => ({ language: info, content })),
  };
}

/** As GitHub makes them. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

export const pages = ["README.md", ...inDocs.map((name) => `docs/${name}`)].map(readPage);

export type ManualPage = (typeof pages)[number];

export function shellExamples({ examples }: ManualPage): string[] {
  return examples.filter(({ language }) => language === "sh").map(({ content }) => content);
}
