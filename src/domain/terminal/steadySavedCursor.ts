/** The private part of xterm.js that the browser and headless builds share. */
interface BufferService {
  readonly buffers: { readonly active: { readonly ybase: number; savedY: number } };
  scroll(eraseAttributes: unknown, isWrapped?: boolean): void;
}

/**
 * A saved cursor is a place on the screen. In xterm.js it follows the text up instead, but only until
 * the scrollback is full. The mirror's is full long before a window's, so the two would come apart.
 */
export function steadySavedCursor(service: BufferService): void {
  const scroll = service.scroll.bind(service);
  service.scroll = (eraseAttributes, isWrapped) => {
    const { active } = service.buffers;
    const { ybase } = active;
    scroll(eraseAttributes, isWrapped);
    active.savedY += active.ybase - ybase;
  };
}
