import { describeDiagramError } from "../../domain/panel/diagramErrors.ts";
import type { GuestWord } from "../../domain/panel/guestWords.ts";
import { element } from "../element.ts";
import { LOOK_EVENT, look, tellWindow } from "../window.ts";
import { label } from "../words.ts";
import { renderCode } from "./listing.ts";
import { drawDiagram } from "./mermaid.ts";
import { type Placement, panAndZoom } from "./panAndZoom.ts";

/** The first drawing of each diagram so far. None rejects. */
export const firstDrawings: Promise<void>[] = [];

function tool(sign: GuestWord | "+" | "−", name: GuestWord, press: () => void): HTMLElement {
  const button = element("button", "", sign);
  if (sign !== "+" && sign !== "−") {
    label(button, "textContent", sign);
  }
  label(button, "title", name);
  label(button, "ariaLabel", name);
  button.addEventListener("click", press);
  return button;
}

function renderFault(source: string, error: unknown): HTMLElement {
  const heading = element("strong", "");
  label(heading, "textContent", "Mermaid cannot draw this diagram");
  const message = element("pre", "diagram-message", describeDiagramError(error));
  const code = renderCode(source, "");
  code.classList.add("numbered");
  return element("div", "diagram-fault", heading, message, code);
}

/** A file has no panel behind it, so it takes the background along. */
function asFile(drawing: SVGElement): string {
  const copy = drawing.cloneNode(true) as SVGElement;
  copy.style.background = look.variables.background ?? "";
  return new XMLSerializer().serializeToString(copy);
}

export function renderDiagram(source: string, placement: Placement): HTMLElement {
  const drawing = element("div", "diagram-drawing");
  // A diagram can bring styles of its own, which must not reach a chip.
  const shadow = drawing.attachShadow({ mode: "open" });
  const viewport = element("div", "diagram-viewport", drawing);
  Object.assign(viewport, { tabIndex: 0, role: "group" });
  label(viewport, "ariaLabel", "Diagram. Arrows pan, + and - zoom.");
  const camera = panAndZoom(viewport, drawing, placement);

  function save(): void {
    const svg = shadow.querySelector("svg");
    if (svg !== null) {
      tellWindow({ kind: "save", svg: asFile(svg) });
    }
  }

  const tools = [
    tool("−", "Zoom out", camera.zoomOut),
    tool("+", "Zoom in", camera.zoomIn),
    tool("Fit", "Fit", camera.fit),
    tool("Save", "Save as SVG", save),
  ];
  const figure = element(
    "figure",
    `diagram ${placement}`,
    viewport,
    element("div", "diagram-tools", ...tools),
  );

  async function draw(): Promise<void> {
    try {
      const { svg, width, height } = await drawDiagram(source, look);
      shadow.innerHTML = svg;
      camera.show(width, height);
    } catch (error) {
      figure.replaceWith(renderFault(source, error));
    }
  }

  firstDrawings.push(draw());
  window.addEventListener(LOOK_EVENT, draw);
  return figure;
}
