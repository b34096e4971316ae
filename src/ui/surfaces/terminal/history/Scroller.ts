import { signal } from "@preact/signals";
import { Emitter } from "../../../../domain/events/Emitter.ts";
import { blockSummaries } from "../../../state/blocks.ts";
import type { Pane } from "../../../state/panes.ts";
import { showFailure } from "../showFailure.ts";
import { readSelection, restoreSelection } from "./carrySelection.ts";
import { NumberedRows, type Place } from "./NumberedRows.ts";
import { Pager } from "./Pager.ts";
import { setTopRow } from "./xtermInternals.ts";

/** The next page is fetched this many rows before it is needed. */
const FETCH_AHEAD_ROWS = 300;

/** A place that is on its way. Scrolling meanwhile moves it. */
interface Journey {
  place: Place;
  readonly arrival: PromiseWithResolvers<boolean>;
}

/** Where a pane is scrolled to, whether its own terminal or the history view has those lines. */
export class Scroller {
  readonly live: NumberedRows;
  readonly isInHistory = signal(false);
  readonly isWaiting = signal(false);
  /** Grows whenever what is in view may have changed. */
  readonly drawn = signal(0);
  /** The person has scrolled, or typed. */
  readonly movedByHand = new Emitter<void>();
  /** A snapshot has replaced the buffer, and its rows have their numbers. */
  readonly replaced = new Emitter<void>();
  private readonly pane: Pane;
  private readonly pager: Pager;
  private journey: Journey | undefined;

  constructor(pane: Pane) {
    this.pane = pane;
    this.live = new NumberedRows(pane.terminal);
    this.pager = new Pager(pane, this.live, () => this.noteDrawn());
    pane.terminal.onRender(() => this.noteDrawn());
  }

  get shown(): NumberedRows {
    return (this.isInHistory.peek() && this.pager.view?.rows) || this.live;
  }

  /** Whether it shows the latest output, and follows it. */
  get isAtBottom(): boolean {
    return (
      !this.isInHistory.peek() && this.journey === undefined && this.live.topRow === this.live.lastTopRow
    );
  }

  get isInOwnTerminal(): boolean {
    return !this.isInHistory.peek() && this.journey === undefined;
  }

  get hasHistoryView(): boolean {
    return this.pager.view !== undefined;
  }

  /** The top of the view, or of where it is going. */
  get top(): Place {
    const whileFilling = this.isInHistory.peek() ? this.pager.view?.topWhileFilling : undefined;
    return this.journey?.place ?? whileFilling ?? this.shown.placeAt(this.shown.topRow);
  }

  get oldestLine(): number {
    return blockSummaries.peek().get(this.pane.id)?.oldestLine ?? 0;
  }

  /** Gives the end that has been reached in that direction, if one has. */
  scrollBy(distance: number): "top" | "bottom" | null {
    this.movedByHand.emit();
    void this.goTo(this.placeBelowTop(distance));
    if (distance > 0) {
      return this.isAtBottom ? "bottom" : null;
    }
    return distance < 0 && this.isAtTop() ? "top" : null;
  }

  goToBottom(): void {
    this.endJourney(true);
    this.show(this.live, this.live.lastTopRow);
  }

  /** Puts a place on top, or the nearest that is kept. Gives false if its line is no longer kept. */
  goTo(place: Place): Promise<boolean> {
    if (this.showIfAtHand(place)) {
      this.endJourney(true);
      this.fetchAhead();
      return Promise.resolve(place.line >= Math.min(this.oldestLine, this.live.firstLine));
    }

    if (this.journey === undefined) {
      this.journey = { place, arrival: Promise.withResolvers() };
      void this.travel(this.journey);
    }
    this.journey.place = place;
    return this.journey.arrival.promise;
  }

  /** Has the history view ready at the top of the view, for when the pane's own terminal loses those lines. */
  prepare(place = this.top, margin = 0): void {
    const { pager } = this;
    const isAtHand = pager.rowFor(place, margin) !== undefined || pager.isCentredOn(place);
    if (!isAtHand && place.line >= this.oldestLine && !pager.isLoading && !pager.view?.isPressed) {
      // If it fails, so will the journey that needs it, which says why.
      this.pager.load(place.line).then(
        () => this.alignHiddenView(),
        () => {},
      );
    }
  }

  resizeHistory(): void {
    this.pager.view?.terminal.resize(this.pane.terminal.cols, this.pane.terminal.rows);
  }

  dispose(): void {
    this.endJourney(true);
    this.pager.release();
  }

  private get hasOlderLines(): boolean {
    const { firstLine, startsInsideLine } = this.live;
    return this.oldestLine < firstLine || (this.oldestLine === firstLine && startsInsideLine);
  }

  private isAtTop(): boolean {
    const isOldest = this.isInHistory.peek() ? this.pager.view?.page?.isOldest : !this.hasOlderLines;
    return this.journey === undefined && this.shown.topRow === 0 && isOldest === true;
  }

