/** Where the bounds cross, as for a place in an empty list, `lowest` wins. */
export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(highest, value));
}
