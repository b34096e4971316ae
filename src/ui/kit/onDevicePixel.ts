/** The nearest length that is whole on this display, where edges and text stay sharp. */
export function onDevicePixel(pixels: number): number {
  return Math.round(pixels * devicePixelRatio) / devicePixelRatio;
}
