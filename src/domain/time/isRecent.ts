/** A moment that lies ahead is not recent: the clock has been set back since, by who knows how much. */
export function isRecent(moment: number | undefined, now: number, milliseconds: number): boolean {
  return moment !== undefined && moment <= now && now - moment < milliseconds;
}
