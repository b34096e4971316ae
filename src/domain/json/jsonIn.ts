/** `JSON.parse` takes any depth, but `JSON.stringify` runs out of stack after a few thousand levels. */
const DEEPEST_LEVEL = 200;

function cutBelow(value: unknown, levels: number): unknown {
  if (typeof value !== "object" || value === null) {
    return value;
  }
  if (levels === 0) {
    return null;
  }
  const members = value as Record<string, unknown>;
  for (const key of Object.keys(members)) {
    members[key] = cutBelow(members[key], levels - 1);
  }
  return value;
}

/** Undefined for text that is not JSON, such as a wrapper script's greeting. What lies absurdly deep is null. */
export function jsonIn(text: string): unknown {
  try {
    return cutBelow(JSON.parse(text), DEEPEST_LEVEL);
  } catch {
    return undefined;
  }
}
