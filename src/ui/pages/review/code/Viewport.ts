import { computed, signal } from "@preact/signals";
import { clamp } from "../../../../domain/number/clamp.ts";
import { findAgain, type Landmark } from "../../../../domain/review/view/findAgain.ts";
import { Ruler } from "../../../../domain/review/view/Ruler.ts";

/** Drawn beyond each edge, so that a turn of the wheel finds rows there. */
const OVERSCAN = 400;

/**
 * Which rows of a long list are in view. The place is kept as a row and not as pixels, so it holds when
 * rows above it come, go or change height. It outlasts the element that shows it.
 */
export class Viewport<Row extends Landmark> {
  /** `offset`, for what must follow each pixel of scrolling. */
  readonly scrolled = signal(0);
  /** The row at the top. */
  readonly first = computed(() => {
    void this.version.value;
    return this.ruler.indexAt(this.scrolled.value);
  });
  /** Changes whenever the list must be drawn again. */
  readonly version = signal(0);
  /** The row that the keyboard is on. */
  cursor = 0;
  rows: ReadonlyArray<Row> = [];
  ruler = new Ruler([]);
  element: HTMLElement | null = null;

  readonly #guess: (row: Row, width: number) => number;
  readonly #measured = new Map<string, number>();
  #size = { width: 800, height: 600 };
  #place = { index: 0, into: 0 };
  #scrolledTo = 0;
  /** A row to keep in view until its real height, and its neighbours', are known. */
  #wanted: { readonly index: number; readonly margin: number } | null = null;

  constructor(guess: (row: Row, width: number) => number) {
    this.#guess = guess;
  }

  get offset(): number {
    const furthest = Math.max(0, this.ruler.total - this.#size.height);
    return clamp(this.ruler.top(this.#place.index) + this.#place.into, 0, furthest);
  }

  get rowsInPage(): number {
    return this.ruler.indexAt(this.offset + this.#size.height) - this.ruler.indexAt(this.offset);
  }

  /** The first row to draw, and the one after the last. */
  get drawn(): readonly [number, number] {
    const end = this.ruler.indexAt(this.offset + this.#size.height + OVERSCAN) + 1;
    return [this.ruler.indexAt(this.offset - OVERSCAN), Math.min(end, this.rows.length)];
  }

  take(rows: ReadonlyArray<Row>): void {
    if (rows === this.rows) {
      return;
    }
    this.#readScroll();
    // At the very top, what comes in above is what the reader wants to see.
    const index = this.offset === 0 ? 0 : findAgain(this.rows, this.#place.index, rows);
    this.#place = { index, into: this.offset === 0 ? 0 : this.#place.into };
    this.cursor = this.cursor === 0 ? 0 : findAgain(this.rows, this.cursor, rows);
    this.#wanted = null;
    this.rows = rows;
    this.#rule();
  }

  /** Puts the cursor on a row. It goes `margin` below the top, or without one, just into view. */
  goTo(index: number, margin?: number): void {
    this.#readScroll();
    this.cursor = clamp(index, 0, this.rows.length - 1);
    if (margin === undefined) {
      this.reveal(this.cursor);
    } else {
      this.#wanted = null;
      this.#placeAt(this.cursor, margin);
      this.version.value++;
    }
  }

  reveal(index: number, margin = 48): void {
    this.#wanted = { index, margin };
    this.#bringIntoView();
    this.version.value++;
  }

  /** Moves the cursor to a row that is already in view. */
  point(index: number): void {
    this.cursor = index;
    this.version.value++;
  }

  isInView(index: number): boolean {
    return this.ruler.top(index + 1) > this.offset && this.ruler.top(index) < this.offset + this.#size.height;
  }

  attach(element: HTMLElement | null): void {
    this.element = element;
    this.#scrolledTo = 0;
  }

  onScroll(): void {
    const before = this.drawn.join();
    this.#readScroll();
    this.scrolled.value = this.offset;
    if (before !== this.drawn.join()) {
      this.version.value++;
    }
  }

  /** After each drawing, and each change of size: takes the real heights, and scrolls to the place. */
  settle(): void {
    const { element } = this;
    if (element === null || element.clientHeight === 0) {
      return;
    }
    const before = [this.drawn, this.ruler.total, this.ruler.top(this.drawn[0])].join();
    this.#resize(element.clientWidth, element.clientHeight);
    const wasWrong = this.ruler.correct(this.#measure(element));
    this.#bringIntoView();
    this.#wanted = wasWrong ? this.#wanted : null;

    (element.firstElementChild as HTMLElement).style.height = `${this.ruler.total}px`;
    if (Math.abs(this.#scrolledTo - this.offset) >= 1) {
      element.scrollTop = this.offset;
      this.#scrolledTo = element.scrollTop;
    }
    this.scrolled.value = this.offset;
    if (wasWrong || before !== [this.drawn, this.ruler.total, this.ruler.top(this.drawn[0])].join()) {
      this.version.value++;
    }
  }

  #measure(element: HTMLElement): Array<readonly [number, number]> {
    return [...element.querySelectorAll<HTMLElement>("[data-row]")].map((drawn) => {
      const index = Number(drawn.dataset.row);
      const { height } = drawn.getBoundingClientRect();
      const row = this.rows[index];
      // A line's key passes to another line when it moves, and its height is easily guessed.
      if (row && row.text === undefined) {
        this.#measured.set(row.key, height);
      }
      return [index, height];
    });
  }

  #resize(width: number, height: number): void {
    const isRewrapped = width !== this.#size.width;
    this.#size = { width, height };
    if (isRewrapped) {
      this.#measured.clear();
      this.#rule();
    }
  }

  #rule(): void {
    const known = (row: Row) => (row.text === undefined ? this.#measured.get(row.key) : undefined);
    this.ruler = new Ruler(this.rows.map((row) => known(row) ?? this.#guess(row, this.#size.width)));
  }

  #placeAt(index: number, margin: number): void {
    this.#place = { index, into: -margin };
  }

  #bringIntoView(): void {
    if (this.#wanted === null) {
      return;
    }
    const { index, margin } = this.#wanted;
    const top = this.ruler.top(index);
    const lowest = Math.max(margin, this.#size.height - margin - (this.ruler.top(index + 1) - top));
    const now = top - this.offset;
    if (now < margin || now > lowest) {
      this.#placeAt(index, now < margin ? margin : lowest);
    }
  }

  /** Takes up any scrolling that was not this class's own. */
  #readScroll(): void {
    const scrolled = this.element?.scrollTop ?? this.#scrolledTo;
    if (scrolled !== this.#scrolledTo) {
      const index = this.ruler.indexAt(scrolled);
      this.#place = { index, into: scrolled - this.ruler.top(index) };
      this.#scrolledTo = scrolled;
      this.#wanted = null;
    }
  }
}
