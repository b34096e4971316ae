/** Brings equal keys together at the place of the first, and otherwise keeps the order. */
export function gathered<Item>(items: ReadonlyArray<Item>, keyOf: (item: Item) => string | null): Item[] {
  return [...Map.groupBy(items, keyOf).values()].flat();
}
