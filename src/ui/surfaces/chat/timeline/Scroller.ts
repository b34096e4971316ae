import { signal } from "@preact/signals";
import {
  defaultRangeExtractor,
  elementScroll,
  observeElementOffset,
  observeElementRect,
  type VirtualItem,
  Virtualizer,
} from "@tanstack/virtual-core";
import { clamp } from "../../../../domain/number/clamp.ts";
import type { Entries } from "../Entries.ts";

const GUESSED_HEIGHT = 72;
const OVERSCAN_ROWS = 6;
/** Entries beyond each edge that are fetched before they are seen. */
const FETCHED_AHEAD = 80;
const PADDING_TOP = 12;
/** The line that says what the agent is doing stands here, so its coming and going moves nothing. */
const PADDING_BOTTOM = 44;
/** Left above a row that is gone to. */
const MARGIN = 16;
/** This close to the end counts as at it. */
const NEAR_END = 8;

/**
 * Which rows of a timeline are drawn, and where the reader is. At the end it follows what comes. Anywhere
 * else it holds the row that is being read, whatever grows above or below it. A row's index is its id less 1.
 */
export class Scroller {
  /** Changes whenever the list must be drawn again. */
  readonly version = signal(0);
  readonly isFollowing = signal(true);
  /** The entry that the keyboard is in. It stays drawn when it is scrolled away. */
  readonly cursor = signal<number | null>(null);
  readonly list: Virtualizer<HTMLElement, HTMLElement>;

  readonly #entries: Entries;
  #element: HTMLElement | null = null;
  #seen = { top: 0, height: 0 };
  #wantsKeyboard = false;