  /** Measured, where it can be, from a line whose start both terminals have. */
  private placeBelowTop(distance: number): Place {
    const unseen = this.journey?.place ?? this.pager.view?.topWhileFilling;
    const row = this.shown.topRow + distance;
    if (this.isInOwnTerminal) {
      return this.live.firmPlaceAt(row);
    }
    if (unseen !== undefined) {
      return { line: unseen.line, offset: unseen.offset + distance };
    }

    const place = this.shown.placeAt(row);
    const line = this.live.firstLine + 1;
    const start = place.line === line - 1 ? this.shown.rowOf(line) : undefined;
    return start === undefined ? place : { line, offset: row - start };
  }

  private liveRowFor(place: Place): number | undefined {
    const { live } = this;
    if (place.line > live.firstLine) {
      // A pane that has just been shown may not have had its latest lines yet.
      const row = live.rowAt(place);
      return (row ?? 0) >= 0 || !this.hasOlderLines ? row : undefined;
    }
    // What a program has cleared stays in the view until the reader leaves it.
    const isStillInView = this.isInHistory.peek() && this.pager.rowFor(place) !== undefined;
    return this.hasOlderLines || isStillInView ? undefined : (live.rowAt(place) ?? 0);
  }

  private showIfAtHand(place: Place): boolean {
    const liveRow = this.liveRowFor(place);
    const historyRow = this.pager.rowFor(place);
    if (liveRow !== undefined) {
      this.show(this.live, liveRow);
    } else if (historyRow !== undefined && this.pager.view !== undefined) {
      this.show(this.pager.view.rows, historyRow);
    }
    return liveRow !== undefined || historyRow !== undefined;
  }

  private async travel(journey: Journey): Promise<void> {
    this.isWaiting.value = true;
    try {
      while (this.journey === journey) {
        const isAnothers = this.pager.isLoading;
        const { line } = journey.place;
        await this.pager.load(line);
        const isKept = journey.place.line >= (this.pager.view?.page?.firstLine ?? 0);
        const isOwnPage = !isAnothers && line === journey.place.line;
        if (
          this.journey === journey &&
          (this.showIfAtHand(journey.place) || (isOwnPage && this.settle(journey)))
        ) {
          this.endJourney(isKept || !this.pager.view?.page?.isOldest);
        }
      }
    } catch (failure) {
      this.endJourney(false);
      showFailure(failure);
    }
  }

  /** Shows the nearest to a place that its own page has. If it is pages away, the journey goes on from here. */
  private settle(journey: Journey): boolean {
    const { view } = this.pager;
    if (!view?.page) {
      return false;
    }
    const { rows, page } = view;
    const isBefore = journey.place.line < page.firstLine;
    const row = rows.rowAt(journey.place) ?? (isBefore ? 0 : rows.length);
    const isBeyond = row < 0 ? !page.isOldest : row > rows.lastTopRow && !page.isNewest;
    const onward = rows.placeAt(row);
    if (isBeyond && onward.line !== journey.place.line) {
      journey.place = onward;
      return false;
    }

    const liveRow = onward.line > this.live.firstLine ? this.live.rowAt(onward) : undefined;
    this.show(liveRow === undefined ? rows : this.live, liveRow ?? row);
    return true;
  }

  private endJourney(isKept: boolean): void {
    this.journey?.arrival.resolve(isKept);
    this.journey = undefined;
    this.isWaiting.value = false;
  }

  private show(rows: NumberedRows, topRow: number): void {
    const before = this.shown;
    const isInHistory = rows !== this.live;
    setTopRow(rows.terminal, topRow);
    if (rows !== before) {
      restoreSelection(rows, readSelection(before));
      this.pane.element.toggleAttribute("data-history", isInHistory);
      this.isInHistory.value = isInHistory;
    }

    if (isInHistory) {
      // Parked there, it draws nothing as output arrives, and is ready for the way back.
      setTopRow(this.pane.terminal, 0);
    } else if (rows.topRow === rows.lastTopRow && this.pager.view !== undefined) {
      this.pager.release();
    }
    this.noteDrawn();
  }

  private fetchAhead(): void {
    if (this.isInHistory.peek()) {
      this.prepare(this.top, FETCH_AHEAD_ROWS);
    } else if (!this.isAtBottom && this.live.topRow < FETCH_AHEAD_ROWS && this.hasOlderLines) {
      this.prepare(this.live.firmPlaceAt(-1));
    }
  }

  /** Its first frame may be drawn late, and must then not be of some other place. */
  private alignHiddenView(): void {
    const { view } = this.pager;
    if (view !== undefined && this.isInOwnTerminal) {
      const row = view.rows.rowAt(this.live.firmPlaceAt(this.live.topRow));
      setTopRow(view.terminal, row ?? 0);
    }
  }

  private noteDrawn(): void {
    if (this.shown === this.live || this.pager.view?.page !== undefined) {
      this.drawn.value = this.drawn.peek() + 1;
    }
  }
}
