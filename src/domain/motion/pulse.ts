/** The caret pulses for about this long, in whole pulses. */
const PULSING_MILLISECONDS = 3600;

/** How far the caret has faded, from 0 to 1, or null once it has finished. It starts and ends at 0. */
export function pulseDepth(elapsed: number, period: number): number | null {
  const pulses = Math.max(1, Math.floor(PULSING_MILLISECONDS / period));
  if (period <= 0 || elapsed >= pulses * period) {
    return null;
  }
  return (1 - Math.cos((2 * Math.PI * elapsed) / period)) / 2;
}
