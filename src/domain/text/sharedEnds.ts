/** How many items two lists have in common at their start, and then how many of the rest at their end. */
export function sharedEnds<First, Second>(
  first: ReadonlyArray<First>,
  second: ReadonlyArray<Second>,
  isSame: (one: First, other: Second) => boolean = Object.is,
): { readonly head: number; readonly tail: number } {
  const shorter = Math.min(first.length, second.length);
  const isSameAt = (index: number) => isSame(first.at(index) as First, second.at(index) as Second);

  let head = 0;
  while (head < shorter && isSameAt(head)) {
    head++;
  }
  let tail = 0;
  while (head + tail < shorter && isSameAt(-1 - tail)) {
    tail++;
  }
  return { head, tail };
}