  constructor(entries: Entries) {
    this.#entries = entries;
    this.list = new Virtualizer(this.#options(0, null));
    this.list.shouldAdjustScrollPositionOnItemSizeChange = (item) => this.#isAboveReader(item);
  }

  /** Gives the function that ends it. */
  attach(element: HTMLElement): () => void {
    this.#element = element;
    const stop = this.list._didMount();
    const observer = new ResizeObserver(() => this.#keepUp());
    observer.observe(element);
    return () => {
      observer.disconnect();
      stop();
      this.#element = null;
      this.#seen = { top: 0, height: 0 };
      this.cursor.value = null;
    };
  }

  /** While drawing. */
  rows(): ReadonlyArray<VirtualItem> {
    void this.version.value;
    this.list.setOptions(this.#options(this.#entries.count.value, this.cursor.value));
    return this.list.getVirtualItems();
  }

  /** After each drawing. */
  settle(): void {
    this.list._willUpdate();
    this.#keepUp();

    const row = this.#wantsKeyboard ? this.#rowOf(this.cursor.peek()) : null;
    if (row) {
      this.#wantsKeyboard = false;
      row.focus({ preventScroll: true });
    }
    // The end needs no fetching, and until the first scroll there is heard of, the range is still the top's.
    const { range } = this.list;
    if (range !== null && !this.isFollowing.peek()) {
      void this.#entries.need(range.startIndex - FETCHED_AHEAD, range.endIndex + FETCHED_AHEAD);
    }
  }

  /** Tells the reader's scrolling from that which a shorter list or a taller view forces. */
  onScroll(): void {
    if (this.#element === null) {
      return;
    }
    const { scrollTop, scrollHeight, clientHeight } = this.#element;
    const furthest = Math.min(scrollHeight, this.#seen.height) - clientHeight;
    const hasComeCloser = scrollTop > this.#seen.top || scrollHeight < this.#seen.height;
    if (scrollTop < Math.min(this.#seen.top, furthest) - 1) {
      this.isFollowing.value = false;
    } else if (hasComeCloser && scrollHeight - clientHeight - scrollTop <= NEAR_END) {
      this.isFollowing.value = true;
    }
    this.#seen = { top: scrollTop, height: scrollHeight };
  }

  follow(): void {
    this.list.cancelScroll();
    this.#seen = { top: 0, height: 0 };
    this.isFollowing.value = true;
    this.#keepUp();
  }

  /** For something that the reader opens: it then grows downwards, from where they are looking. */
  hold(): void {
    this.isFollowing.value = false;
    this.version.value++;
  }

  scrollBy(pixels: number): void {
    this.#element?.scrollBy(0, pixels);
    this.onScroll();
  }

  scrollPages(pages: number): void {
    this.scrollBy(pages * 0.85 * (this.#element?.clientHeight ?? 0));
  }

  scrollToTop(): void {
    this.isFollowing.value = false;
    this.list.scrollToIndex(0);
  }

  /** Gives an entry the keyboard, and brings it into view: just so, or to the top. */
  goTo(id: number, align: "auto" | "start" = "auto"): void {
    const wanted = clamp(id, 1, this.#entries.count.peek());
    const height = this.#rowOf(wanted)?.offsetHeight ?? 0;
    if (align === "start" || !this.#isWhollyInView(wanted)) {
      const isTall = height > (this.#element?.clientHeight ?? 0) - MARGIN - PADDING_BOTTOM;
      this.isFollowing.value = false;
      this.list.scrollToIndex(wanted - 1, { align: isTall ? "start" : align });
    }
    this.#wantsKeyboard = true;
    this.cursor.value = wanted;
    this.version.value++;
  }

  /** The entry that keys move on from: the cursor's while it can be seen, and otherwise one that can. */
  place(direction: 1 | -1): number {
    const { startIndex = 0, endIndex = 0 } = this.list.range ?? {};
    const cursor = this.cursor.peek();
    if (cursor !== null && cursor >= startIndex && cursor <= endIndex + 2) {
      return cursor;
    }
    return direction === 1 ? startIndex : endIndex + 2;
  }

  #options(count: number, cursor: number | null) {
    return {
      count,
      // With one of its own, it takes its place along to the next element.
      initialOffset: 0,
      overscan: OVERSCAN_ROWS,
      paddingStart: PADDING_TOP,
      paddingEnd: PADDING_BOTTOM,
      scrollPaddingStart: MARGIN,
      scrollPaddingEnd: PADDING_BOTTOM,
      observeElementRect,
      observeElementOffset,
      scrollToFn: elementScroll,
      getScrollElement: () => this.#element,
      estimateSize: () => GUESSED_HEIGHT,
      rangeExtractor: (range) => {
        const held = cursor !== null && cursor <= count ? [cursor - 1] : [];
        return [...new Set([...defaultRangeExtractor(range), ...held])].sort((left, right) => left - right);
      },
      onChange: () => {
        this.version.value = this.version.peek() + 1;
      },
    } satisfies ConstructorParameters<typeof Virtualizer<HTMLElement, HTMLElement>>[0];
  }

  /** A reply that grows while its start is above the view grows below the reader, and moves nothing. */
  #isAboveReader({ key, start, end }: VirtualItem): boolean {
    const top = this.#element?.scrollTop ?? 0;
    return !this.isFollowing.peek() && (this.list.itemSizeCache.has(key) ? end <= top + 1 : start < top);
  }

  #keepUp(): void {
    const element = this.#element;
    if (element === null) {
      return;
    }
    this.onScroll();
    if (this.isFollowing.peek()) {
      element.scrollTop = element.scrollHeight;
      this.#seen = { top: element.scrollTop, height: element.scrollHeight };
    } else if (element.scrollHeight <= element.clientHeight && this.#entries.count.peek() > 0) {
      // There is no place to hold, nor any scrolling that would end the holding.
      this.isFollowing.value = true;
    }
  }

  #rowOf(id: number | null): HTMLElement | null {
    return this.#element?.querySelector<HTMLElement>(`[data-entry="${id}"]`) ?? null;
  }

  #isWhollyInView(id: number): boolean {
    const row = this.#rowOf(id)?.getBoundingClientRect();
    const view = this.#element?.getBoundingClientRect();
    return row !== undefined && view !== undefined && row.top >= view.top && row.bottom <= view.bottom;
  }
}
