import type { Terminal } from "@xterm/xterm";

/** In CSS pixels. It reads a style that xterm has set, and so causes no layout. */
export function rowHeight({ element, rows }: Terminal): number {
  const screen = element?.querySelector<HTMLElement>(".xterm-screen");
  return (Number.parseFloat(screen?.style.height ?? "") || rows) / rows;
}
