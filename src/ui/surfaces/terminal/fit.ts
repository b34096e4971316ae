import { effect, type ReadonlySignal } from "@preact/signals";
import { FitAddon } from "@xterm/addon-fit";
import type { Terminal } from "@xterm/xterm";
import { limits } from "../../../domain/limits.ts";
import type { Size } from "../../../domain/terminal/screen.ts";
import { isFitHeld } from "../../state/panes.ts";

/** While the window's edge is dragged, the program is asked to redraw at most this often. */
const REFIT_INTERVAL_MS = 60;

export interface Fit {
  size(): Size;
  /** Reports what would fit whenever that may have changed, and returns what stops it. */
  watch(visible: ReadonlySignal<boolean>, report: (size: Size) => void): () => void;
}

/** It only measures. The host decides the size, because other windows may show the same pane. */
export function measureFit(terminal: Terminal, grid: HTMLElement): Fit {
  const addon = new FitAddon();
  terminal.loadAddon(addon);

  function size(): Size {
    const proposed = addon.proposeDimensions();
    return {
      columns: Math.min(limits.columns, proposed?.cols || terminal.cols),
      rows: Math.min(limits.rows, proposed?.rows || terminal.rows),
    };
  }

  function watch(visible: ReadonlySignal<boolean>, report: (size: Size) => void): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;

    function refit(): void {
      timer = undefined;
      if (visible.value && !isFitHeld.value) {
        report(size());
      }
    }

    const observer = new ResizeObserver(() => {
      timer ??= setTimeout(refit, REFIT_INTERVAL_MS);
    });
    observer.observe(grid);
    // The screen's size follows the cell's, so this catches a new font, zoom or renderer.
    observer.observe(grid.querySelector(".xterm-screen") ?? grid);
    const stopFollowing = effect(refit);

    return () => {
      stopFollowing();
      observer.disconnect();
      clearTimeout(timer);
    };
  }

  return { size, watch };
}
