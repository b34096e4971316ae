/** Turns the parser's tokens into elements. No string ever becomes HTML, and nothing is fetched. */
import markdownIt from "markdown-it";
import { type ComponentChildren, h, type TargetedMouseEvent } from "preact";
import { desktop } from "../state/desktop.ts";
import { t } from "../state/translate.ts";
import { CodeBlock, OffersCopy } from "./code/CodeBlock.tsx";

const parser = markdownIt({ html: false, linkify: true, breaks: true });
// Or `main.rs` and `setup.py` would be links.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

type Token = ReturnType<typeof parser.parse>[number];

const PLAIN_TAGS = new Set("p ul li blockquote strong em s thead tbody tr".split(" "));
/** Emphasis can nest without end, and each level is a frame of the renderer's stack. */
const DEEPEST = 40;

function attribute(token: Token, name: string): string {
  return String(token.attrGet(name) ?? "");
}

/** Only web addresses are links, and one whose words are not its address also shows its host. */
function drawLink(address: string, label: ComponentChildren[]): ComponentChildren {
  const url = URL.parse(address);
  if (url === null || (url.protocol !== "http:" && url.protocol !== "https:")) {
    return label;
  }

  const open = (event: TargetedMouseEvent<HTMLElement>) => {
    event.preventDefault();
    event.stopPropagation();
    desktop.openExternal(url.href);
  };
  const isOwnAddress = label.length === 1 && label[0] === address && url.username === "";
  return (
    <a href={url.href} title={url.href} target="_blank" rel="noopener noreferrer" onClick={open}>
      {label}
      {!isOwnAddress && <span class="markdown-host"> ({url.host})</span>}
    </a>
  );
}

function drawContainer(token: Token, children: ComponentChildren[]): ComponentChildren {
  switch (token.type) {
    case "link_open":
      return drawLink(attribute(token, "href"), children);
    case "heading_open":
      // A reply's headings are no part of the page's outline.
      return <p class="markdown-heading">{children}</p>;
    case "ordered_list_open":
      return <ol start={Number(attribute(token, "start") || 1)}>{children}</ol>;
    case "table_open":
      return <table>{children}</table>;
    case "th_open":
    case "td_open":
      return h(token.tag, { "data-align": attribute(token, "style").split(":")[1] }, children);
    default:
      return PLAIN_TAGS.has(token.tag) && !token.hidden ? h(token.tag, null, children) : children;
  }
}

function drawLeaf(token: Token): ComponentChildren {
  switch (token.type) {
    case "inline":
      return drawTokens(token.children ?? []);
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return <CodeBlock text={token.content.trimEnd()} info={token.info} />;
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "image":
      return <span class="markdown-host">{t("[image: {words}]", { words: token.content })}</span>;
    default:
      return token.content;
  }
}

function drawTokens(tokens: ReadonlyArray<Token>): ComponentChildren[] {
  const outer: { opener: Token; siblings: ComponentChildren[] }[] = [];
  let children: ComponentChildren[] = [];

  for (const token of tokens) {
    if (token.nesting === 1) {
      outer.push({ opener: token, siblings: children });
      children = outer.length > DEEPEST ? children : [];
    } else if (token.nesting === 0) {
      children.push(drawLeaf(token));
    } else {
      const closed = outer.pop();
      if (closed !== undefined && closed.siblings !== children) {
        closed.siblings.push(drawContainer(closed.opener, children));
        children = closed.siblings;
      }
    }
  }
  return children;
}

export function drawMarkdown(text: string, offersCopy: boolean): ComponentChildren {
  return <OffersCopy.Provider value={offersCopy}>{drawTokens(parser.parse(text, {}))}</OffersCopy.Provider>;
}
