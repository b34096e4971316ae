import headless, { type ITerminalAddon, type Terminal } from "@xterm/headless";
import { boundCounts } from "../../src/domain/terminal/boundCounts.ts";
import type { Size } from "../../src/domain/terminal/screen.ts";
import { steadySavedCursor } from "../../src/domain/terminal/steadySavedCursor.ts";
import { coreOf } from "./xtermInternals.ts";

// As it loads, the addon decodes its Unicode table into a `Buffer` and reads the table's header from
// the start of that buffer's memory. In a pooled buffer, that is somebody else's bytes.
const { poolSize } = Buffer;
Buffer.poolSize = 0;
const { default: graphemes } = await import("@xterm/addon-unicode-graphemes");
Buffer.poolSize = poolSize;

/** A headless terminal that measures and wraps text exactly as a window's does. */
export function createTerminal(size: Size, scrollback: number): Terminal {
  const terminal = new headless.Terminal({
    cols: size.columns,
    rows: size.rows,
    scrollback,
    allowProposedApi: true,
    logLevel: "off",
    windowOptions: { getWinSizeChars: true, pushTitle: true, popTitle: true },
  });
  terminal.loadAddon(new graphemes.UnicodeGraphemesAddon() as unknown as ITerminalAddon);
  steadySavedCursor(coreOf(terminal)._bufferService);
  boundCounts(terminal);
  return terminal;
}
