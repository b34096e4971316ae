const FIRST_DELAY_MILLISECONDS = 100;
const LONGEST_DELAY_MILLISECONDS = 2000;

export function socketAddress(route: string): string {
  return `${location.origin.replace(/^http/, "ws")}${route}`;
}

export function redialDelay(failures: number): number {
  return Math.min(LONGEST_DELAY_MILLISECONDS, FIRST_DELAY_MILLISECONDS * 2 ** failures);
}
