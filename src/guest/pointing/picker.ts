import type { Pointed } from "../../domain/panel/wording.ts";
import { allBlocks, blockAt, describeBlock } from "./blocks.ts";

const OUTLINE_STYLE = `
  all: initial; position: fixed; z-index: 2147483647; pointer-events: none; border-radius: 4px;
  outline: 2px solid var(--accent, #ff7a3d);
  background: color-mix(in srgb, var(--accent, #ff7a3d) 14%, transparent);`;

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** While the user is choosing, a press means "this one", and the page must not act on it. */
const SWALLOWED = ["pointerdown", "pointerup", "mousedown", "mouseup", "dblclick"];

let shown = new AbortController();

export function stopPointing(): void {
  shown.abort();
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Gives the function that moves it. It stays on its block through scrolling, until `signal`. */
function showOutline(signal: AbortSignal): (block: Element | undefined) => void {
  const outline = document.createElement("div");
  outline.style.cssText = OUTLINE_STYLE;
  let outlined: Element | undefined;

  function place(): void {
    const box = outlined?.getBoundingClientRect() ?? new DOMRect(-9, -9);
    const pixels = { left: box.left, top: box.top, width: box.width, height: box.height };
    for (const [name, value] of Object.entries(pixels)) {
      outline.style.setProperty(name, `${value}px`);
    }
  }

  place();
  document.documentElement.append(outline);
  window.addEventListener("scroll", place, { signal, capture: true });
  window.addEventListener("resize", place, { signal });
  signal.addEventListener("abort", () => outline.remove());
  return (block) => {
    outlined = block;
    place();
  };
}

/** Lets the user pick a block, by pointer or by arrows and Enter. Null if they give up or it is stopped. */
export function point(): Promise<Pointed | null> {
  stopPointing();
  shown = new AbortController();
  const picked = new AbortController();
  const options = { signal: AbortSignal.any([shown.signal, picked.signal]), capture: true };
  const { promise, resolve } = Promise.withResolvers<Pointed | null>();
  const moveOutline = showOutline(shown.signal);
  let current: Element | undefined;

  function highlight(block: Element | undefined): void {
    current = block;
    moveOutline(block);
  }

  function pick(): void {
    if (current !== undefined) {
      resolve(describeBlock(current));
      picked.abort();
    }
  }

  function onClick(event: MouseEvent): void {
    swallow(event);
    highlight(blockAt(event));
    pick();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step !== undefined) {
      swallow(event);
      const blocks = allBlocks();
      const index = current ? blocks.indexOf(current) : -1;
      const next =
        index < 0 ? blocks.find((block) => block.getBoundingClientRect().top >= 0) : blocks[index + step];
      next?.scrollIntoView({ block: "nearest" });
      highlight(next ?? current);
    } else if (event.key === "Enter") {
      swallow(event);
      pick();
    } else if (event.key === "Escape") {
      stopPointing();
    }
  }

  const cursor = new CSSStyleSheet();
  cursor.replaceSync("* { cursor: crosshair !important; }");
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, cursor];
  options.signal.addEventListener("abort", () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== cursor);
    resolve(null);
  });

  for (const name of SWALLOWED) {
    window.addEventListener(name, swallow, options);
  }
  window.addEventListener("pointermove", (event) => highlight(blockAt(event)), options);
  window.addEventListener("click", onClick, options);
  window.addEventListener("keydown", onKeyDown, options);
  return promise;
}
