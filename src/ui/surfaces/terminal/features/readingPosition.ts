import type { IBuffer } from "@xterm/xterm";
import type { PaneFeature } from "../openPane.ts";

const ERASE_SCROLLBACK = 3;

/** Enough rows to tell one place in a log from another. */
const LANDMARK_ROWS = 6;
const SEARCH_INTERVAL_MS = 30;
/** How long a program gets to draw its text again. */
const PATIENCE_MS = 1500;

interface Landmark {
  readonly rows: ReadonlyArray<string>;
  readonly linesFromEnd: number;
}

function rowText(buffer: IBuffer, line: number): string {
  return buffer.getLine(line)?.translateToString().trimEnd() ?? "";
}

/** Looks outwards from where it was, so that of several like places the nearest wins. */
function findLandmark(buffer: IBuffer, { rows, linesFromEnd }: Landmark): number | undefined {
  const expected = Math.max(0, buffer.baseY - linesFromEnd);
  const isAt = (line: number) =>
    line >= 0 && line <= buffer.baseY && rows.every((row, offset) => rowText(buffer, line + offset) === row);

  for (let distance = 0; distance <= buffer.baseY; distance++) {
    const found = [expected - distance, expected + distance].find(isAt);
    if (found !== undefined) {
      return found;
    }
  }
  return undefined;
}

/**
 * Keeps a reader's place when the scrollback is replaced under them: by a snapshot, or by a program
 * that clears it and prints it all again, as some agents do. The place is found again by its text.
 */
export const readingPosition: PaneFeature = ({ terminal, element }) => {
  let landmark: Landmark | null = null;
  let search: ReturnType<typeof setTimeout> | undefined;
  let patience: ReturnType<typeof setTimeout> | undefined;

  function remember(): false {
    const buffer = terminal.buffer.active;
    if (landmark === null && buffer.viewportY < buffer.baseY) {
      const rows = Array.from({ length: LANDMARK_ROWS }, (_, row) => rowText(buffer, buffer.viewportY + row));
      landmark = { rows, linesFromEnd: buffer.baseY - buffer.viewportY };
    }
    if (landmark !== null) {
      clearTimeout(patience);
      patience = setTimeout(giveUp, PATIENCE_MS);
    }
    return false;
  }

  function forget(): void {
    landmark = null;
    clearTimeout(patience);
  }

  function restore(): boolean {
    search = undefined;
    const line = landmark ? findLandmark(terminal.buffer.active, landmark) : undefined;
    if (line !== undefined) {
      forget();
      terminal.scrollToLine(line);
    }
    return line !== undefined;
  }

  function giveUp(): void {
    if (!restore()) {
      forget();
      terminal.scrollToBottom();
    }
  }

  const listeners = [
    terminal.parser.registerEscHandler({ final: "c" }, remember),
    terminal.parser.registerCsiHandler({ final: "J" }, ([part]) => part === ERASE_SCROLLBACK && remember()),
    terminal.onWriteParsed(() => {
      if (landmark !== null) {
        search ??= setTimeout(restore, SEARCH_INTERVAL_MS);
      }
    }),
    terminal.onKey(forget),
  ];
  element.addEventListener("wheel", forget, { capture: true, passive: true });

  return () => {
    forget();
    clearTimeout(search);
    element.removeEventListener("wheel", forget, { capture: true });
    for (const listener of listeners) {
      listener.dispose();
    }
  };
};
