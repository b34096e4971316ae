/** By layout alone, since a card may be drawn away from its place. */
export function topWithin(list: HTMLElement, element: HTMLElement): number {
  const parent = element.offsetParent;
  return element.offsetTop + (parent instanceof HTMLElement && parent !== list ? topWithin(list, parent) : 0);
}
