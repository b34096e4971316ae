import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";

const MARGIN = 12;
const ZOOM_STEP = 1.3;
const PAN_STEP = 48;
const PANS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** `inline` sits among text, so its height is its drawing's and a plain wheel scrolls the page. */
export type Placement = "inline" | "whole";

export interface Camera {
  /** The drawing's own size. */
  show(width: number, height: number): void;
  zoomIn(): void;
  zoomOut(): void;
  fit(): void;
}

export function panAndZoom(viewport: HTMLElement, drawing: HTMLElement, placement: Placement): Camera {
  const selection = select(viewport);
  let size = { width: 1, height: 1 };
  let isMoved = false;

  const behaviour = zoom<HTMLElement, unknown>()
    .scaleExtent([0.02, 8])
    .clickDistance(4)
    .filter((event: MouseEvent) =>
      event.type === "wheel" ? placement === "whole" || event.ctrlKey || event.metaKey : !event.button,
    )
    .on("zoom", ({ transform: { x, y, k } }: D3ZoomEvent<HTMLElement, unknown>) => {
      drawing.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
      isMoved = true;
    });
  selection.call(behaviour);

  function fit(): void {
    const across = Math.min(1, Math.max(1, viewport.clientWidth - 2 * MARGIN) / size.width);
    if (placement === "inline") {
      viewport.style.height = `${Math.ceil(size.height * across) + 2 * MARGIN}px`;
    }
    const scale = Math.min(across, Math.max(1, viewport.clientHeight - 2 * MARGIN) / size.height);
    const left = (viewport.clientWidth - size.width * scale) / 2;
    const top = (viewport.clientHeight - size.height * scale) / 2;
    selection.call(behaviour.transform, zoomIdentity.translate(left, top).scale(scale));
    isMoved = false;
  }

  const refit = () => isMoved || fit();
  const zoomIn = () => void selection.call(behaviour.scaleBy, ZOOM_STEP);
  const zoomOut = () => void selection.call(behaviour.scaleBy, 1 / ZOOM_STEP);
  const zoomKeys: Readonly<Record<string, () => void>> = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit };

  // In the next frame, since fitting may change the size that is being observed.
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(viewport);
  viewport.addEventListener("keydown", (event) => {
    const pan = PANS[event.key];
    if (pan !== undefined) {
      event.preventDefault();
      selection.call(behaviour.translateBy, pan[0] * PAN_STEP, pan[1] * PAN_STEP);
    } else if (!event.ctrlKey && !event.metaKey) {
      zoomKeys[event.key]?.();
    }
  });

  function show(width: number, height: number): void {
    size = { width, height };
    drawing.style.width = `${width}px`;
    refit();
  }

  return { show, zoomIn, zoomOut, fit };
}
