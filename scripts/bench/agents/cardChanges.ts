import type { Page } from "playwright-core";

export interface CardChange {
  readonly session: string;
  readonly state: string;
  /** Epoch milliseconds, at the start of the frame that draws it. */
  readonly at: number;
}

const WATCH = `
  window.cardChanges = [];
  new MutationObserver((records) => {
    for (const { target } of records.filter(({ target }) => target.matches(".card"))) {
      const { session, state } = target.dataset;
      requestAnimationFrame(() => cardChanges.push({ session, state, at: Date.now() }));
    }
  }).observe(document.querySelector(".card-list"), { subtree: true, attributeFilter: ["data-state"] });
`;

/** Notes each change of a card's state from now on, and gives the function that fetches them. */
export async function watchCards(page: Page): Promise<() => Promise<CardChange[]>> {
  await page.evaluate(WATCH);
  return () => page.evaluate("cardChanges");
}

/** Further off than this, a change to the same state belongs to another turn. */
const SAME_CHANGE_MS = 1500;

/** How long after it was due each change was drawn. Infinite for one that never was. */
export function lagsOf(due: ReadonlyArray<CardChange>, drawn: ReadonlyArray<CardChange>): number[] {
  return due.map(({ session, state, at }) => {
    const [nearest = Number.POSITIVE_INFINITY] = drawn
      .filter((change) => change.session === session && change.state === state)
      .map((change) => change.at - at)
      .filter((lag) => Math.abs(lag) < SAME_CHANGE_MS)
      .sort((left, right) => Math.abs(left) - Math.abs(right));
    return nearest;
  });
}
