// A model that fixes a text's colour and not its background, or the reverse, has written for one mode.
// This corrects only the text that would be unreadable.
import { contrast, inkFor, mix, withContrast } from "../domain/theme/contrast.ts";

/** Below WCAG's ratio for large text. Anything better is taken to be the author's choice. */
const UNREADABLE = 3;
const INVISIBLE = 1.8;
const MOST_CANVASES = 12;
const SAMPLE_SIZE = 128;
/** Charts are often drawn a moment after the page has loaded. */
const SECOND_LOOK_MS = 1200;
const MOST_TEXTS = 5000;
const MOST_SHAPES = 2000;
const SETTLE_MS = 150;
const COLOUR = /(?:rgba?|oklch|oklab|lab|lch|color)\([^()]*\)/g;

interface Paint {
  readonly hex: string;
  readonly alpha: number;
}

type Styled = HTMLElement | SVGElement;

const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const paints = new Map<string, Paint>();
let undoings: Array<() => void> = [];

function toPaint([red = 0, green = 0, blue = 0, alpha = 0]: Uint8ClampedArray): Paint {
  return { hex: `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`, alpha: alpha / 255 };
}

/** Painting it is the one way to read every notation that CSS has. */
function readPaint(colour: string): Paint {
  let paint = paints.get(colour);
  if (paint === undefined && pixel !== null) {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = "transparent";
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    paint = toPaint(pixel.getImageData(0, 0, 1, 1).data);
    paints.set(colour, paint);
  }
  return paint ?? { hex: "#000000", alpha: 0 };
}

/** The colour behind an element's text. Undefined over a picture, where it cannot be known. */
function backdropOf(target: Element | null, ground: string): string | undefined {
  if (target === null) {
    return ground;
  }
  const { backgroundColor, backgroundImage } = getComputedStyle(target);
  const stops = backgroundImage.match(COLOUR) ?? [];
  const { hex, alpha } = readPaint(stops[stops.length >> 1] ?? backgroundColor);
  if (backgroundImage.includes("url(")) {
    return undefined;
  }
  const below = alpha === 1 ? hex : backdropOf(target.parentElement, ground);
  return below && mix(below, hex, alpha);
}

/** In a drawing, what is behind a label is the last filled shape under its middle. */
function backdropOfLabel(label: SVGElement, ground: string): string | undefined {
  const { x, y, width, height } = label.getBoundingClientRect();
  const middle = new DOMPoint(x + width / 2, y + height / 2);
  const shapes = [...(label.ownerSVGElement?.querySelectorAll("rect, circle, ellipse, path, polygon") ?? [])];
  let backdrop = backdropOf(label, ground);

  for (const shape of shapes.slice(0, MOST_SHAPES) as SVGGeometryElement[]) {
    if (backdrop && shape.isPointInFill(middle.matrixTransform(shape.getScreenCTM()?.inverse()))) {
      const { fill, fillOpacity, opacity } = getComputedStyle(shape);
      const { hex, alpha } = readPaint(fill);
      backdrop = fill.startsWith("url(")
        ? undefined
        : mix(backdrop, hex, alpha * Number(fillOpacity) * Number(opacity));
    }
  }
  return backdrop;
}

function textHolders(): Styled[] {
  const holders = new Set<Styled>(document.querySelectorAll<HTMLElement>("input, textarea, select"));
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (holders.size < MOST_TEXTS && walker.nextNode()) {
    const { parentElement, textContent } = walker.currentNode;
    if (parentElement && textContent?.trim() && !parentElement.matches("script, style, title")) {
      holders.add(parentElement);
    }
  }
  return [...holders];
}

function correctionFor(holder: Styled, ground: string) {
  const isLabel = holder instanceof SVGElement;
  const style = getComputedStyle(holder);
  const ink = readPaint(isLabel ? style.fill : style.color);
  const backdrop = isLabel ? backdropOfLabel(holder, ground) : backdropOf(holder, ground);
  if (
    backdrop === undefined ||
    ink.alpha === 0 ||
    contrast(mix(backdrop, ink.hex, ink.alpha), backdrop) >= UNREADABLE
  ) {
    return [];
  }

  // What was all but invisible was meant as the main text, and gets the contrast of one.
  const ratio = contrast(ink.hex, backdrop) < INVISIBLE ? 9 : 4.5;
  const colour = withContrast(ink.hex, [backdrop], inkFor(backdrop), ratio);
  return [{ holder, property: isLabel ? "fill" : "color", colour }];
}

/** A small copy of what has been drawn on it, without the pixels that are mostly clear. */
function inksOn(canvas: HTMLCanvasElement): string[] {
  const sample = new OffscreenCanvas(SAMPLE_SIZE, SAMPLE_SIZE).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
  sample.imageSmoothingEnabled = false;
  try {
    sample.drawImage(canvas, 0, 0, SAMPLE_SIZE, SAMPLE_SIZE);
    const { data } = sample.getImageData(0, 0, SAMPLE_SIZE, SAMPLE_SIZE);
    const pixels = Array.from({ length: data.length / 4 }, (_, index) => toPaint(data.subarray(index * 4)));
    return pixels.filter(({ alpha }) => alpha > 0.5).map(({ hex }) => hex);
  } catch {
    // It has no size, or holds a picture from another origin.
    return [];
  }
}

/** A canvas cannot be recoloured, so it gets the other mode's paper if less of it would be lost on that. */
function correctionForCanvas(holder: HTMLCanvasElement, ground: string) {
  const backdrop = backdropOf(holder, ground);
  if (backdrop === undefined) {
    return [];
  }
  const inks = inksOn(holder);
  const lostOn = (paper: string) => inks.filter((ink) => contrast(ink, paper) < INVISIBLE).length;
  const colour = mix(inkFor(backdrop), backdrop, 0.06);
  return lostOn(backdrop) > 2 * lostOn(colour) ? [{ holder, property: "background-color", colour }] : [];
}

/** Everything is read before anything is written, so that styles are worked out once. */
function correct(ground: string): void {
  for (const undo of undoings) {
    undo();
  }
  const corrections = [
    ...textHolders().flatMap((holder) => correctionFor(holder, ground)),
    ...[...document.querySelectorAll("canvas")]
      .slice(0, MOST_CANVASES)
      .flatMap((canvas) => correctionForCanvas(canvas, ground)),
  ];
  undoings = corrections.map(({ holder: { style }, property, colour }) => {
    const before = [style.getPropertyValue(property), style.getPropertyPriority(property)] as const;
    style.setProperty(property, colour, "important");
    return () => style.setProperty(property, ...before);
  });
}

/** Corrects now, and again when the page changes. Gives the function to call when the theme does. */
export function keepLegible(ground: () => string): () => void {
  let isDue = false;

  function run(): void {
    isDue = false;
    correct(ground());
  }

  new MutationObserver(() => {
    if (!isDue) {
      isDue = true;
      setTimeout(run, SETTLE_MS);
    }
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class", "hidden"] });
  run();
  setTimeout(run, SECOND_LOOK_MS);
  return run;
}
