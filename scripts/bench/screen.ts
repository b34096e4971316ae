import xterm, { type Terminal } from "@xterm/headless";
import { SIZE } from "./contender.ts";

/** Each visible row's text, then its cells' colours and weight. It also runs in the page, so it stands alone. */
export function describeScreen(terminal: Terminal): string[] {
  const buffer = terminal.buffer.active;
  return Array.from({ length: terminal.rows }, (_unused, row) => {
    const line = buffer.getLine(buffer.baseY + row);
    const looks = Array.from({ length: terminal.cols }, (_alsoUnused, column) => {
      const cell = line?.getCell(column);
      const ink = cell?.getChars().trim() ? `${cell.getFgColor()}${cell.isBold() ? "b" : ""}` : "";
      return `${ink}/${cell?.getBgColor()}`;
    });
    return `${line?.translateToString().trimEnd()}\n${looks.join(" ")}`;
  });
}

/** The screen of a terminal that is given every byte, with nothing skipped. */
export async function referenceScreen(output: ReadonlyArray<Uint8Array | string>): Promise<string[]> {
  // `convertEol` does what the pty does to a newline.
  const terminal = new xterm.Terminal({ ...SIZE, scrollback: 0, convertEol: true, allowProposedApi: true });
  const slice = 1 << 20;
  for (const part of output) {
    for (let start = 0; start < part.length; start += slice) {
      await new Promise<void>((resolve) => terminal.write(part.slice(start, start + slice), resolve));
    }
  }

  const screen = describeScreen(terminal);
  terminal.dispose();
  return screen;
}
