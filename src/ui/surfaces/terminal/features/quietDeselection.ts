import type { PaneFeature } from "../openPane.ts";

type Cell = [column: number, row: number] | undefined;

/** A private part of xterm.js, whose version is pinned. */
interface RenderService {
  handleSelectionChanged(start: Cell, end: Cell, isColumnMode: boolean): void;
}

/**
 * xterm.js clears the selection on each reset and change of screen, and its DOM renderer then draws every
 * row at once, outside any frame. With nothing selected before or after, that is skipped.
 */
export const quietDeselection: PaneFeature = ({ terminal }) => {
  const service = (terminal as unknown as { _core: { _renderService: RenderService } })._core._renderService;
  const drawSelection = service.handleSelectionChanged;
  let isDrawn = false;

  service.handleSelectionChanged = (start, end, isColumnMode) => {
    const wasDrawn = isDrawn;
    isDrawn = start !== undefined || end !== undefined;
    if (isDrawn || wasDrawn) {
      drawSelection.call(service, start, end, isColumnMode);
    }
  };

  return () => {
    service.handleSelectionChanged = drawSelection;
  };
};
