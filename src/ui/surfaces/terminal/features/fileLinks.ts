import type { IBuffer, IBufferCellPosition, ILink, ILinkProvider } from "@xterm/xterm";
import { findPlaces } from "../../../../domain/editor/places.ts";
import { callHost, runCommand } from "../../../state/commands.ts";
import type { Pane } from "../../../state/panes.ts";

/** How far a line that wraps is followed, up and down. */
const WRAPPED_ROWS = 8;

export interface LinkManners {
  isMeantToOpen(event: MouseEvent): boolean;
  hover(event: MouseEvent, target: string): void;
  leave(): void;
}

/** The whole line that a row is part of, and the cell of each of its UTF-16 units, counted from 1. */
function readLine(buffer: IBuffer, row: number): { text: string; cells: IBufferCellPosition[] } {
  let first = row;
  while (first > row - WRAPPED_ROWS && buffer.getLine(first)?.isWrapped) {
    first--;
  }

  let text = "";
  const cells: IBufferCellPosition[] = [];
  for (let y = first; y === first || (y <= row + WRAPPED_ROWS && buffer.getLine(y)?.isWrapped); y++) {
    const line = buffer.getLine(y);
    for (let x = 0; x < (line?.length ?? 0); x++) {
      const cell = line?.getCell(x);
      const characters = cell?.getWidth() === 0 ? "" : cell?.getChars() || " ";
      text += characters;
      cells.push(...Array.from({ length: characters.length }, () => ({ x: x + 1, y: y + 1 })));
    }
  }
  return { text, cells };
}

/** Paths with line numbers. It is asked only about the row under the pointer, so output costs nothing. */
export function fileLinks({ id, terminal }: Pane, manners: LinkManners): ILinkProvider {
  let latestRow = 0;

  async function linksOn(row: number): Promise<ILink[]> {
    const { text, cells } = readLine(terminal.buffer.active, row - 1);
    const places = findPlaces(text);
    const paths = places.map(({ path }) => path);
    const files =
      paths.length === 0 ? [] : await callHost("files locate", { pane: id, paths }).catch(() => []);

    return places.flatMap(({ line, column, ...place }, index): ILink[] => {
      const [file, start, end] = [files[index], cells[place.start], cells[place.end - 1]];
      if (!file || !start || !end) {
        return [];
      }
      const activate = (event: MouseEvent) => {
        if (manners.isMeantToOpen(event)) {
          void runCommand("edit", { file, line, ...(column === undefined ? {} : { column }) });
        }
      };
      return [
        {
          text: `${file}:${line}`,
          range: { start, end },
          activate,
          hover: manners.hover,
          leave: manners.leave,
        },
      ];
    });
  }

  return {
    provideLinks(row, answer) {
      latestRow = row;
      // xterm.js would take a late answer for the row that the pointer has moved on to.
      void linksOn(row).then((links) => (row === latestRow ? answer(links) : undefined));
    },
  };
}
