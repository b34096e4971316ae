/** Negative if `one` is the earlier. 1.0.0-beta.2 comes before 1.0.0, and what follows a `+` does not count. */
export function versionOrder(one: string, other: string): number {
  const compare = (left: string, right: string) => left.localeCompare(right, "en", { numeric: true });
  const partsOf = (version: string) => /^([^+-]*)(?:-([^+]*))?/.exec(version) ?? [];
  const [, release = "", prerelease = ""] = partsOf(one);
  const [, otherRelease = "", otherPrerelease = ""] = partsOf(other);
  const byFinality = Number(prerelease === "") - Number(otherPrerelease === "");
  return compare(release, otherRelease) || byFinality || compare(prerelease, otherPrerelease);
}
