import { callHost } from "../../../state/commands.ts";
import type { Pane } from "../../../state/panes.ts";
import { HistoryView } from "./HistoryView.ts";
import type { NumberedRows, Place } from "./NumberedRows.ts";

/** Fetches pages of a pane's history into its view, one at a time. The view exists only while it is of use. */
export class Pager {
  view: HistoryView | undefined;
  private readonly pane: Pane;
  private readonly live: NumberedRows;
  private readonly onRender: () => void;
  private loading: Promise<void> | undefined;
  /** Lines from this one on were still on the screen when the page was read, and may have changed. */
  private unsettledLine = 0;
  private middleLine = 0;
  private releases = 0;

  constructor(pane: Pane, live: NumberedRows, onRender: () => void) {
    this.pane = pane;
    this.live = live;
    this.onRender = onRender;
  }

  get isLoading(): boolean {
    return this.loading !== undefined;
  }

  /** The view's row for a place, if it can show a whole screen from there, with `margin` rows to spare. */
  rowFor(place: Place, margin = 0): number | undefined {
    const { view } = this;
    const row = view?.page && view.rows.rowAt(place);
    if (!view?.page || row === undefined) {
      return undefined;
    }

    const settledRows = view.rows.rowOf(this.unsettledLine) ?? view.rows.length;
    const hasAbove = view.page.isOldest || row >= margin;
    const hasBelow = row + view.terminal.rows + (view.page.isNewest ? 0 : margin) <= settledRows;
    return hasAbove && hasBelow ? Math.max(row, 0) : undefined;
  }

  /** Whether a page around this place would be much the same as the one at hand. */
  isCentredOn(place: Place): boolean {
    const row = this.rowFor(place);
    const length = this.view?.rows.length ?? 0;
    return row !== undefined && (place.line === this.middleLine || Math.abs(row - length / 2) < length / 4);
  }

  /** Waits for the page that is on its way, or else fetches the one around `line`. */
  load(line: number): Promise<void> {
    this.loading ??= this.fetch(line).finally(() => {
      this.loading = undefined;
    });
    return this.loading;
  }

  release(): void {
    this.releases++;
    const { view } = this;
    this.view = undefined;
    // A terminal that is disposed while it parses never calls back.
    void Promise.allSettled([this.loading]).then(() => view?.dispose());
  }

  private async fetch(line: number): Promise<void> {
    const { releases } = this;
    const { screenLine } = this.live;
    const page = await callHost("history page", { pane: this.pane.id, line: Math.max(line, 0) });
    if (releases !== this.releases) {
      return;
    }

    if (this.view === undefined) {
      this.view = new HistoryView(this.pane);
      this.view.terminal.onRender(this.onRender);
    }
    await this.view.fill(page);
    this.middleLine = line;
    this.unsettledLine = Math.max(screenLine, page.firstLine);
  }
}
