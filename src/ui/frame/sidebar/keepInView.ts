import { topWithin } from "./topWithin.ts";

/** The list's own padding, so that a card does not touch its edge. */
const MARGIN_PIXELS = 4;

/**
 * Scrolls to a card when it is chosen, and keeps it in view while others grow or the list shrinks.
 * Whoever has scrolled away from it is left there.
 */
export function keepInView(list: HTMLElement, findCard: () => HTMLElement | null) {
  let isFollowing = true;
  let restingAt = list.scrollTop;

  /** How far the list must scroll to show all of the card, or its top if it is too tall. */
  function distance(): number {
    const card = findCard();
    if (!card?.offsetParent) {
      return 0;
    }
    const top = topWithin(list, card) - list.scrollTop;
    const below = top + card.offsetHeight + MARGIN_PIXELS - list.clientHeight;
    return Math.min(top - MARGIN_PIXELS, Math.max(0, below));
  }

  function follow(): void {
    if (isFollowing && list.querySelector('[data-dragged="true"]') === null) {
      list.scrollTop += distance();
      restingAt = list.scrollTop;
    }
  }

  function onScroll(): void {
    // The event of our own scroll comes a frame late, when a card may have grown again.
    if (list.scrollTop !== restingAt) {
      restingAt = list.scrollTop;
      isFollowing = Math.abs(distance()) <= MARGIN_PIXELS;
    }
  }

  const sizes = new ResizeObserver(follow);
  function watchRows(): void {
    sizes.disconnect();
    for (const element of [list, ...list.children]) {
      sizes.observe(element);
    }
  }

  const rows = new MutationObserver(watchRows);
  rows.observe(list, { childList: true });
  watchRows();
  list.addEventListener("scroll", onScroll, { passive: true });

  return {
    reveal(): void {
      isFollowing = true;
      follow();
    },
    stop(): void {
      rows.disconnect();
      sizes.disconnect();
      list.removeEventListener("scroll", onScroll);
    },
  };
}
