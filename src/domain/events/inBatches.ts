/** Works on `size` items at a time, so that thousands of files are never open at once. Keeps their order. */
export async function inBatches<Item, Value>(
  items: ReadonlyArray<Item>,
  size: number,
  work: (item: Item) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  for (let start = 0; start < items.length; start += size) {
    values.push(...(await Promise.all(items.slice(start, start + size).map(work))));
  }
  return values;
}
