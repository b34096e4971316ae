/** All that motion needs of xterm.js beyond its API. The version is pinned, and the browser tests cover each. */
import type { Terminal } from "@xterm/xterm";

export interface CellSize {
  readonly width: number;
  readonly height: number;
}

interface Core {
  readonly coreService: { isCursorHidden: boolean };
  readonly _renderService: { readonly dimensions: { readonly css: { readonly cell: CellSize } } };
  readonly _themeService: { readonly colors: Record<"cursor" | "cursorAccent", { readonly css: string }> };
}

function coreOf(terminal: Terminal): Core {
  return (terminal as unknown as { _core: Core })._core;
}

/** In CSS pixels, with no layout to pay for. */
export function cellSize(terminal: Terminal): CellSize {
  return coreOf(terminal)._renderService.dimensions.css.cell;
}

/** They follow the theme, and a program's OSC 12. */
export function cursorColors(terminal: Terminal): { readonly fill: string; readonly ink: string } {
  const { cursor, cursorAccent } = coreOf(terminal)._themeService.colors;
  return { fill: cursor.css, ink: cursorAccent.css };
}

export interface NativeCursor {
  isHiddenByProgram: boolean;
  /** While true, neither renderer draws a cursor. */
  isReplaced: boolean;
}

const nativeCursors = new WeakMap<Terminal, NativeCursor>();

/** Both renderers read one flag, which the program writes. This parts the reading from the writing. */
export function nativeCursor(terminal: Terminal): NativeCursor {
  const known = nativeCursors.get(terminal);
  if (known) {
    return known;
  }

  const { coreService } = coreOf(terminal);
  const cursor = { isHiddenByProgram: coreService.isCursorHidden, isReplaced: false };
  Object.defineProperty(coreService, "isCursorHidden", {
    get: () => cursor.isHiddenByProgram || cursor.isReplaced,
    set(isHidden: boolean) {
      cursor.isHiddenByProgram = isHidden;
    },
  });
  nativeCursors.set(terminal, cursor);
  return cursor;
}

/** The element that holds the rows, under either renderer. */
export function screenOf(terminal: Terminal): HTMLElement {
  return terminal.element?.querySelector(".xterm-screen") as HTMLElement;
}
