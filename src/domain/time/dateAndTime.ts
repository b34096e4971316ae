/** In local time. `Intl` would take longer to load than the command takes to run. */
export function dateAndTime(moment: number): string {
  const local = new Date(moment - new Date(moment).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}
