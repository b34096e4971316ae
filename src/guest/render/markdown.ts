import markdownIt from "markdown-it";
import { type Chip, readChipLink } from "../../domain/panel/chips.ts";
import { isMermaidFence } from "../../domain/panel/diagramErrors.ts";
import { element } from "../element.ts";
import { tellWindow } from "../window.ts";
import { chipSyntax } from "./chipSyntax.ts";
import { renderDiagram } from "./diagram.ts";
import { renderCode, renderDiff } from "./listing.ts";

const BLOCKS_IN_RUN = 200;
const FRONT_MATTER = /^\s*---\n(\w[\w -]*:[\s\S]{0,4000}?)\n---\n/;

/** Raw HTML stays text. A chip here acts with no further question, so nothing may restyle or cover one. */
const markdown = markdownIt({ html: false, linkify: true }).use(chipSyntax);
// Or `main.rs` and `setup.py` would be links.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

function renderChip(label: string, chip: Chip): HTMLElement {
  const button = element("button", "chip", element("span", "chip-label", label || chip.text));
  if (label !== "" && label !== chip.text.trim()) {
    button.append(" ", element("span", "chip-text", chip.text));
  }
  button.dataset.how = chip.how;
  button.addEventListener("click", ({ detail }) => {
    // The second click of a double-click would send it twice.
    if (detail <= 1) {
      tellWindow({ kind: "chip", ...chip });
    }
  });
  return button;
}

function renderFence(code: Element): HTMLElement {
  const language = code.className.replace("language-", "").toLowerCase();
  const source = code.textContent ?? "";
  if (isMermaidFence(language)) {
    return renderDiagram(source, "inline");
  }
  return language === "diff" || language === "patch" ? renderDiff(source) : renderCode(source, language);
}

function renderTask(item: HTMLElement): void {
  const first = (item.firstElementChild?.localName === "p" ? item.firstElementChild : item).firstChild;
  const mark = first instanceof Text ? /^\[([ xX])\] /.exec(first.data) : null;
  if (first instanceof Text && mark) {
    const box = Object.assign(element("input", ""), {
      type: "checkbox",
      checked: mark[1] !== " ",
      inert: true,
    });
    first.replaceWith(box, first.data.slice(3));
    item.classList.add("task");
  }
}

/** Gives a heading the id that GitHub would, so that a table of contents works. */
function anchorHeading(heading: HTMLElement): void {
  const words = (heading.textContent ?? "").toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "");
  heading.dataset.anchor = `#${encodeURIComponent(words.replaceAll(" ", "-"))}`;
}

/** The browser then lays out only the runs that are in view. */
function deferLaterBlocks(article: HTMLElement): void {
  const blocks = [...article.children];
  for (let start = BLOCKS_IN_RUN; start < blocks.length; start += BLOCKS_IN_RUN) {
    article.append(element("div", "later", ...blocks.slice(start, start + BLOCKS_IN_RUN)));
  }
}

export function renderMarkdown(source: string): HTMLElement {
  const article = element("article", "");
  article.innerHTML = markdown.render(source.replace(FRONT_MATTER, "```yaml\n$1\n```\n"));
  const headings = [...article.querySelectorAll<HTMLElement>("h1, h2, h3, h4, h5, h6")];
  headings.forEach(anchorHeading);

  for (const link of article.querySelectorAll("a")) {
    const href = link.getAttribute("href") ?? "";
    const chip = readChipLink(href);
    if (chip) {
      link.replaceWith(renderChip(link.textContent?.trim() ?? "", chip));
    } else if (href.startsWith("#")) {
      link.onclick = () => headings.find(({ dataset }) => dataset.anchor === href)?.scrollIntoView();
    } else if (/^https?:/i.test(href)) {
      link.title = href;
    } else {
      link.removeAttribute("href");
    }
  }
  for (const code of article.querySelectorAll("pre > code")) {
    code.parentElement?.replaceWith(renderFence(code));
  }
  for (const table of article.querySelectorAll("table")) {
    const scroller = element("div", "table-scroller");
    table.replaceWith(scroller);
    scroller.append(table);
  }
  article.querySelectorAll("li").forEach(renderTask);
  deferLaterBlocks(article);
  return article;
}
