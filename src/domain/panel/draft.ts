// Makes a document of what a model or a file gave, however imperfect, and says how to do better.
import { oneLine } from "../text/oneLine.ts";
import type { Format } from "./panel.ts";

const TITLE_CHARACTERS = 120;

/** Enough to recognise a format or find a title by. It keeps every pattern here quick. */
const OPENING_CHARACTERS = 4096;

export interface Given {
  readonly content: string;
  readonly format?: Format | undefined;
  readonly title?: string | undefined;
  readonly language?: string | undefined;
}

export interface Draft {
  readonly content: string;
  readonly format: Format;
  readonly title: string;
  readonly language: string;
  readonly advice: ReadonlyArray<string>;
}

const FORMAT_OF_EXTENSION: ReadonlyMap<string, Format> = new Map([
  ...["md", "markdown", "mdown", "mdx"].map((name) => [name, "markdown"] as const),
  ...["mmd", "mermaid"].map((name) => [name, "mermaid"] as const),
  ...["diff", "patch"].map((name) => [name, "diff"] as const),
  ...["html", "htm", "xhtml", "svg"].map((name) => [name, "html"] as const),
]);

const DEFAULT_TITLES: Readonly<Record<Format, string>> = {
  markdown: "Document",
  mermaid: "Diagram",
  code: "Code",
  diff: "Diff",
  html: "Page",
};

const MERMAID_START =
  /^(?:---\n[\s\S]*?\n---\n)?(?:%%.*\n|[ \t]*\n)*[ \t]*(?:(?:graph|flowchart) +(?:TB|TD|BT|LR|RL)\b|(?:sequence|class|state|er|requirement)Diagram\b|gitGraph\b|quadrantChart\b|C4[A-Z]\w+|[a-z]+-beta\b|pie +(?:title|showData)\b|(?:flowchart|pie|gantt|journey|mindmap|timeline|kanban|xychart) *\n)/;
const HTML_START =
  /^<(?:!doctype|!--|\?xml|(?:html|head|body|meta|title|link|style|script|div|main|section|article|header|nav|table|svg|canvas|form|button|h[1-6]|p|ul|ol|span|img|pre)[\s>/])/i;
const DIFF_START = /^(?:diff --git |--- .*\n\+\+\+ |@@ -\d)/;
const REMOTE_RESOURCE =
  /(?:\bsrc\s*=|<link\b[^<>]{0,300}\bhref\s*=|url\(|@import|\bfrom)\s?["']?(?:https?:)?\/\//i;
const FIXED_COLOUR = /(?:color|background|fill)\s?[:=]\s?["']?(?:#[\da-f]{3}|rgba?\(|white|black)/i;

/** The format and the language that a file's name stands for. Without one, the content decides. */
export function formatOfFile(name: string): Pick<Given, "format" | "language"> {
  const extension = /\.([^.]+)$/.exec(name)?.[1]?.toLowerCase();
  if (extension === undefined) {
    return { format: "code", language: name.toLowerCase() };
  }
  return { format: FORMAT_OF_EXTENSION.get(extension) ?? "code", language: extension };
}

function guessFormat(content: string): Format {
  const opening = content.trimStart().slice(0, OPENING_CHARACTERS);
  if (HTML_START.test(opening)) {
    return "html";
  }
  if (DIFF_START.test(opening)) {
    return "diff";
  }
  return MERMAID_START.test(opening) ? "mermaid" : "markdown";
}

interface Fenced {
  readonly language: string;
  readonly body: string;
  /** Nothing stands before or after the fence. */
  readonly isWhole: boolean;
}

/** The first code fence. One that is never closed runs to the end, as a reply that was cut short does. */
function firstFence(content: string): Fenced | undefined {
  const opening = /^ {0,3}(`{3,}|~{3,})[ \t]*([\w+#-]*)[^\n`]{0,200}\n/m.exec(
    content.slice(0, OPENING_CHARACTERS),
  );
  if (opening === null) {
    return undefined;
  }

  const rest = content.slice(opening.index + opening[0].length);
  const closing = new RegExp(`^ {0,3}${opening[1]}+[ \\t]*$`, "m").exec(rest);
  const after = closing ? rest.slice(closing.index + closing[0].length) : "";
  return {
    language: (opening[2] ?? "").toLowerCase(),
    body: rest.slice(0, closing?.index),
    isWhole: `${content.slice(0, opening.index)}${after}`.trim() === "",
  };
}

/** The fence to take off, if the real content is inside one. */
function wrappingFence(content: string, format: Format | undefined): Fenced | undefined {
  const fence = firstFence(content);
  if (fence === undefined || format === "markdown") {
    return undefined;
  }
  if (format === undefined) {
    const inside =
      FORMAT_OF_EXTENSION.get(fence.language) ?? (fence.language ? "code" : guessFormat(fence.body));
    return fence.isWhole && (inside === "html" || inside === "mermaid") ? fence : undefined;
  }
  const isIntroduced = (format === "html" || format === "mermaid") && guessFormat(content) === "markdown";
  return fence.isWhole || isIntroduced ? fence : undefined;
}

function ownTitle(content: string, format: Format): string | undefined {
  const opening = content.slice(0, OPENING_CHARACTERS);
  if (format === "html") {
    return /<(?:title|h1)\b[^<>]*>([^<]+)/i.exec(opening)?.[1]?.replaceAll("&amp;", "&");
  }
  return format === "markdown" ? /^\s*#{1,3} +(.+)/.exec(opening)?.[1]?.replace(/[*`]/g, "") : undefined;
}

function adviseOnPage(content: string): string[] {
  const advice: string[] = [];
  if (!/<html[\s>]/i.test(content)) {
    advice.push(
      "It had no <html>, so Ember put it in a page with the theme's styles. A whole page is better.",
    );
  }
  if (!content.includes("var(--")) {
    const what = FIXED_COLOUR.test(content)
      ? "Its colours are fixed, so Ember corrects any text that would be unreadable in light or dark mode."
      : "It sets no colours, so it takes the theme's.";
    advice.push(
      `${what} To suit both modes, use var(--background), var(--raised), var(--border), var(--text), var(--text-muted), var(--accent), var(--success), var(--danger), and var(--series-1) to var(--series-6).`,
    );
  }
  if (REMOTE_RESOURCE.test(content)) {
    advice.push(
      "It loads from the network, which is blocked until the user allows it. Inline scripts and styles, and draw charts as SVG.",
    );
  }
  return advice;
}

export function draftDocument(given: Given): Draft {
  const text = given.content.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const fence = wrappingFence(text, given.format);
  const content = fence?.body ?? text;
  const fencedFormat = fence && FORMAT_OF_EXTENSION.get(fence.language);
  const format = given.format ?? fencedFormat ?? (given.language ? "code" : guessFormat(content));
  const titles = [given.title, ownTitle(content, format)].map((title) =>
    oneLine(title ?? "", TITLE_CHARACTERS),
  );

  return {
    content,
    format,
    title: titles.find((title) => title !== "") ?? DEFAULT_TITLES[format],
    language: oneLine(given.language ?? fence?.language ?? "", 40).toLowerCase(),
    advice: [
      ...(fence ? ["It came inside a code fence, which Ember took off. Send the content alone."] : []),
      ...(format === "html" ? adviseOnPage(content) : []),
    ],
  };
}
