// What counts as one thing to point at, and how to say where it is.
import { POINTED_CHARACTERS, type Pointed } from "../../domain/panel/wording.ts";

/** These are picked whole, wherever in them the pointer is. */
const WHOLE = "tr, [data-where]";
const DIAGRAM_PART = 'svg :is(g[data-id], g[data-ast], g.message, g.participant, g[class^="note-"])';
const CONTROLS = "button, a, input, select, textarea, label, img, canvas, video, svg";
const HEADINGS = "h1, h2, h3, h4, h5, h6";
const WALKED = `${WHOLE}, ${DIAGRAM_PART}, ${HEADINGS}, p, li, dt, dd, button, input, select, img, canvas`;

const NOUNS: Readonly<Record<string, string>> = {
  a: "a link",
  button: "a button",
  canvas: "a chart",
  img: "an image",
  input: "a field",
  p: "a paragraph",
  pre: "a code block",
  select: "a menu",
  svg: "a drawing",
  table: "a table",
  textarea: "a field",
};

function isBlock(candidate: Element): boolean {
  return (
    candidate instanceof SVGGeometryElement ||
    candidate instanceof SVGTextElement ||
    candidate.matches(CONTROLS) ||
    (candidate instanceof HTMLElement && !/^(inline|contents)$/.test(getComputedStyle(candidate).display))
  );
}

export function blockAt(event: Event): Element | undefined {
  const path = event
    .composedPath()
    .filter((target): target is Element => target instanceof Element && !target.matches("html, body, main"));
  return path.find((step) => step.matches(`${DIAGRAM_PART}, ${WHOLE}`)) ?? path.find(isBlock);
}

/** In reading order, for the keyboard. */
export function allBlocks(root: ParentNode = document): Element[] {
  return [...root.querySelectorAll(`${WALKED}, .diagram-drawing`)]
    .flatMap((found) => (found.shadowRoot ? allBlocks(found.shadowRoot) : [found]))
    .filter((found) => found.checkVisibility() && !found.parentElement?.closest("tr, .diagram-tools"));
}

function joinTexts(parts: Iterable<Element>, separator: string): string {
  return [...parts].map((part) => textOf(part)).join(separator);
}

function textOf(block: Element): string {
  if (block instanceof HTMLTableRowElement) {
    return joinTexts(block.cells, " | ");
  }
  if (block instanceof SVGElement) {
    const lines = block.querySelectorAll("text:not(:has(tspan)), tspan:not(:has(tspan)), title");
    return lines.length > 0 ? joinTexts(lines, " ") : (block.textContent ?? "");
  }
  const labels = ["aria-label", "alt", "placeholder", "title"].map((name) => block.getAttribute(name));
  // biome-ignore lint/performance/useDomNodeTextContent: what is pointed at is what is seen
  return (block as HTMLElement).innerText.trim() || (labels.find(Boolean) ?? "");
}

function nameDiagramPart(part: SVGElement): string {
  const id = part.dataset.id ? ` ${part.dataset.id}` : "";
  const kinds = { node: "node", cluster: "group", edge: "arrow", edgeLabel: "arrow", message: "message" };
  const kind = Object.entries(kinds).find(([className]) => part.classList.contains(className))?.[1];
  return `${kind ? `the ${kind}${id}` : `a part${id}`} of the diagram`;
}

function nameBlock(block: Element): string {
  const given = block.getAttribute("data-where");
  if (given !== null) {
    return given;
  }
  if (block instanceof HTMLTableRowElement) {
    const isHeading = block.parentElement?.localName === "thead";
    return isHeading ? "the heading row of the table" : `row ${block.sectionRowIndex + 1} of the table`;
  }
  if (block instanceof HTMLLIElement) {
    return `item ${[...(block.parentElement?.children ?? [])].indexOf(block) + 1} of the list`;
  }
  if (block instanceof SVGElement && block.localName !== "svg") {
    return nameDiagramPart(block);
  }

  // On a page, a selector is what lets the agent find the thing in the source.
  const selector = block.id
    ? `#${block.id}`
    : [...block.classList]
        .slice(0, 2)
        .map((name) => `.${name}`)
        .join("");
  const noun = block.matches(HEADINGS) ? "a heading" : (NOUNS[block.localName] ?? "a block");
  return selector === "" ? noun : `${noun} (${block.localName}${selector})`;
}

function headingAbove(block: Element): string | undefined {
  const root = block.getRootNode();
  const anchor = root instanceof ShadowRoot ? root.host : block;
  const heading = [...document.querySelectorAll<HTMLElement>(HEADINGS)].findLast(
    (candidate) => candidate.compareDocumentPosition(anchor) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return block.matches(HEADINGS) ? undefined : heading?.textContent.trim().slice(0, 60);
}

export function describeBlock(block: Element): Pointed {
  const heading = headingAbove(block);
  return {
    where: `${nameBlock(block)}${heading ? ` under "${heading}"` : ""}`,
    text: textOf(block)
      .replace(/\s+/g, " ")
      .trim()
      .slice(0, 2 * POINTED_CHARACTERS),
  };
}
