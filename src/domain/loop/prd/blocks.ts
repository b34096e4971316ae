/** A PRD's Markdown as blocks of text. Code fences and comments are left out. */
import markdownIt from "markdown-it";
import { repair } from "./repair.ts";

export interface ListItem {
  readonly lines: ReadonlyArray<string>;
  readonly children: ReadonlyArray<ListItem>;
}

export type Block =
  | { readonly kind: "heading"; readonly level: number; readonly text: string }
  | { readonly kind: "paragraph"; readonly lines: ReadonlyArray<string>; readonly isQuoted: boolean }
  | { readonly kind: "list"; readonly items: ReadonlyArray<ListItem> }
  | { readonly kind: "table"; readonly rows: ReadonlyArray<ReadonlyArray<string>> }
  | { readonly kind: "unclosedFence" };

type Token = ReturnType<typeof withHtml.parse>[number];

interface Node {
  readonly token: Token;
  readonly children: Node[];
}

/** People indent a list under its heading, so indentation makes no code. Inline marks stay as written. */
const UNUSED_RULES = ["code", "reference", "inline"];
const withHtml = markdownIt({ html: true }).disable(UNUSED_RULES);
const withoutHtml = markdownIt({ html: false }).disable(UNUSED_RULES);

/** The few tags that hold headings and lists, as Markdown. */
function fromHtml(html: string): string {
  return html
    .replace(/<!--[\s\S]*?(?:-->|$)|<(pre|script|style)\b[\s\S]*?(?:<\/\1>|$)/gi, "")
    .replace(/<input\b[^<>]*>/gi, (tag) => (/\bchecked\b/i.test(tag) ? "[x] " : "[ ] "))
    .replace(/<h([1-6])\b[^<>]*>/gi, (_, level) => `\n${"#".repeat(Number(level))} `)
    .replace(/<summary\b[^<>]*>/gi, "\n### ")
    .replace(/<li\b[^<>]*>\s*/gi, "\n- ")
    .replace(/<\/(?:h[1-6]|summary|[ou]l)>/gi, "\n\n")
    .replace(/<\/?code>/gi, "`")
    .replace(/<\/?(?:[ou]l|li|p|div|details|b|strong|em|span|a|br)\b[^<>]*>/gi, "");
}

function treeOf(tokens: ReadonlyArray<Token>): ReadonlyArray<Node> {
  const top: Node[] = [];
  const open = [top];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const node: Node = { token, children: [] };
    open.at(-1)?.push(node);
    if (token.nesting > 0) {
      open.push(node.children);
    }
  }
  return top;
}

function linesOf({ children }: Node): ReadonlyArray<string> {
  const text = (children[0]?.token.content ?? "").replace(/(?<!`)<!--(?:(?!<!--)[\s\S])*?-->/g, "");
  return text
    .split("\n")
    .map((line) => line.replace(/(?:\\|<br ?\/?>)$/i, "").trim())
    .filter((line) => line !== "");
}

function itemOf(node: Node): ListItem {
  const blocks = blocksOf(node.children, false);
  return {
    lines: blocks.flatMap((block) => {
      if (block.kind === "heading") {
        return [block.text];
      }
      return block.kind === "paragraph" && !block.isQuoted ? block.lines : [];
    }),
    children: blocks.flatMap((block) => (block.kind === "list" ? block.items : [])),
  };
}

/** A closed fence spans its content and two lines more. */
function isUnclosed({ map, content }: Token): boolean {
  return map !== null && map[1] - map[0] < content.split("\n").length + 1;
}

function blocksOf(nodes: ReadonlyArray<Node>, isQuoted: boolean): ReadonlyArray<Block> {
  return nodes.flatMap((node): ReadonlyArray<Block> => {
    const { token, children } = node;
    switch (token.type) {
      case "heading_open":
        return [{ kind: "heading", level: Number(token.tag.slice(1)), text: linesOf(node).join("\n") }];
      case "paragraph_open":
        return [{ kind: "paragraph", lines: linesOf(node), isQuoted }];
      case "bullet_list_open":
      case "ordered_list_open":
        return [{ kind: "list", items: children.map(itemOf) }];
      case "blockquote_open":
        return blocksOf(children, true);
      case "table_open": {
        const rows = children.flatMap((part) => part.children);
        return [
          { kind: "table", rows: rows.map((row) => row.children.map((cell) => linesOf(cell).join(" "))) },
        ];
      }
      case "html_block":
        return blocksOf(treeOf(withoutHtml.parse(repair(fromHtml(token.content)), {})), isQuoted);
      case "fence":
        return isUnclosed(token) ? [{ kind: "unclosedFence" }] : [];
      default:
        return [];
    }
  });
}

export function readBlocks(markdown: string): ReadonlyArray<Block> {
  return blocksOf(treeOf(withHtml.parse(`${repair(markdown)}\n`, {})), false);
}
