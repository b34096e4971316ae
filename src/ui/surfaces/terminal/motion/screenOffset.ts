import { onDevicePixel } from "../../../kit/onDevicePixel.ts";
import type { Pane } from "../../../state/panes.ts";

type Cause = "scroll" | "output";

const offsets = new WeakMap<Pane, Record<Cause, number>>();

/** Draws a pane's rows so many pixels below their place. The offsets of the two causes add up. */
export function offsetScreen(pane: Pane, cause: Cause, pixels: number): void {
  const parts = offsets.get(pane) ?? { scroll: 0, output: 0 };
  if (parts[cause] === pixels) {
    return;
  }
  parts[cause] = pixels;
  offsets.set(pane, parts);

  // As a layer, the text is moved without being painted again.
  const snapped = onDevicePixel(parts.scroll + parts.output);
  const isAtRest = parts.scroll === 0 && parts.output === 0;
  for (const screen of pane.element.querySelectorAll<HTMLElement>(".xterm-screen")) {
    screen.style.transform = isAtRest ? "" : `translateY(${snapped}px)`;
    screen.style.willChange = isAtRest ? "" : "transform";
  }
}
